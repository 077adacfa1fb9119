# refused at spec.tags
apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: upper-case-tag
spec:
  volume: postgres-data
  interval: 6h
  tags: {Team: payments}
  agent: 1.4.0
  store:
    disk:
      path: /var/backups
