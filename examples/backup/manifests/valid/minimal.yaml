apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: minimal
spec:
  volume: postgres-data
  interval: 6h
  agent: 1.4.0
  store:
    disk:
      path: /var/backups
