apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: full
spec:
  volume: postgres-data
  interval: 1d12h
  timeout: 1.5h
  agent: 1.10.0-rc.1+build.7
  image: registry.example.com/backup/agent:1.10.0
  verify: 0 3 * * SUN
  policy: Replace
  suspend: false
  workers: 0
  compression: 9
  retention:
    maxAge: 8760h
    minCopies: 3
    maxCopies: 3
  backoff: [1s, 90s, 1h]
  exclude: [/tmp, /var/cache]
  hooks:
    - name: freeze
      port: admin
      path: /freeze
    - name: thaw
      when: After
      port: 8080
  tags:
    team: payments
  bandwidth: 100Mi
  agentConfig:
    checksum: {algorithm: sha256, verify: true}
  store:
    s3:
      name: backups
      endpointURL: https://s3.example.com
      caBundle: aGk=
      encryption: CustomerKey
      keySecret: backup-key
