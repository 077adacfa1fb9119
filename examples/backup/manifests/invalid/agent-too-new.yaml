# refused at spec.agent
apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: agent-too-new
spec:
  volume: postgres-data
  interval: 6h
  agent: 2.0.0
  store:
    disk:
      path: /var/backups
