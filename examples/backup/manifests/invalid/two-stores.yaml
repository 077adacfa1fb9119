# refused at spec.store
apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: two-stores
spec:
  volume: postgres-data
  interval: 6h
  agent: 1.4.0
  store:
    s3:
      name: backups
    disk:
      path: /var/backups
