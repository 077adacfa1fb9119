# refused at spec.retention.maxCopies
apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: fewer-copies-than-minimum
spec:
  volume: postgres-data
  interval: 6h
  retention: {minCopies: 3, maxCopies: 2}
  agent: 1.4.0
  store:
    disk:
      path: /var/backups
