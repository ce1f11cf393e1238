# A new cluster that starts on the backup before-upgrade of the datacenter in backups.yaml.
# `kubectl cassandra clone backed-up staging` writes such a manifest.
apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraDatacenter
metadata:
  name: staging
spec:
  # The cluster's name has to differ from the source's. The datacenter's name, the size and the racks are the backup's.
  clusterName: staging
  datacenterName: backed-up
  size: 3
  serverType: cassandra
  serverVersion: 5.0.4
  storageConfig:
    cassandraDataVolumeClaimSpec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 100Gi}}
  cloneFrom:
    backup: before-upgrade
    storage:
      provider: s3
      bucket: my-backups
      prefix: backups
      region: eu-west-1
      credentialsSecret: backup-credentials
