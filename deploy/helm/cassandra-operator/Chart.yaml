apiVersion: v2
name: cassandra-operator
description: Runs Apache Cassandra from cass-operator's CassandraDatacenter manifests
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.32.0-0"
keywords: [cassandra, database, operator]
