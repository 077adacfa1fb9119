# refused at spec.interval
apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: interval-too-long
spec:
  volume: postgres-data
  interval: 4w3d
  agent: 1.4.0
  store:
    disk:
      path: /var/backups
