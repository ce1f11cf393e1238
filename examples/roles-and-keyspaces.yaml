# For the datacenter in three-racks.yaml. The application's login is generated into the Secret shop-credentials.
apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraKeyspace
metadata:
  name: shop
spec:
  datacenter: {name: dc1}
  replication: {dc1: 3}
---
apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraRole
metadata:
  name: shop
spec:
  datacenter: {name: dc1}
  login: true
  grants:
    - {keyspace: shop, permissions: [SELECT, MODIFY]}
