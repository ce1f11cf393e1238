# The ring of the `backup` scenario, which makes the Secrets, and fills in the image and the directory.
apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraDatacenter
metadata:
  name: dc2
  annotations: {cassandra.datastax.com/resource-policy: delete}
spec:
  clusterName: cluster2
  serverType: cassandra
  serverVersion: 5.0.9
  size: 2
  racks: [{name: a}, {name: b}]
  medusa:
    image: $IMAGE
    resources:
      requests: {cpu: 10m, memory: 100Mi}
    storage:
      provider: local
      bucket: backups
      volume: {hostPath: {path: $DIRECTORY, type: Directory}}
    cqlSecret: medusa-cql
    grpc: {serverSecret: medusa-server, clientSecret: medusa-client}
  config:
    cassandra-yaml:
      authenticator: PasswordAuthenticator
      authorizer: CassandraAuthorizer
      num_tokens: 4
      # With the stock 3 and two racks, Cassandra refuses a second node in a rack.
      allocate_tokens_for_local_replication_factor: 2
      client_encryption_options:
        enabled: true
        optional: false
        # The operator generates it.
        keystore: /etc/encryption/node-keystore.jks
        keystore_password: dc2
    # From here on, as in datacenter.yaml.
    jvm-server-options:
      initial_heap_size: 256M
      max_heap_size: 256M
      additional-jvm-opts:
        - -Dcassandra.ring_delay_ms=6000
        - -Dcassandra.skip_wait_for_gossip_to_settle=0
  allowMultipleNodesPerWorker: true
  resources:
    requests: {cpu: 100m, memory: 1Gi}
    limits: {cpu: 2, memory: 1536Mi}
  configBuilderResources:
    requests: {cpu: 100m, memory: 128Mi}
  storageConfig:
    cassandraDataVolumeClaimSpec:
      storageClassName: local
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
