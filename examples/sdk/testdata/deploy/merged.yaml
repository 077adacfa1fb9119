apiVersion: demo.example.com/v1
kind: Alerter
metadata: {name: main}
spec:
  mutes: [{name: weekend}]
  receivers:
  - name: chat
    url: https://chat.example.com
    ports: [{port: 53, protocol: TCP, note: patched}, {port: 53, protocol: UDP}]
  - name: mail
