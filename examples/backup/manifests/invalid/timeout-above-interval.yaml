# refused at spec.timeout
apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: timeout-above-interval
spec:
  volume: postgres-data
  interval: 1m
  timeout: 61s
  agent: 1.4.0
  store:
    disk:
      path: /var/backups
