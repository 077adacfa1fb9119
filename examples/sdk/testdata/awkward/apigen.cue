go: enabled:   false
docs: enabled: false
