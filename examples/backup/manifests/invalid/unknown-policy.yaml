# refused at spec.policy
apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: unknown-policy
spec:
  volume: postgres-data
  interval: 6h
  policy: Queue
  agent: 1.4.0
  store:
    disk:
      path: /var/backups
