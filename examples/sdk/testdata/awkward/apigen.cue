go: enabled:   false
docs: enabled: false
openapi: unions: "oneOf"
