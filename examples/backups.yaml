# A datacenter that is backed up to S3 every night, keeps two weeks of backups, and proves one each Sunday.
# It needs the Secret backup-credentials, with an AWS credentials file under the key credentials.
apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraDatacenter
metadata:
  name: backed-up
spec:
  clusterName: backups
  serverType: cassandra
  serverVersion: 5.0.4
  size: 3
  storageConfig:
    cassandraDataVolumeClaimSpec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 100Gi}}
  medusa:
    storage:
      provider: s3
      bucket: my-backups
      region: eu-west-1
      credentialsSecret: backup-credentials
    retention:
      maxAgeDays: 14
---
apiVersion: medusa.k8ssandra.io/v1alpha1
kind: MedusaBackupSchedule
metadata:
  name: nightly
spec:
  cronSchedule: 30 1 * * *
  backupSpec: {cassandraDatacenter: backed-up}
---
apiVersion: medusa.k8ssandra.io/v1alpha1
kind: MedusaBackupSchedule
metadata:
  name: purge
spec:
  cronSchedule: 30 5 * * *
  operationType: purge
  backupSpec: {cassandraDatacenter: backed-up}
---
apiVersion: medusa.k8ssandra.io/v1alpha1
kind: MedusaBackupSchedule
metadata:
  name: verify
spec:
  cronSchedule: 30 6 * * 0
  operationType: verify
  backupSpec: {cassandraDatacenter: backed-up}
  verification:
    checks:
      - cql: SELECT * FROM shop.orders
        minRows: 1000
    overrides:
      resources: {requests: {cpu: "1", memory: 4Gi}, limits: {memory: 4Gi}}
      config: {jvm-server-options: {initial_heap_size: 2G, max_heap_size: 2G}}
