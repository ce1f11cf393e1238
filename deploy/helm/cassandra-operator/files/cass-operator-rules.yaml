# Nothing is changed while cass-operator holds its Lease. Its pod tells which namespaces that is for.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [b569adb7.cassandra.datastax.com]
  verbs: [get, list, watch]
- apiGroups: [""]
  resources: [pods]
  verbs: [get]
