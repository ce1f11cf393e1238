# The ring of the end-to-end tests. Its names and token count are those of the recordings.
apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraDatacenter
metadata:
  name: dc1
spec:
  clusterName: cluster1
  serverType: cassandra
  serverVersion: 5.0.9
  size: 3
  racks: [{name: a}, {name: b}, {name: c}]
  # All on one worker, which may have only two cores.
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
  config:
    cassandra-yaml:
      authenticator: PasswordAuthenticator
      authorizer: CassandraAuthorizer
      num_tokens: 4
      # So that a scenario can interrupt the stream of a few megabytes.
      stream_throughput_outbound: 512KiB/s
      entire_sstable_stream_throughput_outbound: 512KiB/s
    jvm-server-options:
      initial_heap_size: 256M
      max_heap_size: 256M
      # These cut sleeps that are meant for a slow network, and add a minute to every start.
      additional-jvm-opts:
        # No lower: a joiner that has not heard of the schema within this delay streams none of its keyspaces.
        - -Dcassandra.ring_delay_ms=6000
        - -Dcassandra.broadcast_interval_ms=5000
        - -Dcassandra.skip_wait_for_gossip_to_settle=0
