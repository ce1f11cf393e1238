# What Cassandra cannot start without, and the choices of its cassandra_latest.yaml that show from outside.
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
commitlog_sync: periodic
commitlog_sync_period: 10000ms
num_tokens: 16
allocate_tokens_for_local_replication_factor: 3
storage_compatibility_mode: NONE
sstable: {selected_format: bti}
# The stock file spells out this default. Without it, Medusa would look for TLS on 9142.
native_transport_port: 9042
