# refused at spec.bandwidth
apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: bandwidth-too-low
spec:
  volume: postgres-data
  interval: 6h
  bandwidth: 1000
  agent: 1.4.0
  store:
    disk:
      path: /var/backups
