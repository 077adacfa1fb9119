# refused at spec.exclude[1]
apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: repeated-exclude
spec:
  volume: postgres-data
  interval: 6h
  exclude: [/tmp, /tmp]
  agent: 1.4.0
  store:
    disk:
      path: /var/backups
