- apiGroups: [medusa.k8ssandra.io]
  resources:
    - medusabackupjobs
    - medusabackups
    - medusabackupschedules
    - medusabackupverifications
    - medusarestorejobs
    - medusatasks
  verbs: [get, list, watch]
- apiGroups: [medusa.k8ssandra.io]
  resources: [medusabackupjobs, medusabackups]
  verbs: [create, delete]
- apiGroups: [medusa.k8ssandra.io]
  resources: [medusabackupverifications, medusatasks]
  verbs: [create]
- apiGroups: [medusa.k8ssandra.io]
  resources:
    - medusabackupjobs/status
    - medusabackups/status
    - medusabackupschedules/status
    - medusabackupverifications/status
    - medusarestorejobs/status
    - medusatasks/status
  verbs: [patch]
# Only its log shows whether Medusa restored anything.
- apiGroups: [""]
  resources: [pods/log]
  verbs: [get]
# A clone's backup is looked up in a pod of its own.
- apiGroups: [""]
  resources: [pods]
  verbs: [get, create]
# A verification has a scratch datacenter.
- apiGroups: [cassandra.datastax.com]
  resources: [cassandradatacenters]
  verbs: [create, delete]
