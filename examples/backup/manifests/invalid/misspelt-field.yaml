# refused at spec.timeuot
apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: misspelt-field
spec:
  volume: postgres-data
  interval: 6h
  timeuot: 1m
  agent: 1.4.0
  store:
    disk:
      path: /var/backups
