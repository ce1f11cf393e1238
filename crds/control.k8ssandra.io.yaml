apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: cassandratasks.control.k8ssandra.io
spec:
  group: control.k8ssandra.io
  names:
    kind: CassandraTask
    plural: cassandratasks
    singular: cassandratask
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.datacenter.name
      name: Datacenter
      type: string
    - jsonPath: .spec.jobs[0].command
      name: Job
      type: string
    - jsonPath: .status.conditions[0].reason
      name: Status
      type: string
    - jsonPath: .spec.scheduledTime
      name: Scheduled
      type: string
    - jsonPath: .status.startTime
      name: Started
      type: date
    - jsonPath: .status.completionTime
      name: Completed
      type: date
    - jsonPath: .status.conditions[0].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Runs one command on the nodes of a datacenter, once.
        properties:
          spec:
            description: What to do, and how.
            properties:
              concurrencyPolicy:
                description: Forbid, the default, waits for earlier tasks. Tasks overlap only if all say Allow.
                type: string
              datacenter:
                description: The CassandraDatacenter, which has to be in this namespace.
                properties:
                  apiVersion:
                    description: Not used.
                    type: string
                  kind:
                    description: Not used.
                    type: string
                  name:
                    description: The datacenter's name.
                    type: string
                  namespace:
                    description: This namespace, or nothing.
                    type: string
                type: object
              intensityPercent:
                description: "For repair: the part of its time that a node spends repairing. By default 100. It can be changed meanwhile."
                format: int64
                maximum: 100.0
                minimum: 1.0
                type: integer
              jobs:
                description: Exactly one job.
                items:
                  properties:
                    args:
                      description: The command's arguments. Those that it has no use for are ignored.
                      properties:
                        accept_data_loss:
                          description: "For replacenode: even if the node has the only copy of a keyspace, whose rows there are then lost."
                          type: boolean
                        end_token:
                          description: "For compact: the last token."
                          type: string
                        fast:
                          description: "For restart: a whole rack at a time."
                          type: boolean
                        force:
                          description: "For a fast restart: even if nodes of other racks are down."
                          type: boolean
                        jobs:
                          description: How many SSTables a node works on at once.
                          format: int64
                          type: integer
                        keyspace_name:
                          description: Only this keyspace.
                          type: string
                        new_tokens:
                          additionalProperties:
                            type: string
                          description: "For move: each pod's new token."
                          nullable: true
                          type: object
                        no_snapshot:
                          description: "For scrub: take no snapshot first."
                          type: boolean
                        no_validate:
                          description: "For scrub: do not check the values of columns."
                          type: boolean
                        pod_name:
                          description: Only this pod.
                          type: string
                        rack:
                          description: Only this rack.
                          type: string
                        skip_corrupted:
                          description: "For scrub: skip corrupted counter partitions."
                          type: boolean
                        source_datacenter:
                          description: "For rebuild: the datacenter to stream from."
                          type: string
                        split_output:
                          description: "For compact: write several SSTables."
                          type: boolean
                        start_token:
                          description: "For compact: the first token."
                          type: string
                        tables:
                          description: Only these tables.
                          items:
                            type: string
                          type: array
                      type: object
                    command:
                      description: cleanup, compact, flush, garbagecollect, move, rebuild, refresh, repair, replacenode, restart, scrub, tsreload or upgradesstables.
                      type: string
                    name:
                      description: A name of your choice.
                      type: string
                  required:
                  - command
                  - name
                  type: object
                type: array
              maxConcurrentPods:
                description: How many pods of a rack work at once. By default one.
                format: int64
                type: integer
              maxConcurrentSessions:
                description: "For repair: how many sessions run at once. By default as many as share no replica. It can be changed meanwhile."
                format: int64
                minimum: 1.0
                type: integer
              restartPolicy:
                description: OnFailure, the default, tries a failed job again; Never does not.
                type: string
              retries:
                description: How often a pod's or a range's failed job is tried again. By default once.
                format: int64
                type: integer
              scheduledTime:
                description: The earliest time to begin.
                format: date-time
                type: string
              ttlSecondsAfterFinished:
                description: When to delete the finished task; 0 for never. By default after a day, but never for replacenode.
                format: int64
                type: integer
            type: object
          status:
            description: How far the task has come.
            properties:
              active:
                description: 1 while it runs.
                format: int64
                type: integer
              completionTime:
                description: When it succeeded or failed.
                format: date-time
                type: string
              conditions:
                description: Complete, Failed and Running. The message says what is waited for, or why it failed.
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
              datacenter:
                description: The datacenter in which it began.
                type: string
              failed:
                description: Pods on which it failed.
                format: int64
                type: integer
              job:
                description: The job that it began. A task whose job or datacenter is edited after that fails.
                properties:
                  args:
                    description: The command's arguments. Those that it has no use for are ignored.
                    properties:
                      accept_data_loss:
                        description: "For replacenode: even if the node has the only copy of a keyspace, whose rows there are then lost."
                        type: boolean
                      end_token:
                        description: "For compact: the last token."
                        type: string
                      fast:
                        description: "For restart: a whole rack at a time."
                        type: boolean
                      force:
                        description: "For a fast restart: even if nodes of other racks are down."
                        type: boolean
                      jobs:
                        description: How many SSTables a node works on at once.
                        format: int64
                        type: integer
                      keyspace_name:
                        description: Only this keyspace.
                        type: string
                      new_tokens:
                        additionalProperties:
                          type: string
                        description: "For move: each pod's new token."
                        nullable: true
                        type: object
                      no_snapshot:
                        description: "For scrub: take no snapshot first."
                        type: boolean
                      no_validate:
                        description: "For scrub: do not check the values of columns."
                        type: boolean
                      pod_name:
                        description: Only this pod.
                        type: string
                      rack:
                        description: Only this rack.
                        type: string
                      skip_corrupted:
                        description: "For scrub: skip corrupted counter partitions."
                        type: boolean
                      source_datacenter:
                        description: "For rebuild: the datacenter to stream from."
                        type: string
                      split_output:
                        description: "For compact: write several SSTables."
                        type: boolean
                      start_token:
                        description: "For compact: the first token."
                        type: string
                      tables:
                        description: Only these tables.
                        items:
                          type: string
                        type: array
                    type: object
                  command:
                    description: cleanup, compact, flush, garbagecollect, move, rebuild, refresh, repair, replacenode, restart, scrub, tsreload or upgradesstables.
                    type: string
                  name:
                    description: A name of your choice.
                    type: string
                required:
                - command
                - name
                type: object
              podStatuses:
                additionalProperties:
                  properties:
                    completionTime:
                      description: When it ended.
                      format: date-time
                      type: string
                    error:
                      description: Why it last failed.
                      type: string
                    jobId:
                      description: The management API's job. For restart, the pod that is to go; for replacenode, the claim.
                      type: string
                    process:
                      description: The Cassandra process that has the job. Another one has forgotten it.
                      type: string
                    retries:
                      description: How often the job has failed and been tried again.
                      format: int64
                      type: integer
                    startTime:
                      description: When it began.
                      format: date-time
                      type: string
                    status:
                      description: WAITING, RUNNING, COMPLETED or ERROR.
                      type: string
                  type: object
                description: By pod.
                nullable: true
                type: object
              repair:
                description: Where a repair is.
                properties:
                  done:
                    description: The later parts of the ring that have been dealt with too.
                    items:
                      properties:
                        end:
                          description: Its last token.
                          type: string
                        start:
                          description: The token after which it begins.
                          type: string
                      type: object
                    type: array
                  error:
                    description: Why the last of failedRanges failed.
                    type: string
                  estimatedEndTime:
                    description: When it should end, if each keyspace that is left takes as long as the present one.
                    format: date-time
                    type: string
                  failedRanges:
                    description: Ranges of any keyspace that could not be repaired.
                    format: int64
                    type: integer
                  job:
                    description: Its job.
                    properties:
                      completionTime:
                        description: When it ended.
                        format: date-time
                        type: string
                      error:
                        description: Why it last failed.
                        type: string
                      jobId:
                        description: The management API's job. For restart, the pod that is to go; for replacenode, the claim.
                        type: string
                      process:
                        description: The Cassandra process that has the job. Another one has forgotten it.
                        type: string
                      retries:
                        description: How often the job has failed and been tried again.
                        format: int64
                        type: integer
                      startTime:
                        description: When it began.
                        format: date-time
                        type: string
                      status:
                        description: WAITING, RUNNING, COMPLETED or ERROR.
                        type: string
                    type: object
                  keyspaceStartTime:
                    description: When the present keyspace was begun.
                    format: date-time
                    type: string
                  keyspaces:
                    description: The keyspaces yet to finish, the present one first.
                    items:
                      type: string
                    type: array
                  lastToken:
                    description: Up to this token, the present keyspace has been dealt with.
                    type: string
                  paused:
                    description: It runs no session, so that another task can have its turn.
                    type: boolean
                  pod:
                    description: The pod that repairs it.
                    type: string
                  range:
                    description: The range of the oldest session.
                    type: string
                  ranges:
                    description: All its ranges.
                    format: int64
                    type: integer
                  rangesDone:
                    description: Its ranges that have been dealt with.
                    format: int64
                    type: integer
                  sessions:
                    description: Those that run, rest or are to be tried again.
                    items:
                      properties:
                        job:
                          description: Its job.
                          properties:
                            completionTime:
                              description: When it ended.
                              format: date-time
                              type: string
                            error:
                              description: Why it last failed.
                              type: string
                            jobId:
                              description: The management API's job. For restart, the pod that is to go; for replacenode, the claim.
                              type: string
                            process:
                              description: The Cassandra process that has the job. Another one has forgotten it.
                              type: string
                            retries:
                              description: How often the job has failed and been tried again.
                              format: int64
                              type: integer
                            startTime:
                              description: When it began.
                              format: date-time
                              type: string
                            status:
                              description: WAITING, RUNNING, COMPLETED or ERROR.
                              type: string
                          type: object
                        pod:
                          description: The pod that repairs it.
                          type: string
                        restsUntil:
                          description: Until when its replicas get no other session, because of intensityPercent.
                          format: date-time
                          type: string
                        span:
                          description: One range, or several neighbours with the same replicas.
                          properties:
                            end:
                              description: Its last token.
                              type: string
                            start:
                              description: The token after which it begins.
                              type: string
                          type: object
                      type: object
                    type: array
                type: object
              startTime:
                description: When the work began.
                format: date-time
                type: string
              succeeded:
                description: Pods on which it succeeded.
                format: int64
                type: integer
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
        title: CassandraTask
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: scheduledtasks.control.k8ssandra.io
spec:
  group: control.k8ssandra.io
  names:
    kind: ScheduledTask
    plural: scheduledtasks
    singular: scheduledtask
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.taskDetails.datacenter.name
      name: Datacenter
      type: string
    - jsonPath: .spec.taskDetails.jobs[0].command
      name: Job
      type: string
    - jsonPath: .spec.schedule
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
        description: Creates a CassandraTask on a schedule.
        properties:
          spec:
            description: What to run, and when.
            properties:
              schedule:
                description: Five cron fields or a name such as @daily, in UTC unless CRON_TZ=ZONE precedes it. Missed runs are made up by one.
                type: string
              taskDetails:
                description: The spec of each task.
                properties:
                  concurrencyPolicy:
                    description: Forbid, the default, waits for earlier tasks. Tasks overlap only if all say Allow.
                    type: string
                  datacenter:
                    description: The CassandraDatacenter, which has to be in this namespace.
                    properties:
                      apiVersion:
                        description: Not used.
                        type: string
                      kind:
                        description: Not used.
                        type: string
                      name:
                        description: The datacenter's name.
                        type: string
                      namespace:
                        description: This namespace, or nothing.
                        type: string
                    type: object
                  intensityPercent:
                    description: "For repair: the part of its time that a node spends repairing. By default 100. It can be changed meanwhile."
                    format: int64
                    maximum: 100.0
                    minimum: 1.0
                    type: integer
                  jobs:
                    description: Exactly one job.
                    items:
                      properties:
                        args:
                          description: The command's arguments. Those that it has no use for are ignored.
                          properties:
                            accept_data_loss:
                              description: "For replacenode: even if the node has the only copy of a keyspace, whose rows there are then lost."
                              type: boolean
                            end_token:
                              description: "For compact: the last token."
                              type: string
                            fast:
                              description: "For restart: a whole rack at a time."
                              type: boolean
                            force:
                              description: "For a fast restart: even if nodes of other racks are down."
                              type: boolean
                            jobs:
                              description: How many SSTables a node works on at once.
                              format: int64
                              type: integer
                            keyspace_name:
                              description: Only this keyspace.
                              type: string
                            new_tokens:
                              additionalProperties:
                                type: string
                              description: "For move: each pod's new token."
                              nullable: true
                              type: object
                            no_snapshot:
                              description: "For scrub: take no snapshot first."
                              type: boolean
                            no_validate:
                              description: "For scrub: do not check the values of columns."
                              type: boolean
                            pod_name:
                              description: Only this pod.
                              type: string
                            rack:
                              description: Only this rack.
                              type: string
                            skip_corrupted:
                              description: "For scrub: skip corrupted counter partitions."
                              type: boolean
                            source_datacenter:
                              description: "For rebuild: the datacenter to stream from."
                              type: string
                            split_output:
                              description: "For compact: write several SSTables."
                              type: boolean
                            start_token:
                              description: "For compact: the first token."
                              type: string
                            tables:
                              description: Only these tables.
                              items:
                                type: string
                              type: array
                          type: object
                        command:
                          description: cleanup, compact, flush, garbagecollect, move, rebuild, refresh, repair, replacenode, restart, scrub, tsreload or upgradesstables.
                          type: string
                        name:
                          description: A name of your choice.
                          type: string
                      required:
                      - command
                      - name
                      type: object
                    type: array
                  maxConcurrentPods:
                    description: How many pods of a rack work at once. By default one.
                    format: int64
                    type: integer
                  maxConcurrentSessions:
                    description: "For repair: how many sessions run at once. By default as many as share no replica. It can be changed meanwhile."
                    format: int64
                    minimum: 1.0
                    type: integer
                  name:
                    description: Not used.
                    type: string
                  restartPolicy:
                    description: OnFailure, the default, tries a failed job again; Never does not.
                    type: string
                  retries:
                    description: How often a pod's or a range's failed job is tried again. By default once.
                    format: int64
                    type: integer
                  scheduledTime:
                    description: The earliest time to begin.
                    format: date-time
                    type: string
                  ttlSecondsAfterFinished:
                    description: When to delete the finished task; 0 for never. By default after a day, but never for replacenode.
                    format: int64
                    type: integer
                type: object
            required:
            - schedule
            - taskDetails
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
        title: ScheduledTask
        type: object
    served: true
    storage: true
    subresources:
      status: {}
