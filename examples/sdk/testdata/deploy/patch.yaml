apiVersion: demo.example.com/v1
kind: Alerter
metadata: {name: main}
spec:
  mutes: [{name: weekend}]
  receivers:
  - name: chat
    ports: [{port: 53, protocol: TCP, note: patched}]
