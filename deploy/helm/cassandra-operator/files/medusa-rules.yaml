- apiGroups: [medusa.k8ssandra.io]
  resources: [medusabackupjobs, medusabackups, medusabackupschedules, medusarestorejobs, medusatasks]
  verbs: [get, list, watch]
- apiGroups: [medusa.k8ssandra.io]
  resources: [medusabackupjobs, medusabackups]
  verbs: [create, delete]
- apiGroups: [medusa.k8ssandra.io]
  resources: [medusatasks]
  verbs: [create]
- apiGroups: [medusa.k8ssandra.io]
  resources:
    - medusabackupjobs/status
    - medusabackups/status
    - medusabackupschedules/status
    - medusarestorejobs/status
    - medusatasks/status
  verbs: [patch]
# Only its log shows whether Medusa restored anything.
- apiGroups: [""]
  resources: [pods/log]
  verbs: [get]
