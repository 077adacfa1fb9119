# refused at spec.interval
apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: interval-not-prometheus
spec:
  volume: postgres-data
  interval: 1.5h
  agent: 1.4.0
  store:
    disk:
      path: /var/backups
