# refused at spec.store.s3.keySecret
apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: customer-key-missing
spec:
  volume: postgres-data
  interval: 6h
  agent: 1.4.0
  store:
    s3:
      name: backups
      encryption: CustomerKey
