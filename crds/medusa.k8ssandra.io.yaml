apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: medusabackups.medusa.k8ssandra.io
spec:
  group: medusa.k8ssandra.io
  names:
    kind: MedusaBackup
    plural: medusabackups
    singular: medusabackup
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.cassandraDatacenter
      name: Datacenter
      type: string
    - jsonPath: .status.totalNodes
      name: Nodes
      type: integer
    - jsonPath: .status.totalSize
      name: Size
      type: string
    - jsonPath: .status.status
      name: Status
      type: string
    - jsonPath: .status.verification.result
      name: Verified
      type: string
    - jsonPath: .status.startTime
      name: Started
      type: date
    - jsonPath: .status.finishTime
      name: Finished
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A finished backup in storage. Deleting this object leaves the backup alone.
        properties:
          spec:
            description: Where the backup came from.
            properties:
              backupType:
                description: differential or full.
                type: string
              cassandraDatacenter:
                description: The CassandraDatacenter that made or found the backup.
                type: string
            required:
            - cassandraDatacenter
            type: object
          status:
            description: The backup as storage describes it.
            properties:
              conditions:
                description: Complete and Failed. The message says what is waited for, or why it failed.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause and the remedy, for people.
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: The cause, as one word.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: The condition's name.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              finishTime:
                description: When it succeeded or failed. It is never taken up again.
                format: date-time
                type: string
              finishedNodes:
                description: The nodes that were backed up.
                format: int64
                type: integer
              nodes:
                description: Each node that the datacenter had.
                items:
                  properties:
                    datacenter:
                      description: Its datacenter's name in Cassandra.
                      type: string
                    host:
                      description: The node's name in storage, normally that of its pod.
                      type: string
                    rack:
                      description: Its rack.
                      type: string
                    tokens:
                      description: Its tokens.
                      items:
                        format: int64
                        type: integer
                      type: array
                  type: object
                type: array
              startTime:
                description: When the work began.
                format: date-time
                type: string
              status:
                description: SUCCESS or IN_PROGRESS.
                type: string
              totalFiles:
                description: The number of files.
                format: int64
                type: integer
              totalNodes:
                description: The nodes that the datacenter had.
                format: int64
                type: integer
              totalSize:
                description: The size of its files, such as 1.50 GB.
                type: string
              verification:
                description: How its last verification ended.
                properties:
                  message:
                    description: What was read, or what failed.
                    type: string
                  restoreSeconds:
                    description: From the creation of the scratch datacenter until it was Ready.
                    format: int64
                    type: integer
                  result:
                    description: Passed or Failed.
                    enum:
                    - Passed
                    - Failed
                    type: string
                  time:
                    description: When the result was found.
                    format: date-time
                    type: string
                required:
                - message
                - result
                - time
                type: object
              waiting:
                description: Since when nothing has moved, while something is waited for.
                properties:
                  digest:
                    description: A digest of what is waited for, and of how far it has come.
                    type: string
                  since:
                    description: When the digest last changed.
                    format: date-time
                    type: string
                required:
                - digest
                - since
                type: object
            type: object
        required:
        - spec
        title: MedusaBackup
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: medusabackupjobs.medusa.k8ssandra.io
spec:
  group: medusa.k8ssandra.io
  names:
    kind: MedusaBackupJob
    plural: medusabackupjobs
    singular: medusabackupjob
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.cassandraDatacenter
      name: Datacenter
      type: string
    - jsonPath: .status.conditions[0].reason
      name: Status
      type: string
    - jsonPath: .status.startTime
      name: Started
      type: date
    - jsonPath: .status.finishTime
      name: Finished
      type: date
    - jsonPath: .status.conditions[0].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Backs up a datacenter once, under this object's name.
        properties:
          spec:
            description: What to back up.
            properties:
              backupType:
                description: differential, the default, shares unchanged files with earlier backups; full does not.
                enum:
                - differential
                - full
                type: string
              cassandraDatacenter:
                description: The CassandraDatacenter in this namespace.
                type: string
            required:
            - cassandraDatacenter
            type: object
            x-kubernetes-validations:
            - message: this cannot change; create another object
              rule: self == oldSelf
          status:
            description: How far the backup has come.
            properties:
              accepted:
                description: Pods that are known to have taken the request. Asking one twice would fail its backup.
                items:
                  type: string
                type: array
              conditions:
                description: Complete and Failed. The message says what is waited for, or why it failed.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause and the remedy, for people.
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: The cause, as one word.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: The condition's name.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              failed:
                description: Pods whose backup failed.
                items:
                  type: string
                type: array
              finishTime:
                description: When it succeeded or failed. It is never taken up again.
                format: date-time
                type: string
              finished:
                description: Pods that have been backed up.
                items:
                  type: string
                type: array
              inProgress:
                description: Pods that are being backed up.
                items:
                  type: string
                type: array
              requestTime:
                description: When pods were last asked to begin.
                format: date-time
                type: string
              silentSince:
                description: Since when some pod has not said how its backup is going.
                format: date-time
                type: string
              startTime:
                description: When the work began.
                format: date-time
                type: string
              waiting:
                description: Since when nothing has moved, while something is waited for.
                properties:
                  digest:
                    description: A digest of what is waited for, and of how far it has come.
                    type: string
                  since:
                    description: When the digest last changed.
                    format: date-time
                    type: string
                required:
                - digest
                - since
                type: object
            type: object
        required:
        - spec
        title: MedusaBackupJob
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: medusabackupschedules.medusa.k8ssandra.io
spec:
  group: medusa.k8ssandra.io
  names:
    kind: MedusaBackupSchedule
    plural: medusabackupschedules
    singular: medusabackupschedule
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.backupSpec.cassandraDatacenter
      name: Datacenter
      type: string
    - jsonPath: .spec.cronSchedule
      name: Schedule
      type: string
    - jsonPath: .status.conditions[0].reason
      name: Status
      type: string
    - jsonPath: .status.lastExecution
      name: Last
      type: date
    - jsonPath: .status.nextSchedule
      name: Next
      type: string
    - jsonPath: .status.conditions[0].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Creates backup jobs, purge tasks or verifications on a schedule.
        properties:
          spec:
            description: What to run, and when.
            properties:
              backupSpec:
                description: The spec of each job.
                properties:
                  backupType:
                    description: differential, the default, shares unchanged files with earlier backups; full does not.
                    enum:
                    - differential
                    - full
                    type: string
                  cassandraDatacenter:
                    description: The CassandraDatacenter in this namespace.
                    type: string
                required:
                - cassandraDatacenter
                type: object
              concurrencyPolicy:
                description: Forbid, the default, postpones a run while the last is unfinished; Allow queues it.
                type: string
              cronSchedule:
                description: Five cron fields or a name such as @daily, in UTC unless CRON_TZ=ZONE precedes it. Missed runs are made up by one.
                type: string
              disabled:
                description: Skips the runs that fall due.
                type: boolean
              operationType:
                description: backup, the default, purge or verify.
                enum:
                - backup
                - purge
                - verify
                type: string
              verification:
                description: "For verify: the options of each verification."
                properties:
                  activeDeadlineSeconds:
                    description: How long it may take before it fails. By default a day.
                    format: uint32
                    minimum: 1.0
                    type: integer
                  checks:
                    description: Up to 64 queries that have to return rows.
                    items:
                      properties:
                        cql:
                          description: A SELECT statement.
                          maxLength: 4096
                          minLength: 1
                          type: string
                        minRows:
                          description: How many rows it has to return, up to 5000. By default one.
                          format: uint32
                          maximum: 5000.0
                          minimum: 1.0
                          type: integer
                      required:
                      - cql
                      type: object
                    maxItems: 64
                    type: array
                  overrides:
                    description: What the scratch datacenter has in place of the original's.
                    properties:
                      additionalLabels:
                        additionalProperties:
                          type: string
                        description: Labels for every generated object. The original's are left out, since Services may select on them.
                        nullable: true
                        type: object
                      allowMultipleNodesPerWorker:
                        description: Lets the pods share a Kubernetes node. Needs cpu and memory in both requests and limits.
                        type: boolean
                      cassandraDataVolumeClaimSpec:
                        description: The claim that holds each node's data.
                        properties:
                          accessModes:
                            items:
                              type: string
                            type: array
                          dataSource:
                            properties:
                              apiGroup:
                                type: string
                              kind:
                                type: string
                              name:
                                type: string
                            required:
                            - kind
                            - name
                            type: object
                          dataSourceRef:
                            properties:
                              apiGroup:
                                type: string
                              kind:
                                type: string
                              name:
                                type: string
                              namespace:
                                type: string
                            required:
                            - kind
                            - name
                            type: object
                          resources:
                            properties:
                              limits:
                                additionalProperties:
                                  x-kubernetes-int-or-string: true
                                nullable: true
                                type: object
                              requests:
                                additionalProperties:
                                  x-kubernetes-int-or-string: true
                                nullable: true
                                type: object
                            type: object
                          selector:
                            properties:
                              matchExpressions:
                                items:
                                  properties:
                                    key:
                                      type: string
                                    operator:
                                      type: string
                                    values:
                                      items:
                                        type: string
                                      type: array
                                  required:
                                  - key
                                  - operator
                                  type: object
                                type: array
                              matchLabels:
                                additionalProperties:
                                  type: string
                                nullable: true
                                type: object
                            type: object
                          storageClassName:
                            type: string
                          volumeAttributesClassName:
                            type: string
                          volumeMode:
                            type: string
                          volumeName:
                            type: string
                        type: object
                      config:
                        description: Merged into the original's config, as for a smaller heap.
                        nullable: true
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      nodeSelector:
                        additionalProperties:
                          type: string
                        description: Labels that a Kubernetes node must have. The original's node affinity is then dropped.
                        nullable: true
                        type: object
                      resources:
                        description: Requests and limits of the cassandra container.
                        properties:
                          claims:
                            items:
                              properties:
                                name:
                                  type: string
                                request:
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                          limits:
                            additionalProperties:
                              x-kubernetes-int-or-string: true
                            nullable: true
                            type: object
                          requests:
                            additionalProperties:
                              x-kubernetes-int-or-string: true
                            nullable: true
                            type: object
                        type: object
                      tolerations:
                        description: Tolerations of the pods.
                        items:
                          properties:
                            effect:
                              type: string
                            key:
                              type: string
                            operator:
                              type: string
                            tolerationSeconds:
                              format: int64
                              type: integer
                            value:
                              type: string
                          type: object
                        type: array
                    type: object
                  skipTables:
                    description: Tables that are not read, as keyspace.table.
                    items:
                      type: string
                    type: array
                type: object
            required:
            - backupSpec
            - cronSchedule
            type: object
          status:
            properties:
              conditions:
                description: Ready, which is false while the schedule cannot be followed, and after a run has failed.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause and the remedy, for people.
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: The cause, as one word.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: The condition's name.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              lastExecution:
                description: When the last run was started.
                format: date-time
                type: string
              lastResult:
                description: How the last run ended, or a later job that did the same work and succeeded.
                properties:
                  failure:
                    description: Why it failed. Absent if it succeeded.
                    type: string
                  finishTime:
                    description: When it ended.
                    format: date-time
                    type: string
                  name:
                    description: The task or job, which may have been deleted since.
                    type: string
                required:
                - finishTime
                - name
                type: object
              nextSchedule:
                description: When the next run is due.
                format: date-time
                type: string
              waiting:
                description: Since when nothing has moved, while something is waited for.
                properties:
                  digest:
                    description: A digest of what is waited for, and of how far it has come.
                    type: string
                  since:
                    description: When the digest last changed.
                    format: date-time
                    type: string
                required:
                - digest
                - since
                type: object
            type: object
        required:
        - spec
        title: MedusaBackupSchedule
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: medusabackupverifications.medusa.k8ssandra.io
spec:
  group: medusa.k8ssandra.io
  names:
    kind: MedusaBackupVerification
    plural: medusabackupverifications
    singular: medusabackupverification
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.cassandraDatacenter
      name: Datacenter
      type: string
    - jsonPath: .status.backup
      name: Backup
      type: string
    - jsonPath: .status.conditions[0].reason
      name: Status
      type: string
    - jsonPath: .status.startTime
      name: Started
      type: date
    - jsonPath: .status.finishTime
      name: Finished
      type: date
    - jsonPath: .status.conditions[0].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Restores a backup into a scratch datacenter, reads it, and removes that datacenter again, once.
        properties:
          spec:
            description: What to verify.
            properties:
              activeDeadlineSeconds:
                description: How long it may take before it fails. By default a day.
                format: uint32
                minimum: 1.0
                type: integer
              backup:
                description: The MedusaBackup; by default, the datacenter's newest.
                type: string
              cassandraDatacenter:
                description: The CassandraDatacenter in this namespace.
                type: string
              checks:
                description: Up to 64 queries that have to return rows.
                items:
                  properties:
                    cql:
                      description: A SELECT statement.
                      maxLength: 4096
                      minLength: 1
                      type: string
                    minRows:
                      description: How many rows it has to return, up to 5000. By default one.
                      format: uint32
                      maximum: 5000.0
                      minimum: 1.0
                      type: integer
                  required:
                  - cql
                  type: object
                maxItems: 64
                type: array
              overrides:
                description: What the scratch datacenter has in place of the original's.
                properties:
                  additionalLabels:
                    additionalProperties:
                      type: string
                    description: Labels for every generated object. The original's are left out, since Services may select on them.
                    nullable: true
                    type: object
                  allowMultipleNodesPerWorker:
                    description: Lets the pods share a Kubernetes node. Needs cpu and memory in both requests and limits.
                    type: boolean
                  cassandraDataVolumeClaimSpec:
                    description: The claim that holds each node's data.
                    properties:
                      accessModes:
                        items:
                          type: string
                        type: array
                      dataSource:
                        properties:
                          apiGroup:
                            type: string
                          kind:
                            type: string
                          name:
                            type: string
                        required:
                        - kind
                        - name
                        type: object
                      dataSourceRef:
                        properties:
                          apiGroup:
                            type: string
                          kind:
                            type: string
                          name:
                            type: string
                          namespace:
                            type: string
                        required:
                        - kind
                        - name
                        type: object
                      resources:
                        properties:
                          limits:
                            additionalProperties:
                              x-kubernetes-int-or-string: true
                            nullable: true
                            type: object
                          requests:
                            additionalProperties:
                              x-kubernetes-int-or-string: true
                            nullable: true
                            type: object
                        type: object
                      selector:
                        properties:
                          matchExpressions:
                            items:
                              properties:
                                key:
                                  type: string
                                operator:
                                  type: string
                                values:
                                  items:
                                    type: string
                                  type: array
                              required:
                              - key
                              - operator
                              type: object
                            type: array
                          matchLabels:
                            additionalProperties:
                              type: string
                            nullable: true
                            type: object
                        type: object
                      storageClassName:
                        type: string
                      volumeAttributesClassName:
                        type: string
                      volumeMode:
                        type: string
                      volumeName:
                        type: string
                    type: object
                  config:
                    description: Merged into the original's config, as for a smaller heap.
                    nullable: true
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: Labels that a Kubernetes node must have. The original's node affinity is then dropped.
                    nullable: true
                    type: object
                  resources:
                    description: Requests and limits of the cassandra container.
                    properties:
                      claims:
                        items:
                          properties:
                            name:
                              type: string
                            request:
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                      limits:
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                        nullable: true
                        type: object
                      requests:
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                        nullable: true
                        type: object
                    type: object
                  tolerations:
                    description: Tolerations of the pods.
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        operator:
                          type: string
                        tolerationSeconds:
                          format: int64
                          type: integer
                        value:
                          type: string
                      type: object
                    type: array
                type: object
              skipTables:
                description: Tables that are not read, as keyspace.table.
                items:
                  type: string
                type: array
            required:
            - cassandraDatacenter
            type: object
            x-kubernetes-validations:
            - message: this cannot change; create another object
              rule: self == oldSelf
          status:
            description: How far the verification has come.
            properties:
              backup:
                description: The MedusaBackup that is verified.
                type: string
              backupTime:
                description: When that backup began.
                format: date-time
                type: string
              conditions:
                description: Complete and Failed. The message says what is waited for, or why it failed.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause and the remedy, for people.
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: The cause, as one word.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: The condition's name.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              finishTime:
                description: When it succeeded or failed. It is never taken up again.
                format: date-time
                type: string
              outcome:
                description: What was found. It is set before the scratch datacenter is removed.
                properties:
                  message:
                    description: What was read, or what failed.
                    type: string
                  restoreSeconds:
                    description: From the creation of the scratch datacenter until it was Ready.
                    format: int64
                    type: integer
                  result:
                    description: Passed or Failed.
                    enum:
                    - Passed
                    - Failed
                    type: string
                  time:
                    description: When the result was found.
                    format: date-time
                    type: string
                required:
                - message
                - result
                - time
                type: object
              restoredTime:
                description: When the scratch datacenter was first seen Ready.
                format: date-time
                type: string
              scratchDatacenter:
                description: The CassandraDatacenter into which it is restored.
                type: string
              startTime:
                description: When the work began.
                format: date-time
                type: string
              waiting:
                description: Since when nothing has moved, while something is waited for.
                properties:
                  digest:
                    description: A digest of what is waited for, and of how far it has come.
                    type: string
                  since:
                    description: When the digest last changed.
                    format: date-time
                    type: string
                required:
                - digest
                - since
                type: object
            type: object
        required:
        - spec
        title: MedusaBackupVerification
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: medusarestorejobs.medusa.k8ssandra.io
spec:
  group: medusa.k8ssandra.io
  names:
    kind: MedusaRestoreJob
    plural: medusarestorejobs
    singular: medusarestorejob
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.cassandraDatacenter
      name: Datacenter
      type: string
    - jsonPath: .spec.backup
      name: Backup
      type: string
    - jsonPath: .status.conditions[0].reason
      name: Status
      type: string
    - jsonPath: .status.startTime
      name: Started
      type: date
    - jsonPath: .status.finishTime
      name: Finished
      type: date
    - jsonPath: .status.conditions[0].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Stops a datacenter, replaces its data with a backup and starts it again, once.
        properties:
          spec:
            description: What to restore, and where.
            properties:
              acceptNewerWrites:
                description: Required if the cluster has other datacenters. They keep the writes since the backup, which repair brings back.
                type: boolean
              backup:
                description: The MedusaBackup in this namespace.
                type: string
              cassandraDatacenter:
                description: The CassandraDatacenter in this namespace.
                type: string
            required:
            - backup
            - cassandraDatacenter
            type: object
            x-kubernetes-validations:
            - message: this cannot change; create another object
              rule: self == oldSelf
          status:
            description: How far the restore has come.
            properties:
              conditions:
                description: Complete and Failed. The message says what is waited for, or why it failed.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause and the remedy, for people.
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: The cause, as one word.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: The condition's name.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              datacenterStopped:
                description: When the last pod had stopped.
                format: date-time
                type: string
              failed:
                description: Not used.
                items:
                  type: string
                type: array
              finishTime:
                description: When it succeeded or failed. It is never taken up again.
                format: date-time
                type: string
              finished:
                description: Pods that have restored.
                items:
                  type: string
                type: array
              inProgress:
                description: Pods that have yet to restore.
                items:
                  type: string
                type: array
              message:
                description: Why the job failed; absent otherwise.
                type: string
              restoreKey:
                description: What marks a volume as restored by this job.
                type: string
              restoreMapping:
                description: Which node of the backup each pod gets.
                properties:
                  host_map:
                    additionalProperties:
                      properties:
                        seed:
                          description: Not used.
                          type: boolean
                        source:
                          description: The node's name in storage.
                          items:
                            type: string
                          type: array
                      type: object
                    description: By pod.
                    nullable: true
                    type: object
                  in_place:
                    description: Whether every pod gets its own backup.
                    type: boolean
                type: object
              restorePrepared:
                description: Whether the checks have passed.
                type: boolean
              startTime:
                description: When the work began.
                format: date-time
                type: string
              waiting:
                description: Since when nothing has moved, while something is waited for.
                properties:
                  digest:
                    description: A digest of what is waited for, and of how far it has come.
                    type: string
                  since:
                    description: When the digest last changed.
                    format: date-time
                    type: string
                required:
                - digest
                - since
                type: object
            type: object
        required:
        - spec
        title: MedusaRestoreJob
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: medusatasks.medusa.k8ssandra.io
spec:
  group: medusa.k8ssandra.io
  names:
    kind: MedusaTask
    plural: medusatasks
    singular: medusatask
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.cassandraDatacenter
      name: Datacenter
      type: string
    - jsonPath: .spec.operation
      name: Operation
      type: string
    - jsonPath: .status.conditions[0].reason
      name: Status
      type: string
    - jsonPath: .status.startTime
      name: Started
      type: date
    - jsonPath: .status.finishTime
      name: Finished
      type: date
    - jsonPath: .status.conditions[0].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Brings the MedusaBackup objects in line with storage, or first purges old backups.
        properties:
          spec:
            description: What to do.
            properties:
              backupName:
                description: Not used.
                type: string
              cassandraDatacenter:
                description: The CassandraDatacenter in this namespace.
                type: string
              operation:
                description: sync or purge.
                type: string
              restoreKey:
                description: Not used.
                type: string
            required:
            - cassandraDatacenter
            - operation
            type: object
            x-kubernetes-validations:
            - message: this cannot change; create another object
              rule: self == oldSelf
          status:
            description: How far the task has come.
            properties:
              conditions:
                description: Complete and Failed. The message says what is waited for, or why it failed.
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause and the remedy, for people.
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: The cause, as one word.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: The condition's name.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              failed:
                description: Pods in which the purge failed.
                items:
                  type: string
                type: array
              finishTime:
                description: When it succeeded or failed. It is never taken up again.
                format: date-time
                type: string
              finished:
                description: What each pod purged.
                items:
                  properties:
                    nbBackupsPurged:
                      description: Backups removed.
                      format: int64
                      type: integer
                    nbObjectsPurged:
                      description: Files removed.
                      format: int64
                      type: integer
                    podName:
                      description: The pod.
                      type: string
                    totalObjectsWithinGcGrace:
                      description: Files that are unused, and too recent to remove.
                      format: int64
                      type: integer
                    totalPurgedSize:
                      description: The size of the removed files, in bytes.
                      format: int64
                      type: integer
                  type: object
                type: array
              inProgress:
                description: Pods that have yet to purge.
                items:
                  type: string
                type: array
              startTime:
                description: When the work began.
                format: date-time
                type: string
              waiting:
                description: Since when nothing has moved, while something is waited for.
                properties:
                  digest:
                    description: A digest of what is waited for, and of how far it has come.
                    type: string
                  since:
                    description: When the digest last changed.
                    format: date-time
                    type: string
                required:
                - digest
                - since
                type: object
            type: object
        required:
        - spec
        title: MedusaTask
        type: object
    served: true
    storage: true
    subresources:
      status: {}
