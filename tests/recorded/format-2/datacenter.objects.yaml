apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraDatacenter
metadata:
  creationTimestamp: "2026-12-31T21:04:18Z"
  generation: 1
  managedFields:
  - apiVersion: cassandra.datastax.com/v1beta1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:clusterName": {}
        "f:medusa":
          "f:storage":
            "f:bucket": {}
            "f:prefix": {}
            "f:provider": {}
        "f:minReadySeconds": {}
        "f:racks": {}
        "f:serverType": {}
        "f:serverVersion": {}
        "f:size": {}
        "f:storageConfig":
          "f:cassandraDataVolumeClaimSpec":
            "f:accessModes": {}
            "f:resources":
              "f:requests":
                "f:storage": {}
    manager: user
    operation: Apply
    time: "2026-12-31T21:04:18Z"
  - apiVersion: cassandra.datastax.com/v1beta1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        ".": {}
        "f:cassandraOperatorProgress": {}
        "f:conditions":
          ".": {}
          "k:{\"type\":\"Healthy\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Initialized\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"MajorUpgrade\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Managed\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"MixedVersions\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"NeedsAttention\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Paused\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Ready\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"RepairPending\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"ReplacingNodes\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"RequiresUpdate\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"ResizingVolumes\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Restoring\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Resuming\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"RolledBack\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"RollingRestart\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"ScalingDown\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"ScalingUp\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Stopped\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Updating\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Valid\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
        "f:datacenterName": {}
        "f:lastBackupTime": {}
        "f:lastServerNodeStarted": {}
        "f:loadedSeeds": {}
        "f:metadataVersion": {}
        "f:nodeStatuses":
          ".": {}
          "f:demo-dc1-a-sts-0":
            ".": {}
            "f:claimUID": {}
            "f:hostID": {}
            "f:ip": {}
            "f:rack": {}
          "f:demo-dc1-b-sts-0":
            ".": {}
            "f:claimUID": {}
            "f:hostID": {}
            "f:ip": {}
            "f:rack": {}
          "f:demo-dc1-c-sts-0":
            ".": {}
            "f:claimUID": {}
            "f:hostID": {}
            "f:ip": {}
            "f:rack": {}
        "f:observedGeneration": {}
        "f:otherDatacenters": {}
        "f:readyNodes": {}
        "f:resourcePolicy": {}
        "f:roleRevisions":
          ".": {}
          "f:demo-medusa": {}
          "f:demo-superuser": {}
        "f:superUserUpserted": {}
        "f:systemReplicas": {}
        "f:usersUpserted": {}
        "f:version": {}
    manager: cassandra-operator
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:26Z"
  name: dc1
  namespace: test-0
  resourceVersion: "471"
  uid: ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d
spec:
  clusterName: demo
  medusa:
    storage:
      bucket: b
      prefix: p
      provider: s3
  minReadySeconds: 0
  racks:
  - name: a
  - name: b
  - name: c
  serverType: cassandra
  serverVersion: "5.0.4"
  size: 3
  storageConfig:
    cassandraDataVolumeClaimSpec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 5Gi
status:
  cassandraOperatorProgress: Ready
  conditions:
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: RolledBack
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: MajorUpgrade
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: ResizingVolumes
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: Updating
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: RollingRestart
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: NothingHeld
    status: "False"
    type: RequiresUpdate
  - lastTransitionTime: "2026-12-31T21:04:22Z"
    message: ""
    observedGeneration: 1
    reason: AllMembersUp
    status: "True"
    type: Healthy
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: MixedVersions
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Stopped
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: Resuming
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: Restoring
  - lastTransitionTime: "2026-12-31T21:04:22Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: ReplacingNodes
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: ScalingDown
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: ScalingUp
  - lastTransitionTime: "2026-12-31T21:04:22Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: RepairPending
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Managed
    status: "True"
    type: Managed
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Accepted
    status: "True"
    type: Valid
  - lastTransitionTime: "2026-12-31T21:04:22Z"
    message: Every node is up
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T21:04:18Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: NeedsAttention
  - lastTransitionTime: "2026-12-31T21:04:20Z"
    message: ""
    observedGeneration: 1
    reason: Initialized
    status: "True"
    type: Initialized
  datacenterName: dc1
  lastBackupTime: "2026-12-31T21:04:24Z"
  lastServerNodeStarted: "2026-12-31T21:04:21Z"
  loadedSeeds: d4d1b5d8bbff38921de9a98b
  metadataVersion: 1
  nodeStatuses:
    demo-dc1-a-sts-0:
      claimUID: 513aa9f0-2658-4856-bd83-cc77327206bd
      hostID: 2d5d8954-9e33-48be-a68e-ceb31cb2f3d5
      ip: "127.57.174.2"
      rack: a
    demo-dc1-b-sts-0:
      claimUID: ebcf37a4-3ae9-4465-9fec-7d879bbe8484
      hostID: 7add35e9-8d34-402a-a912-1bc1d3f2216f
      ip: "127.57.174.4"
      rack: b
    demo-dc1-c-sts-0:
      claimUID: c9135e81-62eb-433e-8e9a-f59d92fa8416
      hostID: abb4e0dc-03fd-4d31-aae8-d1135adfccca
      ip: "127.57.174.5"
      rack: c
  observedGeneration: 1
  otherDatacenters: {}
  readyNodes: 3
  resourcePolicy: none
  roleRevisions:
    demo-medusa: 374/false
    demo-superuser: 373/true
  superUserUpserted: "2026-12-31T21:04:22Z"
  systemReplicas: 3
  usersUpserted: "2026-12-31T21:04:22Z"
  version: "5.0.4"
---
apiVersion: control.k8ssandra.io/v1alpha1
kind: CassandraTask
metadata:
  creationTimestamp: "2026-12-31T21:04:23Z"
  generation: 1
  managedFields:
  - apiVersion: control.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:datacenter":
          "f:name": {}
        "f:jobs": {}
        "f:ttlSecondsAfterFinished": {}
    manager: user
    operation: Apply
    time: "2026-12-31T21:04:23Z"
  - apiVersion: control.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        ".": {}
        "f:active": {}
        "f:completionTime": {}
        "f:conditions":
          ".": {}
          "k:{\"type\":\"Complete\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Failed\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Running\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
        "f:datacenter": {}
        "f:failed": {}
        "f:job":
          ".": {}
          "f:args":
            ".": {}
            "f:accept_data_loss": {}
            "f:fast": {}
            "f:force": {}
            "f:no_snapshot": {}
            "f:no_validate": {}
            "f:skip_corrupted": {}
            "f:split_output": {}
          "f:command": {}
          "f:name": {}
        "f:podStatuses":
          ".": {}
          "f:demo-dc1-a-sts-0":
            ".": {}
            "f:completionTime": {}
            "f:jobId": {}
            "f:process": {}
            "f:retries": {}
            "f:startTime": {}
            "f:status": {}
          "f:demo-dc1-b-sts-0":
            ".": {}
            "f:completionTime": {}
            "f:jobId": {}
            "f:process": {}
            "f:retries": {}
            "f:startTime": {}
            "f:status": {}
          "f:demo-dc1-c-sts-0":
            ".": {}
            "f:completionTime": {}
            "f:jobId": {}
            "f:process": {}
            "f:retries": {}
            "f:startTime": {}
            "f:status": {}
        "f:startTime": {}
        "f:succeeded": {}
    manager: cassandra-operator
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:24Z"
  name: finished
  namespace: test-0
  resourceVersion: "460"
  uid: 1a29cb64-14b7-4de3-a6a0-3126ae0aac3f
spec:
  datacenter:
    name: dc1
  jobs:
  - args: {}
    command: flush
    name: job
  ttlSecondsAfterFinished: 0
status:
  active: 0
  completionTime: "2026-12-31T21:04:24Z"
  conditions:
  - lastTransitionTime: "2026-12-31T21:04:24Z"
    message: It succeeded in every pod (3)
    observedGeneration: 1
    reason: Complete
    status: "True"
    type: Complete
  - lastTransitionTime: "2026-12-31T21:04:23Z"
    message: It succeeded in every pod (3)
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Failed
  - lastTransitionTime: "2026-12-31T21:04:24Z"
    message: It succeeded in every pod (3)
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Running
  datacenter: dc1
  failed: 0
  job:
    args:
      accept_data_loss: false
      fast: false
      force: false
      no_snapshot: false
      no_validate: false
      skip_corrupted: false
      split_output: false
    command: flush
    name: job
  podStatuses:
    demo-dc1-a-sts-0:
      completionTime: "2026-12-31T21:04:23Z"
      jobId: 53c36bf5-629c-4d0d-a66d-3b9d3caf5647
      process: 3e925f21-e0c0-45ce-aafc-902bebcc08fe/0
      retries: 0
      startTime: "2026-12-31T21:04:23Z"
      status: COMPLETED
    demo-dc1-b-sts-0:
      completionTime: "2026-12-31T21:04:24Z"
      jobId: 5d68e1a2-9717-4555-af77-d37c84915656
      process: 5d0bbbb4-fb1d-47ff-a39e-e3f81dede4a8/0
      retries: 0
      startTime: "2026-12-31T21:04:23Z"
      status: COMPLETED
    demo-dc1-c-sts-0:
      completionTime: "2026-12-31T21:04:24Z"
      jobId: ac196192-cea0-4842-ab49-c88f8d06a6a8
      process: 7f336a8f-a0d8-4ce8-8905-a1af5c94121c/0
      retries: 0
      startTime: "2026-12-31T21:04:24Z"
      status: COMPLETED
  startTime: "2026-12-31T21:04:23Z"
  succeeded: 3
---
apiVersion: control.k8ssandra.io/v1alpha1
kind: CassandraTask
metadata:
  creationTimestamp: "2026-12-31T21:04:22Z"
  generation: 1
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
  managedFields:
  - apiVersion: control.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d\"}": {}
      "f:spec":
        ".": {}
        "f:concurrencyPolicy": {}
        "f:datacenter":
          ".": {}
          "f:name": {}
        "f:jobs": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:22Z"
  - apiVersion: control.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        ".": {}
        "f:active": {}
        "f:completionTime": {}
        "f:conditions":
          ".": {}
          "k:{\"type\":\"Complete\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Failed\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Running\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
        "f:datacenter": {}
        "f:failed": {}
        "f:job":
          ".": {}
          "f:args":
            ".": {}
            "f:accept_data_loss": {}
            "f:fast": {}
            "f:force": {}
            "f:no_snapshot": {}
            "f:no_validate": {}
            "f:pod_name": {}
            "f:skip_corrupted": {}
            "f:split_output": {}
          "f:command": {}
          "f:name": {}
        "f:podStatuses":
          ".": {}
          "f:demo-dc1-c-sts-0":
            ".": {}
            "f:completionTime": {}
            "f:retries": {}
            "f:status": {}
        "f:repair":
          ".": {}
          "f:done": {}
          "f:failedRanges": {}
          "f:job":
            ".": {}
            "f:retries": {}
            "f:status": {}
          "f:keyspaces": {}
          "f:paused": {}
          "f:pod": {}
          "f:range": {}
          "f:ranges": {}
          "f:rangesDone": {}
          "f:sessions": {}
        "f:startTime": {}
        "f:succeeded": {}
    manager: cassandra-operator
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:22Z"
  name: repair-dc1-2a0a8df5d1
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    kind: CassandraDatacenter
    name: dc1
    uid: ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d
  resourceVersion: "445"
  uid: c2c63717-e565-455a-9f01-64e8f1dc4697
spec:
  concurrencyPolicy: Allow
  datacenter:
    name: dc1
  jobs:
  - args:
      accept_data_loss: false
      fast: false
      force: false
      no_snapshot: false
      no_validate: false
      pod_name: demo-dc1-c-sts-0
      skip_corrupted: false
      split_output: false
    command: repair
    name: repair
status:
  active: 0
  completionTime: "2026-12-31T21:04:22Z"
  conditions:
  - lastTransitionTime: "2026-12-31T21:04:22Z"
    message: Every range was repaired
    observedGeneration: 1
    reason: Complete
    status: "True"
    type: Complete
  - lastTransitionTime: "2026-12-31T21:04:22Z"
    message: Every range was repaired
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Failed
  - lastTransitionTime: "2026-12-31T21:04:22Z"
    message: Every range was repaired
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Running
  datacenter: dc1
  failed: 0
  job:
    args:
      accept_data_loss: false
      fast: false
      force: false
      no_snapshot: false
      no_validate: false
      pod_name: demo-dc1-c-sts-0
      skip_corrupted: false
      split_output: false
    command: repair
    name: repair
  podStatuses:
    demo-dc1-c-sts-0:
      completionTime: "2026-12-31T21:04:22Z"
      retries: 0
      status: COMPLETED
  repair:
    done: []
    failedRanges: 0
    job:
      retries: 0
      status: ""
    keyspaces: []
    paused: false
    pod: ""
    range: ""
    ranges: 48
    rangesDone: 48
    sessions: []
  startTime: "2026-12-31T21:04:22Z"
  succeeded: 1
---
apiVersion: control.k8ssandra.io/v1alpha1
kind: CassandraTask
metadata:
  creationTimestamp: "2026-12-31T21:04:20Z"
  generation: 1
  managedFields:
  - apiVersion: control.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:datacenter":
          "f:name": {}
        "f:jobs": {}
    manager: user
    operation: Apply
    time: "2026-12-31T21:04:20Z"
  - apiVersion: control.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        ".": {}
        "f:active": {}
        "f:completionTime": {}
        "f:conditions":
          ".": {}
          "k:{\"type\":\"Complete\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Failed\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Running\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
        "f:datacenter": {}
        "f:failed": {}
        "f:job":
          ".": {}
          "f:args":
            ".": {}
            "f:accept_data_loss": {}
            "f:fast": {}
            "f:force": {}
            "f:no_snapshot": {}
            "f:no_validate": {}
            "f:pod_name": {}
            "f:skip_corrupted": {}
            "f:split_output": {}
          "f:command": {}
          "f:name": {}
        "f:podStatuses":
          ".": {}
          "f:demo-dc1-c-sts-0":
            ".": {}
            "f:completionTime": {}
            "f:jobId": {}
            "f:retries": {}
            "f:startTime": {}
            "f:status": {}
        "f:startTime": {}
        "f:succeeded": {}
    manager: cassandra-operator
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:22Z"
  name: replaced
  namespace: test-0
  resourceVersion: "440"
  uid: 224ac59c-72ca-479b-b28d-58937fadd82b
spec:
  datacenter:
    name: dc1
  jobs:
  - args:
      pod_name: demo-dc1-c-sts-0
    command: replacenode
    name: job
status:
  active: 0
  completionTime: "2026-12-31T21:04:22Z"
  conditions:
  - lastTransitionTime: "2026-12-31T21:04:22Z"
    message: It succeeded in every pod (1)
    observedGeneration: 1
    reason: Complete
    status: "True"
    type: Complete
  - lastTransitionTime: "2026-12-31T21:04:20Z"
    message: It succeeded in every pod (1)
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Failed
  - lastTransitionTime: "2026-12-31T21:04:22Z"
    message: It succeeded in every pod (1)
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Running
  datacenter: dc1
  failed: 0
  job:
    args:
      accept_data_loss: false
      fast: false
      force: false
      no_snapshot: false
      no_validate: false
      pod_name: demo-dc1-c-sts-0
      skip_corrupted: false
      split_output: false
    command: replacenode
    name: job
  podStatuses:
    demo-dc1-c-sts-0:
      completionTime: "2026-12-31T21:04:22Z"
      jobId: 2588203c-44e3-43ec-92d2-43269fbdad49
      retries: 0
      startTime: "2026-12-31T21:04:20Z"
      status: COMPLETED
  startTime: "2026-12-31T21:04:20Z"
  succeeded: 1
---
apiVersion: control.k8ssandra.io/v1alpha1
kind: CassandraTask
metadata:
  creationTimestamp: "2026-12-31T21:04:26Z"
  generation: 1
  managedFields:
  - apiVersion: control.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:datacenter":
          "f:name": {}
        "f:jobs": {}
    manager: user
    operation: Apply
    time: "2026-12-31T21:04:26Z"
  - apiVersion: control.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        ".": {}
        "f:active": {}
        "f:conditions":
          ".": {}
          "k:{\"type\":\"Complete\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Failed\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Running\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
        "f:datacenter": {}
        "f:failed": {}
        "f:job":
          ".": {}
          "f:args":
            ".": {}
            "f:accept_data_loss": {}
            "f:fast": {}
            "f:force": {}
            "f:no_snapshot": {}
            "f:no_validate": {}
            "f:skip_corrupted": {}
            "f:split_output": {}
          "f:command": {}
          "f:name": {}
        "f:podStatuses":
          ".": {}
          "f:demo-dc1-a-sts-0":
            ".": {}
            "f:completionTime": {}
            "f:jobId": {}
            "f:process": {}
            "f:retries": {}
            "f:startTime": {}
            "f:status": {}
          "f:demo-dc1-b-sts-0":
            ".": {}
            "f:jobId": {}
            "f:process": {}
            "f:retries": {}
            "f:startTime": {}
            "f:status": {}
          "f:demo-dc1-c-sts-0":
            ".": {}
            "f:retries": {}
            "f:status": {}
        "f:startTime": {}
        "f:succeeded": {}
        "f:waiting":
          ".": {}
          "f:digest": {}
          "f:since": {}
    manager: cassandra-operator
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:26Z"
  name: running
  namespace: test-0
  resourceVersion: "480"
  uid: 5489906e-396e-4520-a4f1-32106fe4e977
spec:
  datacenter:
    name: dc1
  jobs:
  - args: {}
    command: cleanup
    name: job
status:
  active: 1
  conditions:
  - lastTransitionTime: "2026-12-31T21:04:26Z"
    message: "Pods left: 2; demo-dc1-b-sts-0 is at work"
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Complete
  - lastTransitionTime: "2026-12-31T21:04:26Z"
    message: "Pods left: 2; demo-dc1-b-sts-0 is at work"
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Failed
  - lastTransitionTime: "2026-12-31T21:04:26Z"
    message: "Pods left: 2; demo-dc1-b-sts-0 is at work"
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Running
  datacenter: dc1
  failed: 0
  job:
    args:
      accept_data_loss: false
      fast: false
      force: false
      no_snapshot: false
      no_validate: false
      skip_corrupted: false
      split_output: false
    command: cleanup
    name: job
  podStatuses:
    demo-dc1-a-sts-0:
      completionTime: "2026-12-31T21:04:26Z"
      jobId: 17544035-ad68-4fec-aceb-08e41ed6cd63
      process: 3e925f21-e0c0-45ce-aafc-902bebcc08fe/0
      retries: 0
      startTime: "2026-12-31T21:04:26Z"
      status: COMPLETED
    demo-dc1-b-sts-0:
      jobId: 2180bf5a-ec58-4de9-a1a4-cdfe2f4304e6
      process: 5d0bbbb4-fb1d-47ff-a39e-e3f81dede4a8/0
      retries: 0
      startTime: "2026-12-31T21:04:26Z"
      status: RUNNING
    demo-dc1-c-sts-0:
      retries: 0
      status: WAITING
  startTime: "2026-12-31T21:04:26Z"
  succeeded: 1
  waiting:
    digest: bd3ebd75969fbe247a2bed6a
    since: "2026-12-31T21:04:26Z"
---
apiVersion: medusa.k8ssandra.io/v1alpha1
kind: MedusaBackupJob
metadata:
  creationTimestamp: "2026-12-31T21:04:24Z"
  generation: 1
  managedFields:
  - apiVersion: medusa.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:cassandraDatacenter": {}
    manager: user
    operation: Apply
    time: "2026-12-31T21:04:24Z"
  - apiVersion: medusa.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        ".": {}
        "f:accepted": {}
        "f:conditions":
          ".": {}
          "k:{\"type\":\"Complete\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Failed\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
        "f:failed": {}
        "f:finishTime": {}
        "f:finished": {}
        "f:inProgress": {}
        "f:requestTime": {}
        "f:startTime": {}
    manager: cassandra-operator
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:25Z"
  name: finished
  namespace: test-0
  resourceVersion: "469"
  uid: 0062a4c0-0540-455f-85d5-8fe8d8d93f29
spec:
  cassandraDatacenter: dc1
status:
  accepted:
  - demo-dc1-a-sts-0
  - demo-dc1-b-sts-0
  - demo-dc1-c-sts-0
  conditions:
  - lastTransitionTime: "2026-12-31T21:04:25Z"
    message: Backed up 3 nodes, 768.00 KB
    observedGeneration: 1
    reason: Complete
    status: "True"
    type: Complete
  - lastTransitionTime: "2026-12-31T21:04:24Z"
    message: Backed up 3 nodes, 768.00 KB
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Failed
  failed: []
  finishTime: "2026-12-31T21:04:25Z"
  finished:
  - demo-dc1-a-sts-0
  - demo-dc1-b-sts-0
  - demo-dc1-c-sts-0
  inProgress: []
  requestTime: "2026-12-31T21:04:24Z"
  startTime: "2026-12-31T21:04:24Z"
---
apiVersion: medusa.k8ssandra.io/v1alpha1
kind: MedusaBackup
metadata:
  creationTimestamp: "2026-12-31T21:04:25Z"
  generation: 1
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
  managedFields:
  - apiVersion: medusa.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
      "f:spec":
        ".": {}
        "f:backupType": {}
        "f:cassandraDatacenter": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:25Z"
  - apiVersion: medusa.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        ".": {}
        "f:conditions":
          ".": {}
          "k:{\"type\":\"Complete\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Failed\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
        "f:finishTime": {}
        "f:finishedNodes": {}
        "f:nodes": {}
        "f:startTime": {}
        "f:status": {}
        "f:totalFiles": {}
        "f:totalNodes": {}
        "f:totalSize": {}
    manager: cassandra-operator
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:25Z"
  name: finished
  namespace: test-0
  resourceVersion: "468"
  uid: fa98a18c-a6a3-4301-a3c2-0f11c21cd6de
spec:
  backupType: differential
  cassandraDatacenter: dc1
status:
  conditions:
  - lastTransitionTime: "2026-12-31T21:04:25Z"
    message: Every node was backed up
    observedGeneration: 1
    reason: Complete
    status: "True"
    type: Complete
  - lastTransitionTime: "2026-12-31T21:04:25Z"
    message: Every node was backed up
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Failed
  finishTime: "2026-12-31T21:04:25Z"
  finishedNodes: 3
  nodes:
  - datacenter: dc1
    host: demo-dc1-a-sts-0
    rack: a
    tokens:
    - -2898535725458340243
    - -1745614220851493267
    - -592692716244646291
    - 560228788362200685
    - 1713150292969047661
    - 2866071797575894637
    - 4018993302182741613
    - 5171914806789588589
    - 6324836311396435565
    - 7477757816003282541
    - 8630679320610129517
    - -8663143248492575123
    - -7510221743885728147
    - -6357300239278881171
    - -5204378734672034195
    - -4051457230065187219
  - datacenter: dc1
    host: demo-dc1-b-sts-0
    rack: b
    tokens:
    - -2514228557256057918
    - -1361307052649210942
    - -208385548042363966
    - 944535956564483010
    - 2097457461171329986
    - 3250378965778176962
    - 4403300470385023938
    - 5556221974991870914
    - 6709143479598717890
    - 7862064984205564866
    - 9014986488812411842
    - -8278836080290292798
    - -7125914575683445822
    - -5972993071076598846
    - -4820071566469751870
    - -3667150061862904894
  - datacenter: dc1
    host: demo-dc1-c-sts-0
    rack: c
    tokens:
    - -2129921389053775593
    - -976999884446928617
    - 175921620159918359
    - 1328843124766765335
    - 2481764629373612311
    - 3634686133980459287
    - 4787607638587306263
    - 5940529143194153239
    - 7093450647801000215
    - 8246372152407847191
    - -9047450416694857449
    - -7894528912088010473
    - -6741607407481163497
    - -5588685902874316521
    - -4435764398267469545
    - -3282842893660622569
  startTime: "2026-12-31T21:04:25Z"
  status: SUCCESS
  totalFiles: 360
  totalNodes: 3
  totalSize: 768.00 KB
---
apiVersion: v1
data:
  password: dGhyb3dhd2F5
  username: ZGVtby1tZWR1c2E=
kind: Secret
metadata:
  creationTimestamp: "2026-12-31T21:04:18Z"
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:data":
        ".": {}
        "f:password": {}
        "f:username": {}
      "f:metadata":
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
      "f:type": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:18Z"
  name: demo-medusa
  namespace: test-0
  resourceVersion: "374"
  uid: 293c2366-46db-497b-8bd2-68584cf102d4
type: Opaque
---
apiVersion: v1
data:
  password: dGhyb3dhd2F5
  username: ZGVtby1zdXBlcnVzZXI=
kind: Secret
metadata:
  creationTimestamp: "2026-12-31T21:04:18Z"
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:data":
        ".": {}
        "f:password": {}
        "f:username": {}
      "f:metadata":
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
      "f:type": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:18Z"
  name: demo-superuser
  namespace: test-0
  resourceVersion: "373"
  uid: 7abe6c0c-d79c-4bf1-8a75-cadb846973aa
type: Opaque
---
apiVersion: v1
data:
  medusa.ini: "[cassandra]\n[grpc]\nenabled = 1\n[kubernetes]\ncassandra_url = http://127.0.0.1:8080/api/v0/ops/node/snapshots\nenabled = 1\nuse_mgmt_api = 1\n[storage]\nbucket_name = b\nprefix = p\nstorage_provider = s3\n"
kind: ConfigMap
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: 9d305acc66f2c49c4d728a56
    cassandra.datastax.com/medusa-login: 55ba5b77e1ff6bf245b7b82e
    cassandra.datastax.com/verifies-store: "true"
  creationTimestamp: "2026-12-31T21:04:18Z"
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:data":
        "f:medusa.ini": {}
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/applied-digest": {}
          "f:cassandra.datastax.com/medusa-login": {}
          "f:cassandra.datastax.com/verifies-store": {}
        "f:labels":
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
        "f:ownerReferences":
          "k:{\"uid\":\"ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d\"}": {}
    manager: cassandra-operator
    operation: Apply
    time: "2026-12-31T21:04:18Z"
  name: demo-dc1-medusa
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d
  resourceVersion: "322"
  uid: b9450cc9-4b6f-42e6-a4a6-8d4d7502a281
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: bdfa6ed67b004b27ee40849d
  creationTimestamp: "2026-12-31T21:04:18Z"
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/applied-digest": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d\"}": {}
      "f:spec":
        "f:clusterIP": {}
        "f:internalTrafficPolicy": {}
        "f:publishNotReadyAddresses": {}
        "f:sessionAffinity": {}
        "f:type": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:18Z"
  name: demo-dc1-additional-seed-service
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d
  resourceVersion: "261"
  uid: 35cb9244-26e9-414b-ad5f-cb398cc3be2e
spec:
  clusterIP: None
  clusterIPs:
  - None
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  - IPv6
  ipFamilyPolicy: RequireDualStack
  publishNotReadyAddresses: true
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: ac3357cb0b282753738b10df
  creationTimestamp: "2026-12-31T21:04:18Z"
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/prom-metrics: "true"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/applied-digest": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/prom-metrics": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d\"}": {}
      "f:spec":
        "f:clusterIP": {}
        "f:internalTrafficPolicy": {}
        "f:ports":
          ".": {}
          "k:{\"port\":8080,\"protocol\":\"TCP\"}":
            ".": {}
            "f:name": {}
            "f:port": {}
            "f:protocol": {}
            "f:targetPort": {}
          "k:{\"port\":9000,\"protocol\":\"TCP\"}":
            ".": {}
            "f:name": {}
            "f:port": {}
            "f:protocol": {}
            "f:targetPort": {}
          "k:{\"port\":9042,\"protocol\":\"TCP\"}":
            ".": {}
            "f:name": {}
            "f:port": {}
            "f:protocol": {}
            "f:targetPort": {}
          "k:{\"port\":9103,\"protocol\":\"TCP\"}":
            ".": {}
            "f:name": {}
            "f:port": {}
            "f:protocol": {}
            "f:targetPort": {}
        "f:publishNotReadyAddresses": {}
        "f:selector": {}
        "f:sessionAffinity": {}
        "f:type": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:18Z"
  name: demo-dc1-all-pods-service
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d
  resourceVersion: "260"
  uid: 4bcf6e19-e7e6-46cf-a89a-bb3a62af667d
spec:
  clusterIP: None
  clusterIPs:
  - None
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: native
    port: 9042
    protocol: TCP
    targetPort: 9042
  - name: mgmt-api
    port: 8080
    protocol: TCP
    targetPort: 8080
  - name: prometheus
    port: 9103
    protocol: TCP
    targetPort: 9103
  - name: metrics
    port: 9000
    protocol: TCP
    targetPort: 9000
  publishNotReadyAddresses: true
  selector:
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: ae9f70c65040ddf4e37f7c89
  creationTimestamp: "2026-12-31T21:04:18Z"
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/applied-digest": {}
        "f:labels":
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
        "f:ownerReferences":
          "k:{\"uid\":\"ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d\"}": {}
      "f:spec":
        "f:clusterIP": {}
        "f:ports":
          "k:{\"port\":8080,\"protocol\":\"TCP\"}":
            ".": {}
            "f:name": {}
            "f:port": {}
            "f:targetPort": {}
          "k:{\"port\":9000,\"protocol\":\"TCP\"}":
            ".": {}
            "f:name": {}
            "f:port": {}
            "f:targetPort": {}
          "k:{\"port\":9042,\"protocol\":\"TCP\"}":
            ".": {}
            "f:name": {}
            "f:port": {}
            "f:targetPort": {}
          "k:{\"port\":9103,\"protocol\":\"TCP\"}":
            ".": {}
            "f:name": {}
            "f:port": {}
            "f:targetPort": {}
          "k:{\"port\":9142,\"protocol\":\"TCP\"}":
            ".": {}
            "f:name": {}
            "f:port": {}
            "f:targetPort": {}
        "f:selector": {}
        "f:type": {}
    manager: cassandra-operator
    operation: Apply
    time: "2026-12-31T21:04:20Z"
  name: demo-dc1-service
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d
  resourceVersion: "369"
  uid: 9d1997fa-bab1-460a-aadf-7efa35fe34f1
spec:
  clusterIP: None
  clusterIPs:
  - None
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: native
    port: 9042
    protocol: TCP
    targetPort: 9042
  - name: tls-native
    port: 9142
    protocol: TCP
    targetPort: 9142
  - name: mgmt-api
    port: 8080
    protocol: TCP
    targetPort: 8080
  - name: prometheus
    port: 9103
    protocol: TCP
    targetPort: 9103
  - name: metrics
    port: 9000
    protocol: TCP
    targetPort: 9000
  selector:
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: 057bc1b088f95a703d9e7dbb
    cassandra.datastax.com/kept-by: dc1
  creationTimestamp: "2026-12-31T21:04:18Z"
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/applied-digest": {}
          "f:cassandra.datastax.com/kept-by": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d\"}": {}
      "f:spec":
        "f:clusterIP": {}
        "f:internalTrafficPolicy": {}
        "f:publishNotReadyAddresses": {}
        "f:selector": {}
        "f:sessionAffinity": {}
        "f:type": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:18Z"
  name: demo-seed-service
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d
  resourceVersion: "259"
  uid: 123320ad-c3a6-4286-bdc8-9858d26d0b82
spec:
  clusterIP: None
  clusterIPs:
  - None
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  publishNotReadyAddresses: true
  selector:
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/seed-node: "true"
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: a10e33a108a2f3da55487a0c
  creationTimestamp: "2026-12-31T21:04:18Z"
  generation: 1
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
  managedFields:
  - apiVersion: policy/v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/applied-digest": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d\"}": {}
      "f:spec":
        "f:minAvailable": {}
        "f:selector": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:18Z"
  - apiVersion: policy/v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        "f:conditions":
          ".": {}
          "k:{\"type\":\"DisruptionAllowed\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
        "f:currentHealthy": {}
        "f:desiredHealthy": {}
        "f:disruptionsAllowed": {}
        "f:expectedPods": {}
        "f:observedGeneration": {}
    manager: kube-controller-manager
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:22Z"
  name: dc1-pdb
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d
  resourceVersion: "427"
  uid: c9637269-56cc-4c66-93a2-6e33a252a02c
spec:
  minAvailable: 2
  selector:
    matchLabels:
      cassandra.datastax.com/cluster: demo
      cassandra.datastax.com/datacenter: dc1
status:
  conditions:
  - lastTransitionTime: "2026-12-31T21:04:22Z"
    message: ""
    observedGeneration: 1
    reason: SufficientPods
    status: "True"
    type: DisruptionAllowed
  currentHealthy: 3
  desiredHealthy: 2
  disruptionsAllowed: 1
  expectedPods: 3
  observedGeneration: 1
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    cassandra.datastax.com/asked-shape: 80161e92dd41429b1eb6bdfa
    cassandra.datastax.com/cluster-name: demo
    cassandra.datastax.com/datacenter-name: dc1
    cassandra.datastax.com/host-id: 2d5d8954-9e33-48be-a68e-ceb31cb2f3d5
    cassandra.datastax.com/managed-annotations: ""
    cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/rack
    cassandra.datastax.com/name-stem: dc1
    cassandra.datastax.com/pod: demo-dc1-a-sts-0
    cassandra.datastax.com/rendering-digest: 2a0f14a394fec71b96ea9d7f
    cassandra.datastax.com/ring-address: "127.57.174.2"
    cassandra.datastax.com/served-jobs: 3258225f340f50c9ec859c1d
    cassandra.datastax.com/server-version: cassandra/5.0.4
    cassandra.datastax.com/tokens: 16 5.0
  creationTimestamp: "2026-12-31T21:04:18Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/rack: a
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/asked-shape": {}
          "f:cassandra.datastax.com/managed-annotations": {}
          "f:cassandra.datastax.com/managed-labels": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/rack": {}
      "f:spec":
        "f:accessModes": {}
        "f:resources":
          "f:requests":
            ".": {}
            "f:storage": {}
        "f:volumeMode": {}
    manager: kube-controller-manager
    operation: Update
    time: "2026-12-31T21:04:18Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:volumeName": {}
    manager: unknown
    operation: Update
    time: "2026-12-31T21:04:18Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        "f:accessModes": {}
        "f:capacity":
          ".": {}
          "f:storage": {}
        "f:phase": {}
    manager: unknown
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:18Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/cluster-name": {}
          "f:cassandra.datastax.com/datacenter-name": {}
          "f:cassandra.datastax.com/host-id": {}
          "f:cassandra.datastax.com/name-stem": {}
          "f:cassandra.datastax.com/pod": {}
          "f:cassandra.datastax.com/rendering-digest": {}
          "f:cassandra.datastax.com/ring-address": {}
          "f:cassandra.datastax.com/served-jobs": {}
          "f:cassandra.datastax.com/server-version": {}
          "f:cassandra.datastax.com/tokens": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:22Z"
  name: server-data-demo-dc1-a-sts-0
  namespace: test-0
  resourceVersion: "444"
  uid: 513aa9f0-2658-4856-bd83-cc77327206bd
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 5Gi
  storageClassName: standard
  volumeMode: Filesystem
  volumeName: pvc-513aa9f0-2658-4856-bd83-cc77327206bd
status:
  accessModes:
  - ReadWriteOnce
  capacity:
    storage: 5Gi
  phase: Bound
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    cassandra.datastax.com/asked-shape: 80161e92dd41429b1eb6bdfa
    cassandra.datastax.com/cluster-name: demo
    cassandra.datastax.com/datacenter-name: dc1
    cassandra.datastax.com/host-id: 7add35e9-8d34-402a-a912-1bc1d3f2216f
    cassandra.datastax.com/managed-annotations: ""
    cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/rack
    cassandra.datastax.com/name-stem: dc1
    cassandra.datastax.com/pod: demo-dc1-b-sts-0
    cassandra.datastax.com/rendering-digest: 027cbf06cbd06e5c5b770ecc
    cassandra.datastax.com/ring-address: "127.57.174.4"
    cassandra.datastax.com/served-jobs: 3258225f340f50c9ec859c1d
    cassandra.datastax.com/server-version: cassandra/5.0.4
    cassandra.datastax.com/tokens: 16 5.0
  creationTimestamp: "2026-12-31T21:04:18Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/rack: b
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/asked-shape": {}
          "f:cassandra.datastax.com/managed-annotations": {}
          "f:cassandra.datastax.com/managed-labels": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/rack": {}
      "f:spec":
        "f:accessModes": {}
        "f:resources":
          "f:requests":
            ".": {}
            "f:storage": {}
        "f:volumeMode": {}
    manager: kube-controller-manager
    operation: Update
    time: "2026-12-31T21:04:18Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:volumeName": {}
    manager: unknown
    operation: Update
    time: "2026-12-31T21:04:18Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        "f:accessModes": {}
        "f:capacity":
          ".": {}
          "f:storage": {}
        "f:phase": {}
    manager: unknown
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:18Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/cluster-name": {}
          "f:cassandra.datastax.com/datacenter-name": {}
          "f:cassandra.datastax.com/host-id": {}
          "f:cassandra.datastax.com/name-stem": {}
          "f:cassandra.datastax.com/pod": {}
          "f:cassandra.datastax.com/rendering-digest": {}
          "f:cassandra.datastax.com/ring-address": {}
          "f:cassandra.datastax.com/served-jobs": {}
          "f:cassandra.datastax.com/server-version": {}
          "f:cassandra.datastax.com/tokens": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:22Z"
  name: server-data-demo-dc1-b-sts-0
  namespace: test-0
  resourceVersion: "443"
  uid: ebcf37a4-3ae9-4465-9fec-7d879bbe8484
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 5Gi
  storageClassName: standard
  volumeMode: Filesystem
  volumeName: pvc-ebcf37a4-3ae9-4465-9fec-7d879bbe8484
status:
  accessModes:
  - ReadWriteOnce
  capacity:
    storage: 5Gi
  phase: Bound
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    cassandra.datastax.com/asked-shape: 80161e92dd41429b1eb6bdfa
    cassandra.datastax.com/cluster-name: demo
    cassandra.datastax.com/datacenter-name: dc1
    cassandra.datastax.com/host-id: abb4e0dc-03fd-4d31-aae8-d1135adfccca
    cassandra.datastax.com/managed-annotations: ""
    cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/rack
    cassandra.datastax.com/name-stem: dc1
    cassandra.datastax.com/pod: demo-dc1-c-sts-0
    cassandra.datastax.com/rendering-digest: 21c418facdca6f346e466f41
    cassandra.datastax.com/ring-address: "127.57.174.5"
    cassandra.datastax.com/served-jobs: 3258225f340f50c9ec859c1d
    cassandra.datastax.com/server-version: cassandra/5.0.4
    cassandra.datastax.com/tokens: 16 5.0
  creationTimestamp: "2026-12-31T21:04:20Z"
  finalizers:
  - kubernetes.io/pvc-protection
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/rack: c
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/asked-shape": {}
          "f:cassandra.datastax.com/managed-annotations": {}
          "f:cassandra.datastax.com/managed-labels": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/rack": {}
      "f:spec":
        "f:accessModes": {}
        "f:resources":
          "f:requests":
            ".": {}
            "f:storage": {}
        "f:volumeMode": {}
    manager: kube-controller-manager
    operation: Update
    time: "2026-12-31T21:04:20Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:volumeName": {}
    manager: unknown
    operation: Update
    time: "2026-12-31T21:04:20Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        "f:accessModes": {}
        "f:capacity":
          ".": {}
          "f:storage": {}
        "f:phase": {}
    manager: unknown
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:20Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/cluster-name": {}
          "f:cassandra.datastax.com/datacenter-name": {}
          "f:cassandra.datastax.com/host-id": {}
          "f:cassandra.datastax.com/name-stem": {}
          "f:cassandra.datastax.com/pod": {}
          "f:cassandra.datastax.com/rendering-digest": {}
          "f:cassandra.datastax.com/ring-address": {}
          "f:cassandra.datastax.com/served-jobs": {}
          "f:cassandra.datastax.com/server-version": {}
          "f:cassandra.datastax.com/tokens": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:22Z"
  name: server-data-demo-dc1-c-sts-0
  namespace: test-0
  resourceVersion: "447"
  uid: c9135e81-62eb-433e-8e9a-f59d92fa8416
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 5Gi
  storageClassName: standard
  volumeMode: Filesystem
  volumeName: pvc-c9135e81-62eb-433e-8e9a-f59d92fa8416
status:
  accessModes:
  - ReadWriteOnce
  capacity:
    storage: 5Gi
  phase: Bound
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    cassandra.datastax.com/inputs-digest: 46c3fce4389b2a602d92bd3f
    cassandra.datastax.com/launched-at-restart: "0"
    cassandra.datastax.com/managed-annotations: ""
    cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/node-state,cassandra.datastax.com/rack
    cassandra.datastax.com/rendering-digest: 2a0f14a394fec71b96ea9d7f
    cassandra.datastax.com/server-version: cassandra/5.0.4
  creationTimestamp: "2026-12-31T21:04:18Z"
  generateName: demo-dc1-a-sts-
  generation: 1
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    apps.kubernetes.io/pod-index: "0"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/node-state: Started
    cassandra.datastax.com/rack: a
    cassandra.datastax.com/seed-node: "true"
    controller-revision-hash: demo-dc1-a-sts-7f4f657b7c
    statefulset.kubernetes.io/pod-name: demo-dc1-a-sts-0
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/inputs-digest": {}
          "f:cassandra.datastax.com/managed-annotations": {}
          "f:cassandra.datastax.com/managed-labels": {}
          "f:cassandra.datastax.com/rendering-digest": {}
          "f:cassandra.datastax.com/server-version": {}
        "f:generateName": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:apps.kubernetes.io/pod-index": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/rack": {}
          "f:controller-revision-hash": {}
          "f:statefulset.kubernetes.io/pod-name": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"b12cd7b5-fce8-4526-b5cf-07d1b46e1e9a\"}": {}
      "f:spec":
        "f:affinity":
          ".": {}
          "f:podAntiAffinity":
            ".": {}
            "f:requiredDuringSchedulingIgnoredDuringExecution": {}
        "f:containers":
          "k:{\"name\":\"cassandra\"}":
            ".": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"DS_LICENSE\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MGMT_API_DISABLE_MCAC\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MGMT_API_EXPLICIT_START\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MGMT_API_LISTEN_TCP_PORT\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MGMT_API_NO_KEEP_ALIVE\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"NODE_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"USE_MGMT_API\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:lifecycle":
              ".": {}
              "f:preStop":
                ".": {}
                "f:exec":
                  ".": {}
                  "f:command": {}
            "f:livenessProbe":
              ".": {}
              "f:failureThreshold": {}
              "f:httpGet":
                ".": {}
                "f:path": {}
                "f:port": {}
                "f:scheme": {}
              "f:initialDelaySeconds": {}
              "f:periodSeconds": {}
              "f:successThreshold": {}
              "f:timeoutSeconds": {}
            "f:name": {}
            "f:ports":
              ".": {}
              "k:{\"containerPort\":7000,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":7001,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":7199,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":8080,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":9000,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":9042,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":9103,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":9142,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
            "f:readinessProbe":
              ".": {}
              "f:failureThreshold": {}
              "f:httpGet":
                ".": {}
                "f:path": {}
                "f:port": {}
                "f:scheme": {}
              "f:periodSeconds": {}
              "f:successThreshold": {}
              "f:timeoutSeconds": {}
            "f:resources": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/config\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/etc/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/tmp\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/log/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"medusa\"}":
            ".": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"MEDUSA_CQL_PASSWORD\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:secretKeyRef": {}
              "k:{\"name\":\"MEDUSA_CQL_USERNAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:secretKeyRef": {}
              "k:{\"name\":\"MEDUSA_MODE\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MEDUSA_TMP_DIR\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:lifecycle":
              ".": {}
              "f:preStop":
                ".": {}
                "f:exec":
                  ".": {}
                  "f:command": {}
            "f:name": {}
            "f:ports":
              ".": {}
              "k:{\"containerPort\":50051,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/etc/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/etc/medusa\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/tmp\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"server-system-logger\"}":
            ".": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"CLUSTER_NAME\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"DATACENTER_NAME\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"NAMESPACE\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"NODE_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"RACK_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/var/lib/vector\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/log/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
        "f:dnsPolicy": {}
        "f:enableServiceLinks": {}
        "f:hostname": {}
        "f:initContainers":
          ".": {}
          "k:{\"name\":\"medusa-restore\"}":
            ".": {}
            "f:command": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"MEDUSA_CQL_PASSWORD\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:secretKeyRef": {}
              "k:{\"name\":\"MEDUSA_CQL_USERNAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:secretKeyRef": {}
              "k:{\"name\":\"MEDUSA_MODE\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MEDUSA_TMP_DIR\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
            "f:envFrom": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/etc/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/etc/medusa\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/tmp\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"server-config-init\"}":
            ".": {}
            "f:args": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"CONFIG_FILE_DATA\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"HOST_IP\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"POD_IP\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"PRODUCT_NAME\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"PRODUCT_VERSION\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"RACK_NAME\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"USE_HOST_IP_FOR_BROADCAST\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/cassandra-base-config\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/config\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"server-config-init-base\"}":
            ".": {}
            "f:args": {}
            "f:command": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/cassandra-base-config\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"server-data-check\"}":
            ".": {}
            "f:args": {}
            "f:command": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
        "f:restartPolicy": {}
        "f:schedulerName": {}
        "f:securityContext":
          ".": {}
          "f:fsGroup": {}
          "f:runAsGroup": {}
          "f:runAsNonRoot": {}
          "f:runAsUser": {}
          "f:seccompProfile":
            ".": {}
            "f:type": {}
        "f:subdomain": {}
        "f:terminationGracePeriodSeconds": {}
        "f:volumes":
          ".": {}
          "k:{\"name\":\"etc-cassandra\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"medusa-config\"}":
            ".": {}
            "f:configMap":
              ".": {}
              "f:defaultMode": {}
              "f:name": {}
            "f:name": {}
          "k:{\"name\":\"medusa-tmp\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"server-config\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"server-config-base\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"server-data\"}":
            ".": {}
            "f:name": {}
            "f:persistentVolumeClaim":
              ".": {}
              "f:claimName": {}
          "k:{\"name\":\"server-logs\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"tmp\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"vector-lib\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
    manager: kube-controller-manager
    operation: Update
    time: "2026-12-31T21:04:18Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        "f:conditions":
          "k:{\"type\":\"ContainersReady\"}":
            ".": {}
            "f:lastProbeTime": {}
            "f:lastTransitionTime": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Initialized\"}":
            ".": {}
            "f:lastProbeTime": {}
            "f:lastTransitionTime": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"PodReadyToStartContainers\"}":
            ".": {}
            "f:lastProbeTime": {}
            "f:lastTransitionTime": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Ready\"}":
            ".": {}
            "f:lastProbeTime": {}
            "f:lastTransitionTime": {}
            "f:status": {}
            "f:type": {}
        "f:containerStatuses": {}
        "f:hostIP": {}
        "f:hostIPs": {}
        "f:initContainerStatuses": {}
        "f:phase": {}
        "f:podIP": {}
        "f:podIPs":
          ".": {}
          "k:{\"ip\":\"127.57.174.2\"}":
            ".": {}
            "f:ip": {}
        "f:startTime": {}
    manager: unknown
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:20Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/launched-at-restart": {}
        "f:labels":
          "f:cassandra.datastax.com/node-state": {}
          "f:cassandra.datastax.com/seed-node": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:26Z"
  name: demo-dc1-a-sts-0
  namespace: test-0
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: demo-dc1-a-sts
    uid: b12cd7b5-fce8-4526-b5cf-07d1b46e1e9a
  resourceVersion: "481"
  uid: 3e925f21-e0c0-45ce-aafc-902bebcc08fe
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchExpressions:
          - key: cassandra.datastax.com/cluster
            operator: Exists
          - key: cassandra.datastax.com/datacenter
            operator: Exists
          - key: cassandra.datastax.com/rack
            operator: Exists
        topologyKey: kubernetes.io/hostname
  containers:
  - env:
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: NODE_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: spec.nodeName
    - name: DS_LICENSE
      value: accept
    - name: USE_MGMT_API
      value: "true"
    - name: MGMT_API_NO_KEEP_ALIVE
      value: "true"
    - name: MGMT_API_EXPLICIT_START
      value: "true"
    - name: MGMT_API_LISTEN_TCP_PORT
      value: "8080"
    - name: MGMT_API_DISABLE_MCAC
      value: "true"
    image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imagePullPolicy: IfNotPresent
    lifecycle:
      preStop:
        exec:
          command:
          - curl
          - -X
          - POST
          - -s
          - -m
          - "0"
          - -o
          - /dev/null
          - --show-error
          - --fail
          - http://localhost:8080/api/v0/ops/node/drain
    livenessProbe:
      failureThreshold: 3
      httpGet:
        path: /api/v0/probes/liveness
        port: 8080
        scheme: HTTP
      initialDelaySeconds: 15
      periodSeconds: 15
      successThreshold: 1
      timeoutSeconds: 10
    name: cassandra
    ports:
    - containerPort: 9042
      name: native
      protocol: TCP
    - containerPort: 9142
      name: tls-native
      protocol: TCP
    - containerPort: 7000
      name: internode
      protocol: TCP
    - containerPort: 7001
      name: tls-internode
      protocol: TCP
    - containerPort: 7199
      name: jmx
      protocol: TCP
    - containerPort: 8080
      name: mgmt-api-http
      protocol: TCP
    - containerPort: 9103
      name: prometheus
      protocol: TCP
    - containerPort: 9000
      name: metrics
      protocol: TCP
    readinessProbe:
      failureThreshold: 2
      httpGet:
        path: /api/v0/probes/readiness
        port: 8080
        scheme: HTTP
      periodSeconds: 10
      successThreshold: 1
      timeoutSeconds: 10
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /tmp
      name: tmp
    - mountPath: /etc/cassandra
      name: etc-cassandra
    - mountPath: /var/log/cassandra
      name: server-logs
    - mountPath: /var/lib/cassandra
      name: server-data
    - mountPath: /config
      name: server-config
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-sxwjs
      readOnly: true
  - env:
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: NODE_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: spec.nodeName
    - name: CLUSTER_NAME
      value: demo
    - name: DATACENTER_NAME
      value: dc1
    - name: RACK_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.labels['cassandra.datastax.com/rack']
    - name: NAMESPACE
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.namespace
    image: docker.io/k8ssandra/system-logger:v1.32.0
    imagePullPolicy: IfNotPresent
    name: server-system-logger
    resources:
      limits:
        memory: 128M
      requests:
        cpu: 100m
        memory: 64M
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/log/cassandra
      name: server-logs
    - mountPath: /var/lib/vector
      name: vector-lib
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-sxwjs
      readOnly: true
  - env:
    - name: MEDUSA_MODE
      value: GRPC
    - name: MEDUSA_TMP_DIR
      value: /var/lib/cassandra
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: MEDUSA_CQL_USERNAME
      valueFrom:
        secretKeyRef:
          key: username
          name: demo-medusa
    - name: MEDUSA_CQL_PASSWORD
      valueFrom:
        secretKeyRef:
          key: password
          name: demo-medusa
    image: docker.io/k8ssandra/medusa:0.31.0
    imagePullPolicy: IfNotPresent
    lifecycle:
      preStop:
        exec:
          command:
          - /bin/sh
          - -c
          - "for process in /proc/[0-9]*; do\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \"$process/cmdline\"; then kill \"${process#/proc/}\" || true; fi\ndone"
    name: medusa
    ports:
    - containerPort: 50051
      name: grpc
      protocol: TCP
    resources:
      limits:
        memory: 8Gi
      requests:
        cpu: 100m
        memory: 100Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /etc/cassandra
      name: server-config
    - mountPath: /var/lib/cassandra
      name: server-data
    - mountPath: /etc/medusa
      name: medusa-config
    - mountPath: /tmp
      name: medusa-tmp
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-sxwjs
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  hostname: demo-dc1-a-sts-0
  initContainers:
  - args:
    - -c
    - cp -rf /etc/cassandra/* /cassandra-base-config/
    command:
    - /bin/sh
    image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imagePullPolicy: IfNotPresent
    name: server-config-init-base
    resources:
      limits:
        cpu: "1"
        memory: 384M
      requests:
        cpu: "1"
        memory: 256M
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /cassandra-base-config
      name: server-config-base
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-sxwjs
      readOnly: true
  - args:
    - config
    - build
    env:
    - name: POD_IP
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: status.podIP
    - name: HOST_IP
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: status.hostIP
    - name: USE_HOST_IP_FOR_BROADCAST
      value: "false"
    - name: RACK_NAME
      value: a
    - name: PRODUCT_VERSION
      value: "5.0.4"
    - name: PRODUCT_NAME
      value: cassandra
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: CONFIG_FILE_DATA
      value: "{\"cassandra-yaml\":{},\"cluster-info\":{\"name\":\"demo\",\"seeds\":\"demo-seed-service,demo-dc1-additional-seed-service\"},\"datacenter-info\":{\"graph-enabled\":0,\"name\":\"dc1\",\"solr-enabled\":0,\"spark-enabled\":0}}"
    image: docker.io/k8ssandra/k8ssandra-client:v0.8.12
    imagePullPolicy: IfNotPresent
    name: server-config-init
    resources:
      limits:
        cpu: "1"
        memory: 384M
      requests:
        cpu: "1"
        memory: 256M
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /config
      name: server-config
    - mountPath: /cassandra-base-config
      name: server-config-base
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-sxwjs
      readOnly: true
  - command:
    - /bin/sh
    - -c
    - "# shellcheck shell=sh\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\n# The operator reads \"Damaged backup:\" and \"Volume in use:\" in the log. A retry would not help, so they are no failure.\n\n# Medusa leaves each download that fails, and then has no room for the next.\nrm -rf \"${MEDUSA_TMP_DIR:-/tmp}\"/medusa-restore-*\n[ -n \"$BACKUP_NAME\" ] || exit 0\n\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\nmark=/var/lib/cassandra/.clone-mark\nif [ -n \"$CLONE_MARK\" ] && ! grep -qsxF \"$CLONE_MARK\" \"$mark\"; then\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\n  echo \"$CLONE_MARK\" >\"$mark\" || exit\nfi\n\nif [ -n \"$CHECKING_POD\" ] && [ \"$CHECKING_POD\" = \"$POD_NAME\" ]; then\n  if ! report=$(medusa verify --backup-name=\"$BACKUP_NAME\" --enable-md5-checks); then\n    printf '%s\\n' \"$report\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\n    exit\n  fi\nfi\n\n/home/cassandra/docker-entrypoint.sh || exit\n[ -n \"$CHECKING_POD\" ] || exit 0\n\n# The check above takes the store's word for what its objects hold.\ncrc32='import functools, sys, zlib\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\"\"), 0))'\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\n  data=${digest%Digest.crc32}Data.db\n  sum=$(python3 -c \"$crc32\" <\"$data\") || exit\n  if [ \"$sum\" != \"$(cat \"$digest\")\" ]; then\n    echo \"Damaged backup: $data does not match its checksum\"\n    break\n  fi\ndone\n"
    env:
    - name: MEDUSA_MODE
      value: RESTORE
    - name: MEDUSA_TMP_DIR
      value: /var/lib/cassandra
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: MEDUSA_CQL_USERNAME
      valueFrom:
        secretKeyRef:
          key: username
          name: demo-medusa
    - name: MEDUSA_CQL_PASSWORD
      valueFrom:
        secretKeyRef:
          key: password
          name: demo-medusa
    envFrom:
    - configMapRef:
        name: demo-dc1-restore
        optional: true
    image: docker.io/k8ssandra/medusa:0.31.0
    imagePullPolicy: IfNotPresent
    name: medusa-restore
    resources:
      limits:
        memory: 8Gi
      requests:
        cpu: 100m
        memory: 100Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /etc/cassandra
      name: server-config
    - mountPath: /var/lib/cassandra
      name: server-data
    - mountPath: /etc/medusa
      name: medusa-config
    - mountPath: /tmp
      name: medusa-tmp
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-sxwjs
      readOnly: true
  - args:
    - /dev/termination-log
    - /var/lib/cassandra
    command:
    - /bin/sh
    - -c
    - "# shellcheck shell=sh\n# Writes \"data\" or \"empty\" to the file $0, or nothing if a volume cannot be read.\nreport=empty\nfor volume; do\n  for file in \"$volume\"/*/*/*-Data.db \"$volume\"/*/*/*/*-Data.db \"$volume\"/*/*/*/*/*-Data.db; do\n    if [ -e \"$file\" ]; then printf data >\"$0\"; exit 0; fi\n  done\n  for directory in \"$volume\" \"$volume\"/*; do\n    if [ -d \"$directory\" ] && [ ! -r \"$directory\" ] && [ \"${directory##*/}\" != lost+found ]; then report=; fi\n  done\ndone\nprintf %s \"$report\" >\"$0\"\nexit 0\n"
    image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imagePullPolicy: IfNotPresent
    name: server-data-check
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/lib/cassandra
      name: server-data
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-sxwjs
      readOnly: true
  nodeName: worker-577dcfb5-1
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
    fsGroup: 999
    runAsGroup: 999
    runAsNonRoot: true
    runAsUser: 999
    seccompProfile:
      type: RuntimeDefault
  serviceAccount: default
  serviceAccountName: default
  subdomain: demo-dc1-all-pods-service
  terminationGracePeriodSeconds: 120
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: server-data
    persistentVolumeClaim:
      claimName: server-data-demo-dc1-a-sts-0
  - emptyDir: {}
    name: server-config
  - emptyDir: {}
    name: server-logs
  - emptyDir: {}
    name: tmp
  - emptyDir: {}
    name: etc-cassandra
  - emptyDir: {}
    name: server-config-base
  - emptyDir: {}
    name: vector-lib
  - configMap:
      defaultMode: 420
      name: demo-dc1-medusa
    name: medusa-config
  - emptyDir: {}
    name: medusa-tmp
  - name: kube-api-access-sxwjs
    projected:
      defaultMode: 420
      sources:
      - serviceAccountToken:
          expirationSeconds: 3607
          path: token
      - configMap:
          items:
          - key: ca.crt
            path: ca.crt
          name: kube-root-ca.crt
      - downwardAPI:
          items:
          - fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
            path: namespace
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:18Z"
    status: "True"
    type: PodReadyToStartContainers
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:18Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:20Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:20Z"
    status: "True"
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:18Z"
    status: "True"
    type: PodScheduled
  containerStatuses:
  - image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imageID: ""
    lastState: {}
    name: cassandra
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-31T21:04:18Z"
  - image: docker.io/k8ssandra/system-logger:v1.32.0
    imageID: ""
    lastState: {}
    name: server-system-logger
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-31T21:04:18Z"
  - image: docker.io/k8ssandra/medusa:0.31.0
    imageID: ""
    lastState: {}
    name: medusa
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-31T21:04:18Z"
  hostIP: "127.255.0.1"
  hostIPs:
  - ip: "127.255.0.1"
  initContainerStatuses:
  - image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imageID: ""
    lastState: {}
    name: server-config-init-base
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-31T21:04:18Z"
        reason: Completed
        startedAt: "2026-12-31T21:04:18Z"
  - image: docker.io/k8ssandra/k8ssandra-client:v0.8.12
    imageID: ""
    lastState: {}
    name: server-config-init
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-31T21:04:18Z"
        reason: Completed
        startedAt: "2026-12-31T21:04:18Z"
  - image: docker.io/k8ssandra/medusa:0.31.0
    imageID: ""
    lastState: {}
    name: medusa-restore
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-31T21:04:18Z"
        reason: Completed
        startedAt: "2026-12-31T21:04:18Z"
  - image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imageID: ""
    lastState: {}
    name: server-data-check
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-31T21:04:18Z"
        message: empty
        reason: Completed
        startedAt: "2026-12-31T21:04:18Z"
  phase: Running
  podIP: "127.57.174.2"
  podIPs:
  - ip: "127.57.174.2"
  qosClass: Burstable
  startTime: "2026-12-31T21:04:18Z"
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    cassandra.datastax.com/cleanup-job: 2180bf5a-ec58-4de9-a1a4-cdfe2f4304e6
    cassandra.datastax.com/inputs-digest: 46c3fce4389b2a602d92bd3f
    cassandra.datastax.com/launched-at-restart: "0"
    cassandra.datastax.com/managed-annotations: ""
    cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/node-state,cassandra.datastax.com/rack
    cassandra.datastax.com/rendering-digest: 027cbf06cbd06e5c5b770ecc
    cassandra.datastax.com/server-version: cassandra/5.0.4
  creationTimestamp: "2026-12-31T21:04:18Z"
  generateName: demo-dc1-b-sts-
  generation: 1
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    apps.kubernetes.io/pod-index: "0"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/node-state: Started
    cassandra.datastax.com/rack: b
    cassandra.datastax.com/seed-node: "true"
    controller-revision-hash: demo-dc1-b-sts-75f6fb5877
    statefulset.kubernetes.io/pod-name: demo-dc1-b-sts-0
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/inputs-digest": {}
          "f:cassandra.datastax.com/managed-annotations": {}
          "f:cassandra.datastax.com/managed-labels": {}
          "f:cassandra.datastax.com/rendering-digest": {}
          "f:cassandra.datastax.com/server-version": {}
        "f:generateName": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:apps.kubernetes.io/pod-index": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/rack": {}
          "f:controller-revision-hash": {}
          "f:statefulset.kubernetes.io/pod-name": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"4b7c60be-daa0-4c4d-acd9-58cd58561393\"}": {}
      "f:spec":
        "f:affinity":
          ".": {}
          "f:podAntiAffinity":
            ".": {}
            "f:requiredDuringSchedulingIgnoredDuringExecution": {}
        "f:containers":
          "k:{\"name\":\"cassandra\"}":
            ".": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"DS_LICENSE\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MGMT_API_DISABLE_MCAC\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MGMT_API_EXPLICIT_START\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MGMT_API_LISTEN_TCP_PORT\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MGMT_API_NO_KEEP_ALIVE\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"NODE_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"USE_MGMT_API\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:lifecycle":
              ".": {}
              "f:preStop":
                ".": {}
                "f:exec":
                  ".": {}
                  "f:command": {}
            "f:livenessProbe":
              ".": {}
              "f:failureThreshold": {}
              "f:httpGet":
                ".": {}
                "f:path": {}
                "f:port": {}
                "f:scheme": {}
              "f:initialDelaySeconds": {}
              "f:periodSeconds": {}
              "f:successThreshold": {}
              "f:timeoutSeconds": {}
            "f:name": {}
            "f:ports":
              ".": {}
              "k:{\"containerPort\":7000,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":7001,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":7199,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":8080,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":9000,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":9042,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":9103,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":9142,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
            "f:readinessProbe":
              ".": {}
              "f:failureThreshold": {}
              "f:httpGet":
                ".": {}
                "f:path": {}
                "f:port": {}
                "f:scheme": {}
              "f:periodSeconds": {}
              "f:successThreshold": {}
              "f:timeoutSeconds": {}
            "f:resources": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/config\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/etc/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/tmp\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/log/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"medusa\"}":
            ".": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"MEDUSA_CQL_PASSWORD\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:secretKeyRef": {}
              "k:{\"name\":\"MEDUSA_CQL_USERNAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:secretKeyRef": {}
              "k:{\"name\":\"MEDUSA_MODE\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MEDUSA_TMP_DIR\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:lifecycle":
              ".": {}
              "f:preStop":
                ".": {}
                "f:exec":
                  ".": {}
                  "f:command": {}
            "f:name": {}
            "f:ports":
              ".": {}
              "k:{\"containerPort\":50051,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/etc/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/etc/medusa\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/tmp\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"server-system-logger\"}":
            ".": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"CLUSTER_NAME\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"DATACENTER_NAME\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"NAMESPACE\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"NODE_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"RACK_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/var/lib/vector\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/log/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
        "f:dnsPolicy": {}
        "f:enableServiceLinks": {}
        "f:hostname": {}
        "f:initContainers":
          ".": {}
          "k:{\"name\":\"medusa-restore\"}":
            ".": {}
            "f:command": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"MEDUSA_CQL_PASSWORD\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:secretKeyRef": {}
              "k:{\"name\":\"MEDUSA_CQL_USERNAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:secretKeyRef": {}
              "k:{\"name\":\"MEDUSA_MODE\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MEDUSA_TMP_DIR\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
            "f:envFrom": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/etc/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/etc/medusa\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/tmp\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"server-config-init\"}":
            ".": {}
            "f:args": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"CONFIG_FILE_DATA\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"HOST_IP\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"POD_IP\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"PRODUCT_NAME\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"PRODUCT_VERSION\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"RACK_NAME\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"USE_HOST_IP_FOR_BROADCAST\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/cassandra-base-config\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/config\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"server-config-init-base\"}":
            ".": {}
            "f:args": {}
            "f:command": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/cassandra-base-config\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"server-data-check\"}":
            ".": {}
            "f:args": {}
            "f:command": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
        "f:restartPolicy": {}
        "f:schedulerName": {}
        "f:securityContext":
          ".": {}
          "f:fsGroup": {}
          "f:runAsGroup": {}
          "f:runAsNonRoot": {}
          "f:runAsUser": {}
          "f:seccompProfile":
            ".": {}
            "f:type": {}
        "f:subdomain": {}
        "f:terminationGracePeriodSeconds": {}
        "f:volumes":
          ".": {}
          "k:{\"name\":\"etc-cassandra\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"medusa-config\"}":
            ".": {}
            "f:configMap":
              ".": {}
              "f:defaultMode": {}
              "f:name": {}
            "f:name": {}
          "k:{\"name\":\"medusa-tmp\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"server-config\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"server-config-base\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"server-data\"}":
            ".": {}
            "f:name": {}
            "f:persistentVolumeClaim":
              ".": {}
              "f:claimName": {}
          "k:{\"name\":\"server-logs\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"tmp\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"vector-lib\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
    manager: kube-controller-manager
    operation: Update
    time: "2026-12-31T21:04:18Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        "f:conditions":
          "k:{\"type\":\"ContainersReady\"}":
            ".": {}
            "f:lastProbeTime": {}
            "f:lastTransitionTime": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Initialized\"}":
            ".": {}
            "f:lastProbeTime": {}
            "f:lastTransitionTime": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"PodReadyToStartContainers\"}":
            ".": {}
            "f:lastProbeTime": {}
            "f:lastTransitionTime": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Ready\"}":
            ".": {}
            "f:lastProbeTime": {}
            "f:lastTransitionTime": {}
            "f:status": {}
            "f:type": {}
        "f:containerStatuses": {}
        "f:hostIP": {}
        "f:hostIPs": {}
        "f:initContainerStatuses": {}
        "f:phase": {}
        "f:podIP": {}
        "f:podIPs":
          ".": {}
          "k:{\"ip\":\"127.57.174.4\"}":
            ".": {}
            "f:ip": {}
        "f:startTime": {}
    manager: unknown
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:20Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/cleanup-job": {}
          "f:cassandra.datastax.com/launched-at-restart": {}
        "f:labels":
          "f:cassandra.datastax.com/node-state": {}
          "f:cassandra.datastax.com/seed-node": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:26Z"
  name: demo-dc1-b-sts-0
  namespace: test-0
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: demo-dc1-b-sts
    uid: 4b7c60be-daa0-4c4d-acd9-58cd58561393
  resourceVersion: "479"
  uid: 5d0bbbb4-fb1d-47ff-a39e-e3f81dede4a8
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchExpressions:
          - key: cassandra.datastax.com/cluster
            operator: Exists
          - key: cassandra.datastax.com/datacenter
            operator: Exists
          - key: cassandra.datastax.com/rack
            operator: Exists
        topologyKey: kubernetes.io/hostname
  containers:
  - env:
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: NODE_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: spec.nodeName
    - name: DS_LICENSE
      value: accept
    - name: USE_MGMT_API
      value: "true"
    - name: MGMT_API_NO_KEEP_ALIVE
      value: "true"
    - name: MGMT_API_EXPLICIT_START
      value: "true"
    - name: MGMT_API_LISTEN_TCP_PORT
      value: "8080"
    - name: MGMT_API_DISABLE_MCAC
      value: "true"
    image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imagePullPolicy: IfNotPresent
    lifecycle:
      preStop:
        exec:
          command:
          - curl
          - -X
          - POST
          - -s
          - -m
          - "0"
          - -o
          - /dev/null
          - --show-error
          - --fail
          - http://localhost:8080/api/v0/ops/node/drain
    livenessProbe:
      failureThreshold: 3
      httpGet:
        path: /api/v0/probes/liveness
        port: 8080
        scheme: HTTP
      initialDelaySeconds: 15
      periodSeconds: 15
      successThreshold: 1
      timeoutSeconds: 10
    name: cassandra
    ports:
    - containerPort: 9042
      name: native
      protocol: TCP
    - containerPort: 9142
      name: tls-native
      protocol: TCP
    - containerPort: 7000
      name: internode
      protocol: TCP
    - containerPort: 7001
      name: tls-internode
      protocol: TCP
    - containerPort: 7199
      name: jmx
      protocol: TCP
    - containerPort: 8080
      name: mgmt-api-http
      protocol: TCP
    - containerPort: 9103
      name: prometheus
      protocol: TCP
    - containerPort: 9000
      name: metrics
      protocol: TCP
    readinessProbe:
      failureThreshold: 2
      httpGet:
        path: /api/v0/probes/readiness
        port: 8080
        scheme: HTTP
      periodSeconds: 10
      successThreshold: 1
      timeoutSeconds: 10
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /tmp
      name: tmp
    - mountPath: /etc/cassandra
      name: etc-cassandra
    - mountPath: /var/log/cassandra
      name: server-logs
    - mountPath: /var/lib/cassandra
      name: server-data
    - mountPath: /config
      name: server-config
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-zzssn
      readOnly: true
  - env:
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: NODE_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: spec.nodeName
    - name: CLUSTER_NAME
      value: demo
    - name: DATACENTER_NAME
      value: dc1
    - name: RACK_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.labels['cassandra.datastax.com/rack']
    - name: NAMESPACE
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.namespace
    image: docker.io/k8ssandra/system-logger:v1.32.0
    imagePullPolicy: IfNotPresent
    name: server-system-logger
    resources:
      limits:
        memory: 128M
      requests:
        cpu: 100m
        memory: 64M
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/log/cassandra
      name: server-logs
    - mountPath: /var/lib/vector
      name: vector-lib
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-zzssn
      readOnly: true
  - env:
    - name: MEDUSA_MODE
      value: GRPC
    - name: MEDUSA_TMP_DIR
      value: /var/lib/cassandra
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: MEDUSA_CQL_USERNAME
      valueFrom:
        secretKeyRef:
          key: username
          name: demo-medusa
    - name: MEDUSA_CQL_PASSWORD
      valueFrom:
        secretKeyRef:
          key: password
          name: demo-medusa
    image: docker.io/k8ssandra/medusa:0.31.0
    imagePullPolicy: IfNotPresent
    lifecycle:
      preStop:
        exec:
          command:
          - /bin/sh
          - -c
          - "for process in /proc/[0-9]*; do\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \"$process/cmdline\"; then kill \"${process#/proc/}\" || true; fi\ndone"
    name: medusa
    ports:
    - containerPort: 50051
      name: grpc
      protocol: TCP
    resources:
      limits:
        memory: 8Gi
      requests:
        cpu: 100m
        memory: 100Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /etc/cassandra
      name: server-config
    - mountPath: /var/lib/cassandra
      name: server-data
    - mountPath: /etc/medusa
      name: medusa-config
    - mountPath: /tmp
      name: medusa-tmp
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-zzssn
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  hostname: demo-dc1-b-sts-0
  initContainers:
  - args:
    - -c
    - cp -rf /etc/cassandra/* /cassandra-base-config/
    command:
    - /bin/sh
    image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imagePullPolicy: IfNotPresent
    name: server-config-init-base
    resources:
      limits:
        cpu: "1"
        memory: 384M
      requests:
        cpu: "1"
        memory: 256M
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /cassandra-base-config
      name: server-config-base
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-zzssn
      readOnly: true
  - args:
    - config
    - build
    env:
    - name: POD_IP
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: status.podIP
    - name: HOST_IP
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: status.hostIP
    - name: USE_HOST_IP_FOR_BROADCAST
      value: "false"
    - name: RACK_NAME
      value: b
    - name: PRODUCT_VERSION
      value: "5.0.4"
    - name: PRODUCT_NAME
      value: cassandra
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: CONFIG_FILE_DATA
      value: "{\"cassandra-yaml\":{},\"cluster-info\":{\"name\":\"demo\",\"seeds\":\"demo-seed-service,demo-dc1-additional-seed-service\"},\"datacenter-info\":{\"graph-enabled\":0,\"name\":\"dc1\",\"solr-enabled\":0,\"spark-enabled\":0}}"
    image: docker.io/k8ssandra/k8ssandra-client:v0.8.12
    imagePullPolicy: IfNotPresent
    name: server-config-init
    resources:
      limits:
        cpu: "1"
        memory: 384M
      requests:
        cpu: "1"
        memory: 256M
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /config
      name: server-config
    - mountPath: /cassandra-base-config
      name: server-config-base
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-zzssn
      readOnly: true
  - command:
    - /bin/sh
    - -c
    - "# shellcheck shell=sh\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\n# The operator reads \"Damaged backup:\" and \"Volume in use:\" in the log. A retry would not help, so they are no failure.\n\n# Medusa leaves each download that fails, and then has no room for the next.\nrm -rf \"${MEDUSA_TMP_DIR:-/tmp}\"/medusa-restore-*\n[ -n \"$BACKUP_NAME\" ] || exit 0\n\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\nmark=/var/lib/cassandra/.clone-mark\nif [ -n \"$CLONE_MARK\" ] && ! grep -qsxF \"$CLONE_MARK\" \"$mark\"; then\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\n  echo \"$CLONE_MARK\" >\"$mark\" || exit\nfi\n\nif [ -n \"$CHECKING_POD\" ] && [ \"$CHECKING_POD\" = \"$POD_NAME\" ]; then\n  if ! report=$(medusa verify --backup-name=\"$BACKUP_NAME\" --enable-md5-checks); then\n    printf '%s\\n' \"$report\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\n    exit\n  fi\nfi\n\n/home/cassandra/docker-entrypoint.sh || exit\n[ -n \"$CHECKING_POD\" ] || exit 0\n\n# The check above takes the store's word for what its objects hold.\ncrc32='import functools, sys, zlib\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\"\"), 0))'\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\n  data=${digest%Digest.crc32}Data.db\n  sum=$(python3 -c \"$crc32\" <\"$data\") || exit\n  if [ \"$sum\" != \"$(cat \"$digest\")\" ]; then\n    echo \"Damaged backup: $data does not match its checksum\"\n    break\n  fi\ndone\n"
    env:
    - name: MEDUSA_MODE
      value: RESTORE
    - name: MEDUSA_TMP_DIR
      value: /var/lib/cassandra
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: MEDUSA_CQL_USERNAME
      valueFrom:
        secretKeyRef:
          key: username
          name: demo-medusa
    - name: MEDUSA_CQL_PASSWORD
      valueFrom:
        secretKeyRef:
          key: password
          name: demo-medusa
    envFrom:
    - configMapRef:
        name: demo-dc1-restore
        optional: true
    image: docker.io/k8ssandra/medusa:0.31.0
    imagePullPolicy: IfNotPresent
    name: medusa-restore
    resources:
      limits:
        memory: 8Gi
      requests:
        cpu: 100m
        memory: 100Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /etc/cassandra
      name: server-config
    - mountPath: /var/lib/cassandra
      name: server-data
    - mountPath: /etc/medusa
      name: medusa-config
    - mountPath: /tmp
      name: medusa-tmp
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-zzssn
      readOnly: true
  - args:
    - /dev/termination-log
    - /var/lib/cassandra
    command:
    - /bin/sh
    - -c
    - "# shellcheck shell=sh\n# Writes \"data\" or \"empty\" to the file $0, or nothing if a volume cannot be read.\nreport=empty\nfor volume; do\n  for file in \"$volume\"/*/*/*-Data.db \"$volume\"/*/*/*/*-Data.db \"$volume\"/*/*/*/*/*-Data.db; do\n    if [ -e \"$file\" ]; then printf data >\"$0\"; exit 0; fi\n  done\n  for directory in \"$volume\" \"$volume\"/*; do\n    if [ -d \"$directory\" ] && [ ! -r \"$directory\" ] && [ \"${directory##*/}\" != lost+found ]; then report=; fi\n  done\ndone\nprintf %s \"$report\" >\"$0\"\nexit 0\n"
    image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imagePullPolicy: IfNotPresent
    name: server-data-check
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/lib/cassandra
      name: server-data
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-zzssn
      readOnly: true
  nodeName: worker-577dcfb5-2
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
    fsGroup: 999
    runAsGroup: 999
    runAsNonRoot: true
    runAsUser: 999
    seccompProfile:
      type: RuntimeDefault
  serviceAccount: default
  serviceAccountName: default
  subdomain: demo-dc1-all-pods-service
  terminationGracePeriodSeconds: 120
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: server-data
    persistentVolumeClaim:
      claimName: server-data-demo-dc1-b-sts-0
  - emptyDir: {}
    name: server-config
  - emptyDir: {}
    name: server-logs
  - emptyDir: {}
    name: tmp
  - emptyDir: {}
    name: etc-cassandra
  - emptyDir: {}
    name: server-config-base
  - emptyDir: {}
    name: vector-lib
  - configMap:
      defaultMode: 420
      name: demo-dc1-medusa
    name: medusa-config
  - emptyDir: {}
    name: medusa-tmp
  - name: kube-api-access-zzssn
    projected:
      defaultMode: 420
      sources:
      - serviceAccountToken:
          expirationSeconds: 3607
          path: token
      - configMap:
          items:
          - key: ca.crt
            path: ca.crt
          name: kube-root-ca.crt
      - downwardAPI:
          items:
          - fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
            path: namespace
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:18Z"
    status: "True"
    type: PodReadyToStartContainers
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:18Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:20Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:20Z"
    status: "True"
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:18Z"
    status: "True"
    type: PodScheduled
  containerStatuses:
  - image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imageID: ""
    lastState: {}
    name: cassandra
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-31T21:04:18Z"
  - image: docker.io/k8ssandra/system-logger:v1.32.0
    imageID: ""
    lastState: {}
    name: server-system-logger
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-31T21:04:18Z"
  - image: docker.io/k8ssandra/medusa:0.31.0
    imageID: ""
    lastState: {}
    name: medusa
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-31T21:04:18Z"
  hostIP: "127.255.0.2"
  hostIPs:
  - ip: "127.255.0.2"
  initContainerStatuses:
  - image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imageID: ""
    lastState: {}
    name: server-config-init-base
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-31T21:04:18Z"
        reason: Completed
        startedAt: "2026-12-31T21:04:18Z"
  - image: docker.io/k8ssandra/k8ssandra-client:v0.8.12
    imageID: ""
    lastState: {}
    name: server-config-init
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-31T21:04:18Z"
        reason: Completed
        startedAt: "2026-12-31T21:04:18Z"
  - image: docker.io/k8ssandra/medusa:0.31.0
    imageID: ""
    lastState: {}
    name: medusa-restore
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-31T21:04:18Z"
        reason: Completed
        startedAt: "2026-12-31T21:04:18Z"
  - image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imageID: ""
    lastState: {}
    name: server-data-check
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-31T21:04:18Z"
        message: empty
        reason: Completed
        startedAt: "2026-12-31T21:04:18Z"
  phase: Running
  podIP: "127.57.174.4"
  podIPs:
  - ip: "127.57.174.4"
  qosClass: Burstable
  startTime: "2026-12-31T21:04:18Z"
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    cassandra.datastax.com/inputs-digest: 46c3fce4389b2a602d92bd3f
    cassandra.datastax.com/launched-at-restart: "0"
    cassandra.datastax.com/managed-annotations: ""
    cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/node-state,cassandra.datastax.com/rack
    cassandra.datastax.com/rendering-digest: 21c418facdca6f346e466f41
    cassandra.datastax.com/server-version: cassandra/5.0.4
    cassandra.datastax.com/stream-reset: "on"
  creationTimestamp: "2026-12-31T21:04:20Z"
  generateName: demo-dc1-c-sts-
  generation: 1
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    apps.kubernetes.io/pod-index: "0"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/node-state: Started
    cassandra.datastax.com/rack: c
    cassandra.datastax.com/seed-node: "true"
    controller-revision-hash: demo-dc1-c-sts-74cd54fb97
    statefulset.kubernetes.io/pod-name: demo-dc1-c-sts-0
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/inputs-digest": {}
          "f:cassandra.datastax.com/managed-annotations": {}
          "f:cassandra.datastax.com/managed-labels": {}
          "f:cassandra.datastax.com/rendering-digest": {}
          "f:cassandra.datastax.com/server-version": {}
        "f:generateName": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:apps.kubernetes.io/pod-index": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/rack": {}
          "f:controller-revision-hash": {}
          "f:statefulset.kubernetes.io/pod-name": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"53d2e53e-88ea-41fd-8142-5464b17e67f6\"}": {}
      "f:spec":
        "f:affinity":
          ".": {}
          "f:podAntiAffinity":
            ".": {}
            "f:requiredDuringSchedulingIgnoredDuringExecution": {}
        "f:containers":
          "k:{\"name\":\"cassandra\"}":
            ".": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"DS_LICENSE\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MGMT_API_DISABLE_MCAC\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MGMT_API_EXPLICIT_START\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MGMT_API_LISTEN_TCP_PORT\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MGMT_API_NO_KEEP_ALIVE\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"NODE_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"USE_MGMT_API\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:lifecycle":
              ".": {}
              "f:preStop":
                ".": {}
                "f:exec":
                  ".": {}
                  "f:command": {}
            "f:livenessProbe":
              ".": {}
              "f:failureThreshold": {}
              "f:httpGet":
                ".": {}
                "f:path": {}
                "f:port": {}
                "f:scheme": {}
              "f:initialDelaySeconds": {}
              "f:periodSeconds": {}
              "f:successThreshold": {}
              "f:timeoutSeconds": {}
            "f:name": {}
            "f:ports":
              ".": {}
              "k:{\"containerPort\":7000,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":7001,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":7199,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":8080,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":9000,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":9042,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":9103,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
              "k:{\"containerPort\":9142,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
            "f:readinessProbe":
              ".": {}
              "f:failureThreshold": {}
              "f:httpGet":
                ".": {}
                "f:path": {}
                "f:port": {}
                "f:scheme": {}
              "f:periodSeconds": {}
              "f:successThreshold": {}
              "f:timeoutSeconds": {}
            "f:resources": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/config\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/etc/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/tmp\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/log/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"medusa\"}":
            ".": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"MEDUSA_CQL_PASSWORD\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:secretKeyRef": {}
              "k:{\"name\":\"MEDUSA_CQL_USERNAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:secretKeyRef": {}
              "k:{\"name\":\"MEDUSA_MODE\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MEDUSA_TMP_DIR\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:lifecycle":
              ".": {}
              "f:preStop":
                ".": {}
                "f:exec":
                  ".": {}
                  "f:command": {}
            "f:name": {}
            "f:ports":
              ".": {}
              "k:{\"containerPort\":50051,\"protocol\":\"TCP\"}":
                ".": {}
                "f:containerPort": {}
                "f:name": {}
                "f:protocol": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/etc/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/etc/medusa\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/tmp\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"server-system-logger\"}":
            ".": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"CLUSTER_NAME\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"DATACENTER_NAME\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"NAMESPACE\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"NODE_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"RACK_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/var/lib/vector\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/log/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
        "f:dnsPolicy": {}
        "f:enableServiceLinks": {}
        "f:hostname": {}
        "f:initContainers":
          ".": {}
          "k:{\"name\":\"medusa-restore\"}":
            ".": {}
            "f:command": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"MEDUSA_CQL_PASSWORD\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:secretKeyRef": {}
              "k:{\"name\":\"MEDUSA_CQL_USERNAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:secretKeyRef": {}
              "k:{\"name\":\"MEDUSA_MODE\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"MEDUSA_TMP_DIR\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
            "f:envFrom": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/etc/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/etc/medusa\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/tmp\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"server-config-init\"}":
            ".": {}
            "f:args": {}
            "f:env":
              ".": {}
              "k:{\"name\":\"CONFIG_FILE_DATA\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"HOST_IP\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"POD_IP\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"POD_NAME\"}":
                ".": {}
                "f:name": {}
                "f:valueFrom":
                  ".": {}
                  "f:fieldRef": {}
              "k:{\"name\":\"PRODUCT_NAME\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"PRODUCT_VERSION\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"RACK_NAME\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
              "k:{\"name\":\"USE_HOST_IP_FOR_BROADCAST\"}":
                ".": {}
                "f:name": {}
                "f:value": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/cassandra-base-config\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
              "k:{\"mountPath\":\"/config\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"server-config-init-base\"}":
            ".": {}
            "f:args": {}
            "f:command": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources":
              ".": {}
              "f:limits":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
              "f:requests":
                ".": {}
                "f:cpu": {}
                "f:memory": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/cassandra-base-config\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
          "k:{\"name\":\"server-data-check\"}":
            ".": {}
            "f:args": {}
            "f:command": {}
            "f:image": {}
            "f:imagePullPolicy": {}
            "f:name": {}
            "f:resources": {}
            "f:securityContext":
              ".": {}
              "f:allowPrivilegeEscalation": {}
              "f:capabilities":
                ".": {}
                "f:drop": {}
              "f:readOnlyRootFilesystem": {}
            "f:terminationMessagePath": {}
            "f:terminationMessagePolicy": {}
            "f:volumeMounts":
              ".": {}
              "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                ".": {}
                "f:mountPath": {}
                "f:name": {}
        "f:restartPolicy": {}
        "f:schedulerName": {}
        "f:securityContext":
          ".": {}
          "f:fsGroup": {}
          "f:runAsGroup": {}
          "f:runAsNonRoot": {}
          "f:runAsUser": {}
          "f:seccompProfile":
            ".": {}
            "f:type": {}
        "f:subdomain": {}
        "f:terminationGracePeriodSeconds": {}
        "f:volumes":
          ".": {}
          "k:{\"name\":\"etc-cassandra\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"medusa-config\"}":
            ".": {}
            "f:configMap":
              ".": {}
              "f:defaultMode": {}
              "f:name": {}
            "f:name": {}
          "k:{\"name\":\"medusa-tmp\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"server-config\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"server-config-base\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"server-data\"}":
            ".": {}
            "f:name": {}
            "f:persistentVolumeClaim":
              ".": {}
              "f:claimName": {}
          "k:{\"name\":\"server-logs\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"tmp\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
          "k:{\"name\":\"vector-lib\"}":
            ".": {}
            "f:emptyDir": {}
            "f:name": {}
    manager: kube-controller-manager
    operation: Update
    time: "2026-12-31T21:04:20Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/launched-at-restart": {}
          "f:cassandra.datastax.com/stream-reset": {}
        "f:labels":
          "f:cassandra.datastax.com/node-state": {}
          "f:cassandra.datastax.com/seed-node": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:22Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        "f:conditions":
          "k:{\"type\":\"ContainersReady\"}":
            ".": {}
            "f:lastProbeTime": {}
            "f:lastTransitionTime": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Initialized\"}":
            ".": {}
            "f:lastProbeTime": {}
            "f:lastTransitionTime": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"PodReadyToStartContainers\"}":
            ".": {}
            "f:lastProbeTime": {}
            "f:lastTransitionTime": {}
            "f:status": {}
            "f:type": {}
          "k:{\"type\":\"Ready\"}":
            ".": {}
            "f:lastProbeTime": {}
            "f:lastTransitionTime": {}
            "f:status": {}
            "f:type": {}
        "f:containerStatuses": {}
        "f:hostIP": {}
        "f:hostIPs": {}
        "f:initContainerStatuses": {}
        "f:phase": {}
        "f:podIP": {}
        "f:podIPs":
          ".": {}
          "k:{\"ip\":\"127.57.174.5\"}":
            ".": {}
            "f:ip": {}
        "f:startTime": {}
    manager: unknown
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:22Z"
  name: demo-dc1-c-sts-0
  namespace: test-0
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: demo-dc1-c-sts
    uid: 53d2e53e-88ea-41fd-8142-5464b17e67f6
  resourceVersion: "430"
  uid: 7f336a8f-a0d8-4ce8-8905-a1af5c94121c
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchExpressions:
          - key: cassandra.datastax.com/cluster
            operator: Exists
          - key: cassandra.datastax.com/datacenter
            operator: Exists
          - key: cassandra.datastax.com/rack
            operator: Exists
        topologyKey: kubernetes.io/hostname
  containers:
  - env:
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: NODE_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: spec.nodeName
    - name: DS_LICENSE
      value: accept
    - name: USE_MGMT_API
      value: "true"
    - name: MGMT_API_NO_KEEP_ALIVE
      value: "true"
    - name: MGMT_API_EXPLICIT_START
      value: "true"
    - name: MGMT_API_LISTEN_TCP_PORT
      value: "8080"
    - name: MGMT_API_DISABLE_MCAC
      value: "true"
    image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imagePullPolicy: IfNotPresent
    lifecycle:
      preStop:
        exec:
          command:
          - curl
          - -X
          - POST
          - -s
          - -m
          - "0"
          - -o
          - /dev/null
          - --show-error
          - --fail
          - http://localhost:8080/api/v0/ops/node/drain
    livenessProbe:
      failureThreshold: 3
      httpGet:
        path: /api/v0/probes/liveness
        port: 8080
        scheme: HTTP
      initialDelaySeconds: 15
      periodSeconds: 15
      successThreshold: 1
      timeoutSeconds: 10
    name: cassandra
    ports:
    - containerPort: 9042
      name: native
      protocol: TCP
    - containerPort: 9142
      name: tls-native
      protocol: TCP
    - containerPort: 7000
      name: internode
      protocol: TCP
    - containerPort: 7001
      name: tls-internode
      protocol: TCP
    - containerPort: 7199
      name: jmx
      protocol: TCP
    - containerPort: 8080
      name: mgmt-api-http
      protocol: TCP
    - containerPort: 9103
      name: prometheus
      protocol: TCP
    - containerPort: 9000
      name: metrics
      protocol: TCP
    readinessProbe:
      failureThreshold: 2
      httpGet:
        path: /api/v0/probes/readiness
        port: 8080
        scheme: HTTP
      periodSeconds: 10
      successThreshold: 1
      timeoutSeconds: 10
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /tmp
      name: tmp
    - mountPath: /etc/cassandra
      name: etc-cassandra
    - mountPath: /var/log/cassandra
      name: server-logs
    - mountPath: /var/lib/cassandra
      name: server-data
    - mountPath: /config
      name: server-config
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-8ghgc
      readOnly: true
  - env:
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: NODE_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: spec.nodeName
    - name: CLUSTER_NAME
      value: demo
    - name: DATACENTER_NAME
      value: dc1
    - name: RACK_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.labels['cassandra.datastax.com/rack']
    - name: NAMESPACE
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.namespace
    image: docker.io/k8ssandra/system-logger:v1.32.0
    imagePullPolicy: IfNotPresent
    name: server-system-logger
    resources:
      limits:
        memory: 128M
      requests:
        cpu: 100m
        memory: 64M
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/log/cassandra
      name: server-logs
    - mountPath: /var/lib/vector
      name: vector-lib
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-8ghgc
      readOnly: true
  - env:
    - name: MEDUSA_MODE
      value: GRPC
    - name: MEDUSA_TMP_DIR
      value: /var/lib/cassandra
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: MEDUSA_CQL_USERNAME
      valueFrom:
        secretKeyRef:
          key: username
          name: demo-medusa
    - name: MEDUSA_CQL_PASSWORD
      valueFrom:
        secretKeyRef:
          key: password
          name: demo-medusa
    image: docker.io/k8ssandra/medusa:0.31.0
    imagePullPolicy: IfNotPresent
    lifecycle:
      preStop:
        exec:
          command:
          - /bin/sh
          - -c
          - "for process in /proc/[0-9]*; do\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \"$process/cmdline\"; then kill \"${process#/proc/}\" || true; fi\ndone"
    name: medusa
    ports:
    - containerPort: 50051
      name: grpc
      protocol: TCP
    resources:
      limits:
        memory: 8Gi
      requests:
        cpu: 100m
        memory: 100Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /etc/cassandra
      name: server-config
    - mountPath: /var/lib/cassandra
      name: server-data
    - mountPath: /etc/medusa
      name: medusa-config
    - mountPath: /tmp
      name: medusa-tmp
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-8ghgc
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  hostname: demo-dc1-c-sts-0
  initContainers:
  - args:
    - -c
    - cp -rf /etc/cassandra/* /cassandra-base-config/
    command:
    - /bin/sh
    image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imagePullPolicy: IfNotPresent
    name: server-config-init-base
    resources:
      limits:
        cpu: "1"
        memory: 384M
      requests:
        cpu: "1"
        memory: 256M
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /cassandra-base-config
      name: server-config-base
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-8ghgc
      readOnly: true
  - args:
    - config
    - build
    env:
    - name: POD_IP
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: status.podIP
    - name: HOST_IP
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: status.hostIP
    - name: USE_HOST_IP_FOR_BROADCAST
      value: "false"
    - name: RACK_NAME
      value: c
    - name: PRODUCT_VERSION
      value: "5.0.4"
    - name: PRODUCT_NAME
      value: cassandra
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: CONFIG_FILE_DATA
      value: "{\"cassandra-yaml\":{},\"cluster-info\":{\"name\":\"demo\",\"seeds\":\"demo-seed-service,demo-dc1-additional-seed-service\"},\"datacenter-info\":{\"graph-enabled\":0,\"name\":\"dc1\",\"solr-enabled\":0,\"spark-enabled\":0}}"
    image: docker.io/k8ssandra/k8ssandra-client:v0.8.12
    imagePullPolicy: IfNotPresent
    name: server-config-init
    resources:
      limits:
        cpu: "1"
        memory: 384M
      requests:
        cpu: "1"
        memory: 256M
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /config
      name: server-config
    - mountPath: /cassandra-base-config
      name: server-config-base
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-8ghgc
      readOnly: true
  - command:
    - /bin/sh
    - -c
    - "# shellcheck shell=sh\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\n# The operator reads \"Damaged backup:\" and \"Volume in use:\" in the log. A retry would not help, so they are no failure.\n\n# Medusa leaves each download that fails, and then has no room for the next.\nrm -rf \"${MEDUSA_TMP_DIR:-/tmp}\"/medusa-restore-*\n[ -n \"$BACKUP_NAME\" ] || exit 0\n\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\nmark=/var/lib/cassandra/.clone-mark\nif [ -n \"$CLONE_MARK\" ] && ! grep -qsxF \"$CLONE_MARK\" \"$mark\"; then\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\n  echo \"$CLONE_MARK\" >\"$mark\" || exit\nfi\n\nif [ -n \"$CHECKING_POD\" ] && [ \"$CHECKING_POD\" = \"$POD_NAME\" ]; then\n  if ! report=$(medusa verify --backup-name=\"$BACKUP_NAME\" --enable-md5-checks); then\n    printf '%s\\n' \"$report\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\n    exit\n  fi\nfi\n\n/home/cassandra/docker-entrypoint.sh || exit\n[ -n \"$CHECKING_POD\" ] || exit 0\n\n# The check above takes the store's word for what its objects hold.\ncrc32='import functools, sys, zlib\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\"\"), 0))'\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\n  data=${digest%Digest.crc32}Data.db\n  sum=$(python3 -c \"$crc32\" <\"$data\") || exit\n  if [ \"$sum\" != \"$(cat \"$digest\")\" ]; then\n    echo \"Damaged backup: $data does not match its checksum\"\n    break\n  fi\ndone\n"
    env:
    - name: MEDUSA_MODE
      value: RESTORE
    - name: MEDUSA_TMP_DIR
      value: /var/lib/cassandra
    - name: POD_NAME
      valueFrom:
        fieldRef:
          apiVersion: v1
          fieldPath: metadata.name
    - name: MEDUSA_CQL_USERNAME
      valueFrom:
        secretKeyRef:
          key: username
          name: demo-medusa
    - name: MEDUSA_CQL_PASSWORD
      valueFrom:
        secretKeyRef:
          key: password
          name: demo-medusa
    envFrom:
    - configMapRef:
        name: demo-dc1-restore
        optional: true
    image: docker.io/k8ssandra/medusa:0.31.0
    imagePullPolicy: IfNotPresent
    name: medusa-restore
    resources:
      limits:
        memory: 8Gi
      requests:
        cpu: 100m
        memory: 100Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /etc/cassandra
      name: server-config
    - mountPath: /var/lib/cassandra
      name: server-data
    - mountPath: /etc/medusa
      name: medusa-config
    - mountPath: /tmp
      name: medusa-tmp
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-8ghgc
      readOnly: true
  - args:
    - /dev/termination-log
    - /var/lib/cassandra
    command:
    - /bin/sh
    - -c
    - "# shellcheck shell=sh\n# Writes \"data\" or \"empty\" to the file $0, or nothing if a volume cannot be read.\nreport=empty\nfor volume; do\n  for file in \"$volume\"/*/*/*-Data.db \"$volume\"/*/*/*/*-Data.db \"$volume\"/*/*/*/*/*-Data.db; do\n    if [ -e \"$file\" ]; then printf data >\"$0\"; exit 0; fi\n  done\n  for directory in \"$volume\" \"$volume\"/*; do\n    if [ -d \"$directory\" ] && [ ! -r \"$directory\" ] && [ \"${directory##*/}\" != lost+found ]; then report=; fi\n  done\ndone\nprintf %s \"$report\" >\"$0\"\nexit 0\n"
    image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imagePullPolicy: IfNotPresent
    name: server-data-check
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/lib/cassandra
      name: server-data
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-8ghgc
      readOnly: true
  nodeName: worker-577dcfb5-3
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
    fsGroup: 999
    runAsGroup: 999
    runAsNonRoot: true
    runAsUser: 999
    seccompProfile:
      type: RuntimeDefault
  serviceAccount: default
  serviceAccountName: default
  subdomain: demo-dc1-all-pods-service
  terminationGracePeriodSeconds: 120
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: server-data
    persistentVolumeClaim:
      claimName: server-data-demo-dc1-c-sts-0
  - emptyDir: {}
    name: server-config
  - emptyDir: {}
    name: server-logs
  - emptyDir: {}
    name: tmp
  - emptyDir: {}
    name: etc-cassandra
  - emptyDir: {}
    name: server-config-base
  - emptyDir: {}
    name: vector-lib
  - configMap:
      defaultMode: 420
      name: demo-dc1-medusa
    name: medusa-config
  - emptyDir: {}
    name: medusa-tmp
  - name: kube-api-access-8ghgc
    projected:
      defaultMode: 420
      sources:
      - serviceAccountToken:
          expirationSeconds: 3607
          path: token
      - configMap:
          items:
          - key: ca.crt
            path: ca.crt
          name: kube-root-ca.crt
      - downwardAPI:
          items:
          - fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
            path: namespace
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:20Z"
    status: "True"
    type: PodReadyToStartContainers
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:21Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:22Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:22Z"
    status: "True"
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: "2026-12-31T21:04:20Z"
    status: "True"
    type: PodScheduled
  containerStatuses:
  - image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imageID: ""
    lastState: {}
    name: cassandra
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-31T21:04:21Z"
  - image: docker.io/k8ssandra/system-logger:v1.32.0
    imageID: ""
    lastState: {}
    name: server-system-logger
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-31T21:04:21Z"
  - image: docker.io/k8ssandra/medusa:0.31.0
    imageID: ""
    lastState: {}
    name: medusa
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-31T21:04:21Z"
  hostIP: "127.255.0.3"
  hostIPs:
  - ip: "127.255.0.3"
  initContainerStatuses:
  - image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imageID: ""
    lastState: {}
    name: server-config-init-base
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-31T21:04:21Z"
        reason: Completed
        startedAt: "2026-12-31T21:04:21Z"
  - image: docker.io/k8ssandra/k8ssandra-client:v0.8.12
    imageID: ""
    lastState: {}
    name: server-config-init
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-31T21:04:21Z"
        reason: Completed
        startedAt: "2026-12-31T21:04:21Z"
  - image: docker.io/k8ssandra/medusa:0.31.0
    imageID: ""
    lastState: {}
    name: medusa-restore
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-31T21:04:21Z"
        reason: Completed
        startedAt: "2026-12-31T21:04:21Z"
  - image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
    imageID: ""
    lastState: {}
    name: server-data-check
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-31T21:04:21Z"
        message: empty
        reason: Completed
        startedAt: "2026-12-31T21:04:21Z"
  phase: Running
  podIP: "127.57.174.5"
  podIPs:
  - ip: "127.57.174.5"
  qosClass: Burstable
  startTime: "2026-12-31T21:04:20Z"
---
apiVersion: apps/v1
data:
  spec:
    template:
      $patch: replace
      metadata:
        annotations:
          cassandra.datastax.com/inputs-digest: 46c3fce4389b2a602d92bd3f
          cassandra.datastax.com/managed-annotations: ""
          cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/node-state,cassandra.datastax.com/rack
          cassandra.datastax.com/rendering-digest: 2a0f14a394fec71b96ea9d7f
          cassandra.datastax.com/server-version: cassandra/5.0.4
        labels:
          app.kubernetes.io/created-by: cass-operator
          app.kubernetes.io/instance: cassandra-demo
          app.kubernetes.io/managed-by: cass-operator
          app.kubernetes.io/name: cassandra
          app.kubernetes.io/version: "5.0.4"
          cassandra.datastax.com/cluster: demo
          cassandra.datastax.com/datacenter: dc1
          cassandra.datastax.com/node-state: Ready-to-Start
          cassandra.datastax.com/rack: a
      spec:
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchExpressions:
                - key: cassandra.datastax.com/cluster
                  operator: Exists
                - key: cassandra.datastax.com/datacenter
                  operator: Exists
                - key: cassandra.datastax.com/rack
                  operator: Exists
              topologyKey: kubernetes.io/hostname
        containers:
        - env:
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: NODE_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: spec.nodeName
          - name: DS_LICENSE
            value: accept
          - name: USE_MGMT_API
            value: "true"
          - name: MGMT_API_NO_KEEP_ALIVE
            value: "true"
          - name: MGMT_API_EXPLICIT_START
            value: "true"
          - name: MGMT_API_LISTEN_TCP_PORT
            value: "8080"
          - name: MGMT_API_DISABLE_MCAC
            value: "true"
          image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                - curl
                - -X
                - POST
                - -s
                - -m
                - "0"
                - -o
                - /dev/null
                - --show-error
                - --fail
                - http://localhost:8080/api/v0/ops/node/drain
          livenessProbe:
            failureThreshold: 3
            httpGet:
              path: /api/v0/probes/liveness
              port: 8080
              scheme: HTTP
            initialDelaySeconds: 15
            periodSeconds: 15
            successThreshold: 1
            timeoutSeconds: 10
          name: cassandra
          ports:
          - containerPort: 9042
            name: native
            protocol: TCP
          - containerPort: 9142
            name: tls-native
            protocol: TCP
          - containerPort: 7000
            name: internode
            protocol: TCP
          - containerPort: 7001
            name: tls-internode
            protocol: TCP
          - containerPort: 7199
            name: jmx
            protocol: TCP
          - containerPort: 8080
            name: mgmt-api-http
            protocol: TCP
          - containerPort: 9103
            name: prometheus
            protocol: TCP
          - containerPort: 9000
            name: metrics
            protocol: TCP
          readinessProbe:
            failureThreshold: 2
            httpGet:
              path: /api/v0/probes/readiness
              port: 8080
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 10
          resources: {}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /tmp
            name: tmp
          - mountPath: /etc/cassandra
            name: etc-cassandra
          - mountPath: /var/log/cassandra
            name: server-logs
          - mountPath: /var/lib/cassandra
            name: server-data
          - mountPath: /config
            name: server-config
        - env:
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: NODE_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: spec.nodeName
          - name: CLUSTER_NAME
            value: demo
          - name: DATACENTER_NAME
            value: dc1
          - name: RACK_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.labels['cassandra.datastax.com/rack']
          - name: NAMESPACE
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
          image: docker.io/k8ssandra/system-logger:v1.32.0
          imagePullPolicy: IfNotPresent
          name: server-system-logger
          resources:
            limits:
              memory: 128M
            requests:
              cpu: 100m
              memory: 64M
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /var/log/cassandra
            name: server-logs
          - mountPath: /var/lib/vector
            name: vector-lib
        - env:
          - name: MEDUSA_MODE
            value: GRPC
          - name: MEDUSA_TMP_DIR
            value: /var/lib/cassandra
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: MEDUSA_CQL_USERNAME
            valueFrom:
              secretKeyRef:
                key: username
                name: demo-medusa
          - name: MEDUSA_CQL_PASSWORD
            valueFrom:
              secretKeyRef:
                key: password
                name: demo-medusa
          image: docker.io/k8ssandra/medusa:0.31.0
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                - /bin/sh
                - -c
                - "for process in /proc/[0-9]*; do\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \"$process/cmdline\"; then kill \"${process#/proc/}\" || true; fi\ndone"
          name: medusa
          ports:
          - containerPort: 50051
            name: grpc
            protocol: TCP
          resources:
            limits:
              memory: 8Gi
            requests:
              cpu: 100m
              memory: 100Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /etc/cassandra
            name: server-config
          - mountPath: /var/lib/cassandra
            name: server-data
          - mountPath: /etc/medusa
            name: medusa-config
          - mountPath: /tmp
            name: medusa-tmp
        dnsPolicy: ClusterFirst
        initContainers:
        - args:
          - -c
          - cp -rf /etc/cassandra/* /cassandra-base-config/
          command:
          - /bin/sh
          image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
          imagePullPolicy: IfNotPresent
          name: server-config-init-base
          resources:
            limits:
              cpu: "1"
              memory: 384M
            requests:
              cpu: "1"
              memory: 256M
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /cassandra-base-config
            name: server-config-base
        - args:
          - config
          - build
          env:
          - name: POD_IP
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: status.podIP
          - name: HOST_IP
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: status.hostIP
          - name: USE_HOST_IP_FOR_BROADCAST
            value: "false"
          - name: RACK_NAME
            value: a
          - name: PRODUCT_VERSION
            value: "5.0.4"
          - name: PRODUCT_NAME
            value: cassandra
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: CONFIG_FILE_DATA
            value: "{\"cassandra-yaml\":{},\"cluster-info\":{\"name\":\"demo\",\"seeds\":\"demo-seed-service,demo-dc1-additional-seed-service\"},\"datacenter-info\":{\"graph-enabled\":0,\"name\":\"dc1\",\"solr-enabled\":0,\"spark-enabled\":0}}"
          image: docker.io/k8ssandra/k8ssandra-client:v0.8.12
          imagePullPolicy: IfNotPresent
          name: server-config-init
          resources:
            limits:
              cpu: "1"
              memory: 384M
            requests:
              cpu: "1"
              memory: 256M
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /config
            name: server-config
          - mountPath: /cassandra-base-config
            name: server-config-base
        - command:
          - /bin/sh
          - -c
          - "# shellcheck shell=sh\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\n# The operator reads \"Damaged backup:\" and \"Volume in use:\" in the log. A retry would not help, so they are no failure.\n\n# Medusa leaves each download that fails, and then has no room for the next.\nrm -rf \"${MEDUSA_TMP_DIR:-/tmp}\"/medusa-restore-*\n[ -n \"$BACKUP_NAME\" ] || exit 0\n\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\nmark=/var/lib/cassandra/.clone-mark\nif [ -n \"$CLONE_MARK\" ] && ! grep -qsxF \"$CLONE_MARK\" \"$mark\"; then\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\n  echo \"$CLONE_MARK\" >\"$mark\" || exit\nfi\n\nif [ -n \"$CHECKING_POD\" ] && [ \"$CHECKING_POD\" = \"$POD_NAME\" ]; then\n  if ! report=$(medusa verify --backup-name=\"$BACKUP_NAME\" --enable-md5-checks); then\n    printf '%s\\n' \"$report\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\n    exit\n  fi\nfi\n\n/home/cassandra/docker-entrypoint.sh || exit\n[ -n \"$CHECKING_POD\" ] || exit 0\n\n# The check above takes the store's word for what its objects hold.\ncrc32='import functools, sys, zlib\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\"\"), 0))'\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\n  data=${digest%Digest.crc32}Data.db\n  sum=$(python3 -c \"$crc32\" <\"$data\") || exit\n  if [ \"$sum\" != \"$(cat \"$digest\")\" ]; then\n    echo \"Damaged backup: $data does not match its checksum\"\n    break\n  fi\ndone\n"
          env:
          - name: MEDUSA_MODE
            value: RESTORE
          - name: MEDUSA_TMP_DIR
            value: /var/lib/cassandra
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: MEDUSA_CQL_USERNAME
            valueFrom:
              secretKeyRef:
                key: username
                name: demo-medusa
          - name: MEDUSA_CQL_PASSWORD
            valueFrom:
              secretKeyRef:
                key: password
                name: demo-medusa
          envFrom:
          - configMapRef:
              name: demo-dc1-restore
              optional: true
          image: docker.io/k8ssandra/medusa:0.31.0
          imagePullPolicy: IfNotPresent
          name: medusa-restore
          resources:
            limits:
              memory: 8Gi
            requests:
              cpu: 100m
              memory: 100Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /etc/cassandra
            name: server-config
          - mountPath: /var/lib/cassandra
            name: server-data
          - mountPath: /etc/medusa
            name: medusa-config
          - mountPath: /tmp
            name: medusa-tmp
        - args:
          - /dev/termination-log
          - /var/lib/cassandra
          command:
          - /bin/sh
          - -c
          - "# shellcheck shell=sh\n# Writes \"data\" or \"empty\" to the file $0, or nothing if a volume cannot be read.\nreport=empty\nfor volume; do\n  for file in \"$volume\"/*/*/*-Data.db \"$volume\"/*/*/*/*-Data.db \"$volume\"/*/*/*/*/*-Data.db; do\n    if [ -e \"$file\" ]; then printf data >\"$0\"; exit 0; fi\n  done\n  for directory in \"$volume\" \"$volume\"/*; do\n    if [ -d \"$directory\" ] && [ ! -r \"$directory\" ] && [ \"${directory##*/}\" != lost+found ]; then report=; fi\n  done\ndone\nprintf %s \"$report\" >\"$0\"\nexit 0\n"
          image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
          imagePullPolicy: IfNotPresent
          name: server-data-check
          resources: {}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /var/lib/cassandra
            name: server-data
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          fsGroup: 999
          runAsGroup: 999
          runAsNonRoot: true
          runAsUser: 999
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 120
        volumes:
        - emptyDir: {}
          name: server-config
        - emptyDir: {}
          name: server-logs
        - emptyDir: {}
          name: tmp
        - emptyDir: {}
          name: etc-cassandra
        - emptyDir: {}
          name: server-config-base
        - emptyDir: {}
          name: vector-lib
        - configMap:
            defaultMode: 420
            name: demo-dc1-medusa
          name: medusa-config
        - emptyDir: {}
          name: medusa-tmp
kind: ControllerRevision
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: f705c85a23c1a3911ee5f08a
    cassandra.datastax.com/applied-template: "{\"revision\":{\"inputs\":\"46c3fce4389b2a602d92bd3f\",\"rendering\":\"2a0f14a394fec71b96ea9d7f\",\"version\":\"cassandra/5.0.4\",\"triggers\":{}},\"spec\":{\"affinity\":{\"podAntiAffinity\":{\"requiredDuringSchedulingIgnoredDuringExecution\":[{\"labelSelector\":{\"matchExpressions\":[{\"key\":\"cassandra.datastax.com/cluster\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/datacenter\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/rack\",\"operator\":\"Exists\"}]},\"topologyKey\":\"kubernetes.io/hostname\"}]}},\"containers\":[{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"DS_LICENSE\",\"value\":\"accept\"},{\"name\":\"USE_MGMT_API\",\"value\":\"true\"},{\"name\":\"MGMT_API_NO_KEEP_ALIVE\",\"value\":\"true\"},{\"name\":\"MGMT_API_EXPLICIT_START\",\"value\":\"true\"},{\"name\":\"MGMT_API_LISTEN_TCP_PORT\",\"value\":\"8080\"},{\"name\":\"MGMT_API_DISABLE_MCAC\",\"value\":\"true\"}],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"curl\",\"-X\",\"POST\",\"-s\",\"-m\",\"0\",\"-o\",\"/dev/null\",\"--show-error\",\"--fail\",\"http://localhost:8080/api/v0/ops/node/drain\"]}}},\"livenessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/liveness\",\"port\":8080},\"initialDelaySeconds\":15,\"periodSeconds\":15,\"timeoutSeconds\":10},\"name\":\"cassandra\",\"ports\":[{\"containerPort\":9042,\"name\":\"native\"},{\"containerPort\":9142,\"name\":\"tls-native\"},{\"containerPort\":7000,\"name\":\"internode\"},{\"containerPort\":7001,\"name\":\"tls-internode\"},{\"containerPort\":7199,\"name\":\"jmx\"},{\"containerPort\":8080,\"name\":\"mgmt-api-http\"},{\"containerPort\":9103,\"name\":\"prometheus\"},{\"containerPort\":9000,\"name\":\"metrics\"}],\"readinessProbe\":{\"failureThreshold\":2,\"httpGet\":{\"path\":\"/api/v0/probes/readiness\",\"port\":8080},\"periodSeconds\":10,\"timeoutSeconds\":10},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/tmp\",\"name\":\"tmp\"},{\"mountPath\":\"/etc/cassandra\",\"name\":\"etc-cassandra\"},{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/config\",\"name\":\"server-config\"}]},{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"CLUSTER_NAME\",\"value\":\"demo\"},{\"name\":\"DATACENTER_NAME\",\"value\":\"dc1\"},{\"name\":\"RACK_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.labels['cassandra.datastax.com/rack']\"}}},{\"name\":\"NAMESPACE\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.namespace\"}}}],\"image\":\"docker.io/k8ssandra/system-logger:v1.32.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-system-logger\",\"resources\":{\"limits\":{\"memory\":\"128M\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"64M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/vector\",\"name\":\"vector-lib\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"GRPC\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"image\":\"docker.io/k8ssandra/medusa:0.31.0\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"/bin/sh\",\"-c\",\"for process in /proc/[0-9]*; do\\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \\\"$process/cmdline\\\"; then kill \\\"${process#/proc/}\\\" || true; fi\\ndone\"]}}},\"name\":\"medusa\",\"ports\":[{\"containerPort\":50051,\"name\":\"grpc\"}],\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"initContainers\":[{\"args\":[\"-c\",\"cp -rf /etc/cassandra/* /cassandra-base-config/\"],\"command\":[\"/bin/sh\"],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init-base\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"args\":[\"config\",\"build\"],\"env\":[{\"name\":\"POD_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.podIP\"}}},{\"name\":\"HOST_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.hostIP\"}}},{\"name\":\"USE_HOST_IP_FOR_BROADCAST\",\"value\":\"false\"},{\"name\":\"RACK_NAME\",\"value\":\"a\"},{\"name\":\"PRODUCT_VERSION\",\"value\":\"5.0.4\"},{\"name\":\"PRODUCT_NAME\",\"value\":\"cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"CONFIG_FILE_DATA\",\"value\":\"{\\\"cassandra-yaml\\\":{},\\\"cluster-info\\\":{\\\"name\\\":\\\"demo\\\",\\\"seeds\\\":\\\"demo-seed-service,demo-dc1-additional-seed-service\\\"},\\\"datacenter-info\\\":{\\\"graph-enabled\\\":0,\\\"name\\\":\\\"dc1\\\",\\\"solr-enabled\\\":0,\\\"spark-enabled\\\":0}}\"}],\"image\":\"docker.io/k8ssandra/k8ssandra-client:v0.8.12\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/config\",\"name\":\"server-config\"},{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"command\":[\"/bin/sh\",\"-c\",\"# shellcheck shell=sh\\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\\n# The operator reads \\\"Damaged backup:\\\" and \\\"Volume in use:\\\" in the log. A retry would not help, so they are no failure.\\n\\n# Medusa leaves each download that fails, and then has no room for the next.\\nrm -rf \\\"${MEDUSA_TMP_DIR:-/tmp}\\\"/medusa-restore-*\\n[ -n \\\"$BACKUP_NAME\\\" ] || exit 0\\n\\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\\nmark=/var/lib/cassandra/.clone-mark\\nif [ -n \\\"$CLONE_MARK\\\" ] && ! grep -qsxF \\\"$CLONE_MARK\\\" \\\"$mark\\\"; then\\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\\n  echo \\\"$CLONE_MARK\\\" >\\\"$mark\\\" || exit\\nfi\\n\\nif [ -n \\\"$CHECKING_POD\\\" ] && [ \\\"$CHECKING_POD\\\" = \\\"$POD_NAME\\\" ]; then\\n  if ! report=$(medusa verify --backup-name=\\\"$BACKUP_NAME\\\" --enable-md5-checks); then\\n    printf '%s\\\\n' \\\"$report\\\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\\n    exit\\n  fi\\nfi\\n\\n/home/cassandra/docker-entrypoint.sh || exit\\n[ -n \\\"$CHECKING_POD\\\" ] || exit 0\\n\\n# The check above takes the store's word for what its objects hold.\\ncrc32='import functools, sys, zlib\\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\\\"\\\"), 0))'\\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\\n  data=${digest%Digest.crc32}Data.db\\n  sum=$(python3 -c \\\"$crc32\\\" <\\\"$data\\\") || exit\\n  if [ \\\"$sum\\\" != \\\"$(cat \\\"$digest\\\")\\\" ]; then\\n    echo \\\"Damaged backup: $data does not match its checksum\\\"\\n    break\\n  fi\\ndone\\n\"],\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"RESTORE\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"envFrom\":[{\"configMapRef\":{\"name\":\"demo-dc1-restore\",\"optional\":true}}],\"image\":\"docker.io/k8ssandra/medusa:0.31.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa-restore\",\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"securityContext\":{\"fsGroup\":999,\"runAsGroup\":999,\"runAsNonRoot\":true,\"runAsUser\":999,\"seccompProfile\":{\"type\":\"RuntimeDefault\"}},\"terminationGracePeriodSeconds\":120,\"volumes\":[{\"emptyDir\":{},\"name\":\"server-config\"},{\"emptyDir\":{},\"name\":\"server-logs\"},{\"emptyDir\":{},\"name\":\"tmp\"},{\"emptyDir\":{},\"name\":\"etc-cassandra\"},{\"emptyDir\":{},\"name\":\"server-config-base\"},{\"emptyDir\":{},\"name\":\"vector-lib\"},{\"configMap\":{\"name\":\"demo-dc1-medusa\"},\"name\":\"medusa-config\"},{\"emptyDir\":{},\"name\":\"medusa-tmp\"}]}}"
  creationTimestamp: "2026-12-31T21:04:18Z"
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/node-state: Ready-to-Start
    cassandra.datastax.com/rack: a
    controller.kubernetes.io/hash: 7f4f657b7c
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:data": {}
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/applied-digest": {}
          "f:cassandra.datastax.com/applied-template": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/node-state": {}
          "f:cassandra.datastax.com/rack": {}
          "f:controller.kubernetes.io/hash": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"b12cd7b5-fce8-4526-b5cf-07d1b46e1e9a\"}": {}
      "f:revision": {}
    manager: kube-controller-manager
    operation: Update
    time: "2026-12-31T21:04:18Z"
  name: demo-dc1-a-sts-7f4f657b7c
  namespace: test-0
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: demo-dc1-a-sts
    uid: b12cd7b5-fce8-4526-b5cf-07d1b46e1e9a
  resourceVersion: "267"
  uid: b5216e2a-767d-4e1c-a641-5390b9caeb3e
revision: 1
---
apiVersion: apps/v1
data:
  spec:
    template:
      $patch: replace
      metadata:
        annotations:
          cassandra.datastax.com/inputs-digest: 46c3fce4389b2a602d92bd3f
          cassandra.datastax.com/managed-annotations: ""
          cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/node-state,cassandra.datastax.com/rack
          cassandra.datastax.com/rendering-digest: 027cbf06cbd06e5c5b770ecc
          cassandra.datastax.com/server-version: cassandra/5.0.4
        labels:
          app.kubernetes.io/created-by: cass-operator
          app.kubernetes.io/instance: cassandra-demo
          app.kubernetes.io/managed-by: cass-operator
          app.kubernetes.io/name: cassandra
          app.kubernetes.io/version: "5.0.4"
          cassandra.datastax.com/cluster: demo
          cassandra.datastax.com/datacenter: dc1
          cassandra.datastax.com/node-state: Ready-to-Start
          cassandra.datastax.com/rack: b
      spec:
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchExpressions:
                - key: cassandra.datastax.com/cluster
                  operator: Exists
                - key: cassandra.datastax.com/datacenter
                  operator: Exists
                - key: cassandra.datastax.com/rack
                  operator: Exists
              topologyKey: kubernetes.io/hostname
        containers:
        - env:
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: NODE_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: spec.nodeName
          - name: DS_LICENSE
            value: accept
          - name: USE_MGMT_API
            value: "true"
          - name: MGMT_API_NO_KEEP_ALIVE
            value: "true"
          - name: MGMT_API_EXPLICIT_START
            value: "true"
          - name: MGMT_API_LISTEN_TCP_PORT
            value: "8080"
          - name: MGMT_API_DISABLE_MCAC
            value: "true"
          image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                - curl
                - -X
                - POST
                - -s
                - -m
                - "0"
                - -o
                - /dev/null
                - --show-error
                - --fail
                - http://localhost:8080/api/v0/ops/node/drain
          livenessProbe:
            failureThreshold: 3
            httpGet:
              path: /api/v0/probes/liveness
              port: 8080
              scheme: HTTP
            initialDelaySeconds: 15
            periodSeconds: 15
            successThreshold: 1
            timeoutSeconds: 10
          name: cassandra
          ports:
          - containerPort: 9042
            name: native
            protocol: TCP
          - containerPort: 9142
            name: tls-native
            protocol: TCP
          - containerPort: 7000
            name: internode
            protocol: TCP
          - containerPort: 7001
            name: tls-internode
            protocol: TCP
          - containerPort: 7199
            name: jmx
            protocol: TCP
          - containerPort: 8080
            name: mgmt-api-http
            protocol: TCP
          - containerPort: 9103
            name: prometheus
            protocol: TCP
          - containerPort: 9000
            name: metrics
            protocol: TCP
          readinessProbe:
            failureThreshold: 2
            httpGet:
              path: /api/v0/probes/readiness
              port: 8080
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 10
          resources: {}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /tmp
            name: tmp
          - mountPath: /etc/cassandra
            name: etc-cassandra
          - mountPath: /var/log/cassandra
            name: server-logs
          - mountPath: /var/lib/cassandra
            name: server-data
          - mountPath: /config
            name: server-config
        - env:
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: NODE_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: spec.nodeName
          - name: CLUSTER_NAME
            value: demo
          - name: DATACENTER_NAME
            value: dc1
          - name: RACK_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.labels['cassandra.datastax.com/rack']
          - name: NAMESPACE
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
          image: docker.io/k8ssandra/system-logger:v1.32.0
          imagePullPolicy: IfNotPresent
          name: server-system-logger
          resources:
            limits:
              memory: 128M
            requests:
              cpu: 100m
              memory: 64M
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /var/log/cassandra
            name: server-logs
          - mountPath: /var/lib/vector
            name: vector-lib
        - env:
          - name: MEDUSA_MODE
            value: GRPC
          - name: MEDUSA_TMP_DIR
            value: /var/lib/cassandra
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: MEDUSA_CQL_USERNAME
            valueFrom:
              secretKeyRef:
                key: username
                name: demo-medusa
          - name: MEDUSA_CQL_PASSWORD
            valueFrom:
              secretKeyRef:
                key: password
                name: demo-medusa
          image: docker.io/k8ssandra/medusa:0.31.0
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                - /bin/sh
                - -c
                - "for process in /proc/[0-9]*; do\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \"$process/cmdline\"; then kill \"${process#/proc/}\" || true; fi\ndone"
          name: medusa
          ports:
          - containerPort: 50051
            name: grpc
            protocol: TCP
          resources:
            limits:
              memory: 8Gi
            requests:
              cpu: 100m
              memory: 100Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /etc/cassandra
            name: server-config
          - mountPath: /var/lib/cassandra
            name: server-data
          - mountPath: /etc/medusa
            name: medusa-config
          - mountPath: /tmp
            name: medusa-tmp
        dnsPolicy: ClusterFirst
        initContainers:
        - args:
          - -c
          - cp -rf /etc/cassandra/* /cassandra-base-config/
          command:
          - /bin/sh
          image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
          imagePullPolicy: IfNotPresent
          name: server-config-init-base
          resources:
            limits:
              cpu: "1"
              memory: 384M
            requests:
              cpu: "1"
              memory: 256M
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /cassandra-base-config
            name: server-config-base
        - args:
          - config
          - build
          env:
          - name: POD_IP
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: status.podIP
          - name: HOST_IP
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: status.hostIP
          - name: USE_HOST_IP_FOR_BROADCAST
            value: "false"
          - name: RACK_NAME
            value: b
          - name: PRODUCT_VERSION
            value: "5.0.4"
          - name: PRODUCT_NAME
            value: cassandra
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: CONFIG_FILE_DATA
            value: "{\"cassandra-yaml\":{},\"cluster-info\":{\"name\":\"demo\",\"seeds\":\"demo-seed-service,demo-dc1-additional-seed-service\"},\"datacenter-info\":{\"graph-enabled\":0,\"name\":\"dc1\",\"solr-enabled\":0,\"spark-enabled\":0}}"
          image: docker.io/k8ssandra/k8ssandra-client:v0.8.12
          imagePullPolicy: IfNotPresent
          name: server-config-init
          resources:
            limits:
              cpu: "1"
              memory: 384M
            requests:
              cpu: "1"
              memory: 256M
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /config
            name: server-config
          - mountPath: /cassandra-base-config
            name: server-config-base
        - command:
          - /bin/sh
          - -c
          - "# shellcheck shell=sh\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\n# The operator reads \"Damaged backup:\" and \"Volume in use:\" in the log. A retry would not help, so they are no failure.\n\n# Medusa leaves each download that fails, and then has no room for the next.\nrm -rf \"${MEDUSA_TMP_DIR:-/tmp}\"/medusa-restore-*\n[ -n \"$BACKUP_NAME\" ] || exit 0\n\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\nmark=/var/lib/cassandra/.clone-mark\nif [ -n \"$CLONE_MARK\" ] && ! grep -qsxF \"$CLONE_MARK\" \"$mark\"; then\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\n  echo \"$CLONE_MARK\" >\"$mark\" || exit\nfi\n\nif [ -n \"$CHECKING_POD\" ] && [ \"$CHECKING_POD\" = \"$POD_NAME\" ]; then\n  if ! report=$(medusa verify --backup-name=\"$BACKUP_NAME\" --enable-md5-checks); then\n    printf '%s\\n' \"$report\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\n    exit\n  fi\nfi\n\n/home/cassandra/docker-entrypoint.sh || exit\n[ -n \"$CHECKING_POD\" ] || exit 0\n\n# The check above takes the store's word for what its objects hold.\ncrc32='import functools, sys, zlib\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\"\"), 0))'\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\n  data=${digest%Digest.crc32}Data.db\n  sum=$(python3 -c \"$crc32\" <\"$data\") || exit\n  if [ \"$sum\" != \"$(cat \"$digest\")\" ]; then\n    echo \"Damaged backup: $data does not match its checksum\"\n    break\n  fi\ndone\n"
          env:
          - name: MEDUSA_MODE
            value: RESTORE
          - name: MEDUSA_TMP_DIR
            value: /var/lib/cassandra
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: MEDUSA_CQL_USERNAME
            valueFrom:
              secretKeyRef:
                key: username
                name: demo-medusa
          - name: MEDUSA_CQL_PASSWORD
            valueFrom:
              secretKeyRef:
                key: password
                name: demo-medusa
          envFrom:
          - configMapRef:
              name: demo-dc1-restore
              optional: true
          image: docker.io/k8ssandra/medusa:0.31.0
          imagePullPolicy: IfNotPresent
          name: medusa-restore
          resources:
            limits:
              memory: 8Gi
            requests:
              cpu: 100m
              memory: 100Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /etc/cassandra
            name: server-config
          - mountPath: /var/lib/cassandra
            name: server-data
          - mountPath: /etc/medusa
            name: medusa-config
          - mountPath: /tmp
            name: medusa-tmp
        - args:
          - /dev/termination-log
          - /var/lib/cassandra
          command:
          - /bin/sh
          - -c
          - "# shellcheck shell=sh\n# Writes \"data\" or \"empty\" to the file $0, or nothing if a volume cannot be read.\nreport=empty\nfor volume; do\n  for file in \"$volume\"/*/*/*-Data.db \"$volume\"/*/*/*/*-Data.db \"$volume\"/*/*/*/*/*-Data.db; do\n    if [ -e \"$file\" ]; then printf data >\"$0\"; exit 0; fi\n  done\n  for directory in \"$volume\" \"$volume\"/*; do\n    if [ -d \"$directory\" ] && [ ! -r \"$directory\" ] && [ \"${directory##*/}\" != lost+found ]; then report=; fi\n  done\ndone\nprintf %s \"$report\" >\"$0\"\nexit 0\n"
          image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
          imagePullPolicy: IfNotPresent
          name: server-data-check
          resources: {}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /var/lib/cassandra
            name: server-data
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          fsGroup: 999
          runAsGroup: 999
          runAsNonRoot: true
          runAsUser: 999
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 120
        volumes:
        - emptyDir: {}
          name: server-config
        - emptyDir: {}
          name: server-logs
        - emptyDir: {}
          name: tmp
        - emptyDir: {}
          name: etc-cassandra
        - emptyDir: {}
          name: server-config-base
        - emptyDir: {}
          name: vector-lib
        - configMap:
            defaultMode: 420
            name: demo-dc1-medusa
          name: medusa-config
        - emptyDir: {}
          name: medusa-tmp
kind: ControllerRevision
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: d3fdf9def1df455fb297f335
    cassandra.datastax.com/applied-template: "{\"revision\":{\"inputs\":\"46c3fce4389b2a602d92bd3f\",\"rendering\":\"027cbf06cbd06e5c5b770ecc\",\"version\":\"cassandra/5.0.4\",\"triggers\":{}},\"spec\":{\"affinity\":{\"podAntiAffinity\":{\"requiredDuringSchedulingIgnoredDuringExecution\":[{\"labelSelector\":{\"matchExpressions\":[{\"key\":\"cassandra.datastax.com/cluster\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/datacenter\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/rack\",\"operator\":\"Exists\"}]},\"topologyKey\":\"kubernetes.io/hostname\"}]}},\"containers\":[{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"DS_LICENSE\",\"value\":\"accept\"},{\"name\":\"USE_MGMT_API\",\"value\":\"true\"},{\"name\":\"MGMT_API_NO_KEEP_ALIVE\",\"value\":\"true\"},{\"name\":\"MGMT_API_EXPLICIT_START\",\"value\":\"true\"},{\"name\":\"MGMT_API_LISTEN_TCP_PORT\",\"value\":\"8080\"},{\"name\":\"MGMT_API_DISABLE_MCAC\",\"value\":\"true\"}],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"curl\",\"-X\",\"POST\",\"-s\",\"-m\",\"0\",\"-o\",\"/dev/null\",\"--show-error\",\"--fail\",\"http://localhost:8080/api/v0/ops/node/drain\"]}}},\"livenessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/liveness\",\"port\":8080},\"initialDelaySeconds\":15,\"periodSeconds\":15,\"timeoutSeconds\":10},\"name\":\"cassandra\",\"ports\":[{\"containerPort\":9042,\"name\":\"native\"},{\"containerPort\":9142,\"name\":\"tls-native\"},{\"containerPort\":7000,\"name\":\"internode\"},{\"containerPort\":7001,\"name\":\"tls-internode\"},{\"containerPort\":7199,\"name\":\"jmx\"},{\"containerPort\":8080,\"name\":\"mgmt-api-http\"},{\"containerPort\":9103,\"name\":\"prometheus\"},{\"containerPort\":9000,\"name\":\"metrics\"}],\"readinessProbe\":{\"failureThreshold\":2,\"httpGet\":{\"path\":\"/api/v0/probes/readiness\",\"port\":8080},\"periodSeconds\":10,\"timeoutSeconds\":10},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/tmp\",\"name\":\"tmp\"},{\"mountPath\":\"/etc/cassandra\",\"name\":\"etc-cassandra\"},{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/config\",\"name\":\"server-config\"}]},{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"CLUSTER_NAME\",\"value\":\"demo\"},{\"name\":\"DATACENTER_NAME\",\"value\":\"dc1\"},{\"name\":\"RACK_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.labels['cassandra.datastax.com/rack']\"}}},{\"name\":\"NAMESPACE\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.namespace\"}}}],\"image\":\"docker.io/k8ssandra/system-logger:v1.32.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-system-logger\",\"resources\":{\"limits\":{\"memory\":\"128M\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"64M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/vector\",\"name\":\"vector-lib\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"GRPC\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"image\":\"docker.io/k8ssandra/medusa:0.31.0\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"/bin/sh\",\"-c\",\"for process in /proc/[0-9]*; do\\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \\\"$process/cmdline\\\"; then kill \\\"${process#/proc/}\\\" || true; fi\\ndone\"]}}},\"name\":\"medusa\",\"ports\":[{\"containerPort\":50051,\"name\":\"grpc\"}],\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"initContainers\":[{\"args\":[\"-c\",\"cp -rf /etc/cassandra/* /cassandra-base-config/\"],\"command\":[\"/bin/sh\"],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init-base\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"args\":[\"config\",\"build\"],\"env\":[{\"name\":\"POD_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.podIP\"}}},{\"name\":\"HOST_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.hostIP\"}}},{\"name\":\"USE_HOST_IP_FOR_BROADCAST\",\"value\":\"false\"},{\"name\":\"RACK_NAME\",\"value\":\"b\"},{\"name\":\"PRODUCT_VERSION\",\"value\":\"5.0.4\"},{\"name\":\"PRODUCT_NAME\",\"value\":\"cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"CONFIG_FILE_DATA\",\"value\":\"{\\\"cassandra-yaml\\\":{},\\\"cluster-info\\\":{\\\"name\\\":\\\"demo\\\",\\\"seeds\\\":\\\"demo-seed-service,demo-dc1-additional-seed-service\\\"},\\\"datacenter-info\\\":{\\\"graph-enabled\\\":0,\\\"name\\\":\\\"dc1\\\",\\\"solr-enabled\\\":0,\\\"spark-enabled\\\":0}}\"}],\"image\":\"docker.io/k8ssandra/k8ssandra-client:v0.8.12\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/config\",\"name\":\"server-config\"},{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"command\":[\"/bin/sh\",\"-c\",\"# shellcheck shell=sh\\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\\n# The operator reads \\\"Damaged backup:\\\" and \\\"Volume in use:\\\" in the log. A retry would not help, so they are no failure.\\n\\n# Medusa leaves each download that fails, and then has no room for the next.\\nrm -rf \\\"${MEDUSA_TMP_DIR:-/tmp}\\\"/medusa-restore-*\\n[ -n \\\"$BACKUP_NAME\\\" ] || exit 0\\n\\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\\nmark=/var/lib/cassandra/.clone-mark\\nif [ -n \\\"$CLONE_MARK\\\" ] && ! grep -qsxF \\\"$CLONE_MARK\\\" \\\"$mark\\\"; then\\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\\n  echo \\\"$CLONE_MARK\\\" >\\\"$mark\\\" || exit\\nfi\\n\\nif [ -n \\\"$CHECKING_POD\\\" ] && [ \\\"$CHECKING_POD\\\" = \\\"$POD_NAME\\\" ]; then\\n  if ! report=$(medusa verify --backup-name=\\\"$BACKUP_NAME\\\" --enable-md5-checks); then\\n    printf '%s\\\\n' \\\"$report\\\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\\n    exit\\n  fi\\nfi\\n\\n/home/cassandra/docker-entrypoint.sh || exit\\n[ -n \\\"$CHECKING_POD\\\" ] || exit 0\\n\\n# The check above takes the store's word for what its objects hold.\\ncrc32='import functools, sys, zlib\\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\\\"\\\"), 0))'\\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\\n  data=${digest%Digest.crc32}Data.db\\n  sum=$(python3 -c \\\"$crc32\\\" <\\\"$data\\\") || exit\\n  if [ \\\"$sum\\\" != \\\"$(cat \\\"$digest\\\")\\\" ]; then\\n    echo \\\"Damaged backup: $data does not match its checksum\\\"\\n    break\\n  fi\\ndone\\n\"],\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"RESTORE\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"envFrom\":[{\"configMapRef\":{\"name\":\"demo-dc1-restore\",\"optional\":true}}],\"image\":\"docker.io/k8ssandra/medusa:0.31.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa-restore\",\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"securityContext\":{\"fsGroup\":999,\"runAsGroup\":999,\"runAsNonRoot\":true,\"runAsUser\":999,\"seccompProfile\":{\"type\":\"RuntimeDefault\"}},\"terminationGracePeriodSeconds\":120,\"volumes\":[{\"emptyDir\":{},\"name\":\"server-config\"},{\"emptyDir\":{},\"name\":\"server-logs\"},{\"emptyDir\":{},\"name\":\"tmp\"},{\"emptyDir\":{},\"name\":\"etc-cassandra\"},{\"emptyDir\":{},\"name\":\"server-config-base\"},{\"emptyDir\":{},\"name\":\"vector-lib\"},{\"configMap\":{\"name\":\"demo-dc1-medusa\"},\"name\":\"medusa-config\"},{\"emptyDir\":{},\"name\":\"medusa-tmp\"}]}}"
  creationTimestamp: "2026-12-31T21:04:18Z"
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/node-state: Ready-to-Start
    cassandra.datastax.com/rack: b
    controller.kubernetes.io/hash: 75f6fb5877
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:data": {}
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/applied-digest": {}
          "f:cassandra.datastax.com/applied-template": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/node-state": {}
          "f:cassandra.datastax.com/rack": {}
          "f:controller.kubernetes.io/hash": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"4b7c60be-daa0-4c4d-acd9-58cd58561393\"}": {}
      "f:revision": {}
    manager: kube-controller-manager
    operation: Update
    time: "2026-12-31T21:04:18Z"
  name: demo-dc1-b-sts-75f6fb5877
  namespace: test-0
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: demo-dc1-b-sts
    uid: 4b7c60be-daa0-4c4d-acd9-58cd58561393
  resourceVersion: "270"
  uid: 1dc300c9-69c9-46ce-b96e-61c5258e2569
revision: 1
---
apiVersion: apps/v1
data:
  spec:
    template:
      $patch: replace
      metadata:
        annotations:
          cassandra.datastax.com/inputs-digest: 46c3fce4389b2a602d92bd3f
          cassandra.datastax.com/managed-annotations: ""
          cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/node-state,cassandra.datastax.com/rack
          cassandra.datastax.com/rendering-digest: 21c418facdca6f346e466f41
          cassandra.datastax.com/server-version: cassandra/5.0.4
        labels:
          app.kubernetes.io/created-by: cass-operator
          app.kubernetes.io/instance: cassandra-demo
          app.kubernetes.io/managed-by: cass-operator
          app.kubernetes.io/name: cassandra
          app.kubernetes.io/version: "5.0.4"
          cassandra.datastax.com/cluster: demo
          cassandra.datastax.com/datacenter: dc1
          cassandra.datastax.com/node-state: Ready-to-Start
          cassandra.datastax.com/rack: c
      spec:
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchExpressions:
                - key: cassandra.datastax.com/cluster
                  operator: Exists
                - key: cassandra.datastax.com/datacenter
                  operator: Exists
                - key: cassandra.datastax.com/rack
                  operator: Exists
              topologyKey: kubernetes.io/hostname
        containers:
        - env:
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: NODE_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: spec.nodeName
          - name: DS_LICENSE
            value: accept
          - name: USE_MGMT_API
            value: "true"
          - name: MGMT_API_NO_KEEP_ALIVE
            value: "true"
          - name: MGMT_API_EXPLICIT_START
            value: "true"
          - name: MGMT_API_LISTEN_TCP_PORT
            value: "8080"
          - name: MGMT_API_DISABLE_MCAC
            value: "true"
          image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                - curl
                - -X
                - POST
                - -s
                - -m
                - "0"
                - -o
                - /dev/null
                - --show-error
                - --fail
                - http://localhost:8080/api/v0/ops/node/drain
          livenessProbe:
            failureThreshold: 3
            httpGet:
              path: /api/v0/probes/liveness
              port: 8080
              scheme: HTTP
            initialDelaySeconds: 15
            periodSeconds: 15
            successThreshold: 1
            timeoutSeconds: 10
          name: cassandra
          ports:
          - containerPort: 9042
            name: native
            protocol: TCP
          - containerPort: 9142
            name: tls-native
            protocol: TCP
          - containerPort: 7000
            name: internode
            protocol: TCP
          - containerPort: 7001
            name: tls-internode
            protocol: TCP
          - containerPort: 7199
            name: jmx
            protocol: TCP
          - containerPort: 8080
            name: mgmt-api-http
            protocol: TCP
          - containerPort: 9103
            name: prometheus
            protocol: TCP
          - containerPort: 9000
            name: metrics
            protocol: TCP
          readinessProbe:
            failureThreshold: 2
            httpGet:
              path: /api/v0/probes/readiness
              port: 8080
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 10
          resources: {}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /tmp
            name: tmp
          - mountPath: /etc/cassandra
            name: etc-cassandra
          - mountPath: /var/log/cassandra
            name: server-logs
          - mountPath: /var/lib/cassandra
            name: server-data
          - mountPath: /config
            name: server-config
        - env:
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: NODE_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: spec.nodeName
          - name: CLUSTER_NAME
            value: demo
          - name: DATACENTER_NAME
            value: dc1
          - name: RACK_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.labels['cassandra.datastax.com/rack']
          - name: NAMESPACE
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
          image: docker.io/k8ssandra/system-logger:v1.32.0
          imagePullPolicy: IfNotPresent
          name: server-system-logger
          resources:
            limits:
              memory: 128M
            requests:
              cpu: 100m
              memory: 64M
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /var/log/cassandra
            name: server-logs
          - mountPath: /var/lib/vector
            name: vector-lib
        - env:
          - name: MEDUSA_MODE
            value: GRPC
          - name: MEDUSA_TMP_DIR
            value: /var/lib/cassandra
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: MEDUSA_CQL_USERNAME
            valueFrom:
              secretKeyRef:
                key: username
                name: demo-medusa
          - name: MEDUSA_CQL_PASSWORD
            valueFrom:
              secretKeyRef:
                key: password
                name: demo-medusa
          image: docker.io/k8ssandra/medusa:0.31.0
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                - /bin/sh
                - -c
                - "for process in /proc/[0-9]*; do\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \"$process/cmdline\"; then kill \"${process#/proc/}\" || true; fi\ndone"
          name: medusa
          ports:
          - containerPort: 50051
            name: grpc
            protocol: TCP
          resources:
            limits:
              memory: 8Gi
            requests:
              cpu: 100m
              memory: 100Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /etc/cassandra
            name: server-config
          - mountPath: /var/lib/cassandra
            name: server-data
          - mountPath: /etc/medusa
            name: medusa-config
          - mountPath: /tmp
            name: medusa-tmp
        dnsPolicy: ClusterFirst
        initContainers:
        - args:
          - -c
          - cp -rf /etc/cassandra/* /cassandra-base-config/
          command:
          - /bin/sh
          image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
          imagePullPolicy: IfNotPresent
          name: server-config-init-base
          resources:
            limits:
              cpu: "1"
              memory: 384M
            requests:
              cpu: "1"
              memory: 256M
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /cassandra-base-config
            name: server-config-base
        - args:
          - config
          - build
          env:
          - name: POD_IP
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: status.podIP
          - name: HOST_IP
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: status.hostIP
          - name: USE_HOST_IP_FOR_BROADCAST
            value: "false"
          - name: RACK_NAME
            value: c
          - name: PRODUCT_VERSION
            value: "5.0.4"
          - name: PRODUCT_NAME
            value: cassandra
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: CONFIG_FILE_DATA
            value: "{\"cassandra-yaml\":{},\"cluster-info\":{\"name\":\"demo\",\"seeds\":\"demo-seed-service,demo-dc1-additional-seed-service\"},\"datacenter-info\":{\"graph-enabled\":0,\"name\":\"dc1\",\"solr-enabled\":0,\"spark-enabled\":0}}"
          image: docker.io/k8ssandra/k8ssandra-client:v0.8.12
          imagePullPolicy: IfNotPresent
          name: server-config-init
          resources:
            limits:
              cpu: "1"
              memory: 384M
            requests:
              cpu: "1"
              memory: 256M
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /config
            name: server-config
          - mountPath: /cassandra-base-config
            name: server-config-base
        - command:
          - /bin/sh
          - -c
          - "# shellcheck shell=sh\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\n# The operator reads \"Damaged backup:\" and \"Volume in use:\" in the log. A retry would not help, so they are no failure.\n\n# Medusa leaves each download that fails, and then has no room for the next.\nrm -rf \"${MEDUSA_TMP_DIR:-/tmp}\"/medusa-restore-*\n[ -n \"$BACKUP_NAME\" ] || exit 0\n\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\nmark=/var/lib/cassandra/.clone-mark\nif [ -n \"$CLONE_MARK\" ] && ! grep -qsxF \"$CLONE_MARK\" \"$mark\"; then\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\n  echo \"$CLONE_MARK\" >\"$mark\" || exit\nfi\n\nif [ -n \"$CHECKING_POD\" ] && [ \"$CHECKING_POD\" = \"$POD_NAME\" ]; then\n  if ! report=$(medusa verify --backup-name=\"$BACKUP_NAME\" --enable-md5-checks); then\n    printf '%s\\n' \"$report\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\n    exit\n  fi\nfi\n\n/home/cassandra/docker-entrypoint.sh || exit\n[ -n \"$CHECKING_POD\" ] || exit 0\n\n# The check above takes the store's word for what its objects hold.\ncrc32='import functools, sys, zlib\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\"\"), 0))'\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\n  data=${digest%Digest.crc32}Data.db\n  sum=$(python3 -c \"$crc32\" <\"$data\") || exit\n  if [ \"$sum\" != \"$(cat \"$digest\")\" ]; then\n    echo \"Damaged backup: $data does not match its checksum\"\n    break\n  fi\ndone\n"
          env:
          - name: MEDUSA_MODE
            value: RESTORE
          - name: MEDUSA_TMP_DIR
            value: /var/lib/cassandra
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: MEDUSA_CQL_USERNAME
            valueFrom:
              secretKeyRef:
                key: username
                name: demo-medusa
          - name: MEDUSA_CQL_PASSWORD
            valueFrom:
              secretKeyRef:
                key: password
                name: demo-medusa
          envFrom:
          - configMapRef:
              name: demo-dc1-restore
              optional: true
          image: docker.io/k8ssandra/medusa:0.31.0
          imagePullPolicy: IfNotPresent
          name: medusa-restore
          resources:
            limits:
              memory: 8Gi
            requests:
              cpu: 100m
              memory: 100Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /etc/cassandra
            name: server-config
          - mountPath: /var/lib/cassandra
            name: server-data
          - mountPath: /etc/medusa
            name: medusa-config
          - mountPath: /tmp
            name: medusa-tmp
        - args:
          - /dev/termination-log
          - /var/lib/cassandra
          command:
          - /bin/sh
          - -c
          - "# shellcheck shell=sh\n# Writes \"data\" or \"empty\" to the file $0, or nothing if a volume cannot be read.\nreport=empty\nfor volume; do\n  for file in \"$volume\"/*/*/*-Data.db \"$volume\"/*/*/*/*-Data.db \"$volume\"/*/*/*/*/*-Data.db; do\n    if [ -e \"$file\" ]; then printf data >\"$0\"; exit 0; fi\n  done\n  for directory in \"$volume\" \"$volume\"/*; do\n    if [ -d \"$directory\" ] && [ ! -r \"$directory\" ] && [ \"${directory##*/}\" != lost+found ]; then report=; fi\n  done\ndone\nprintf %s \"$report\" >\"$0\"\nexit 0\n"
          image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
          imagePullPolicy: IfNotPresent
          name: server-data-check
          resources: {}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /var/lib/cassandra
            name: server-data
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          fsGroup: 999
          runAsGroup: 999
          runAsNonRoot: true
          runAsUser: 999
          seccompProfile:
            type: RuntimeDefault
        terminationGracePeriodSeconds: 120
        volumes:
        - emptyDir: {}
          name: server-config
        - emptyDir: {}
          name: server-logs
        - emptyDir: {}
          name: tmp
        - emptyDir: {}
          name: etc-cassandra
        - emptyDir: {}
          name: server-config-base
        - emptyDir: {}
          name: vector-lib
        - configMap:
            defaultMode: 420
            name: demo-dc1-medusa
          name: medusa-config
        - emptyDir: {}
          name: medusa-tmp
kind: ControllerRevision
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: 407bd854c168679d71a00832
    cassandra.datastax.com/applied-template: "{\"revision\":{\"inputs\":\"46c3fce4389b2a602d92bd3f\",\"rendering\":\"21c418facdca6f346e466f41\",\"version\":\"cassandra/5.0.4\",\"triggers\":{}},\"spec\":{\"affinity\":{\"podAntiAffinity\":{\"requiredDuringSchedulingIgnoredDuringExecution\":[{\"labelSelector\":{\"matchExpressions\":[{\"key\":\"cassandra.datastax.com/cluster\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/datacenter\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/rack\",\"operator\":\"Exists\"}]},\"topologyKey\":\"kubernetes.io/hostname\"}]}},\"containers\":[{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"DS_LICENSE\",\"value\":\"accept\"},{\"name\":\"USE_MGMT_API\",\"value\":\"true\"},{\"name\":\"MGMT_API_NO_KEEP_ALIVE\",\"value\":\"true\"},{\"name\":\"MGMT_API_EXPLICIT_START\",\"value\":\"true\"},{\"name\":\"MGMT_API_LISTEN_TCP_PORT\",\"value\":\"8080\"},{\"name\":\"MGMT_API_DISABLE_MCAC\",\"value\":\"true\"}],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"curl\",\"-X\",\"POST\",\"-s\",\"-m\",\"0\",\"-o\",\"/dev/null\",\"--show-error\",\"--fail\",\"http://localhost:8080/api/v0/ops/node/drain\"]}}},\"livenessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/liveness\",\"port\":8080},\"initialDelaySeconds\":15,\"periodSeconds\":15,\"timeoutSeconds\":10},\"name\":\"cassandra\",\"ports\":[{\"containerPort\":9042,\"name\":\"native\"},{\"containerPort\":9142,\"name\":\"tls-native\"},{\"containerPort\":7000,\"name\":\"internode\"},{\"containerPort\":7001,\"name\":\"tls-internode\"},{\"containerPort\":7199,\"name\":\"jmx\"},{\"containerPort\":8080,\"name\":\"mgmt-api-http\"},{\"containerPort\":9103,\"name\":\"prometheus\"},{\"containerPort\":9000,\"name\":\"metrics\"}],\"readinessProbe\":{\"failureThreshold\":2,\"httpGet\":{\"path\":\"/api/v0/probes/readiness\",\"port\":8080},\"periodSeconds\":10,\"timeoutSeconds\":10},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/tmp\",\"name\":\"tmp\"},{\"mountPath\":\"/etc/cassandra\",\"name\":\"etc-cassandra\"},{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/config\",\"name\":\"server-config\"}]},{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"CLUSTER_NAME\",\"value\":\"demo\"},{\"name\":\"DATACENTER_NAME\",\"value\":\"dc1\"},{\"name\":\"RACK_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.labels['cassandra.datastax.com/rack']\"}}},{\"name\":\"NAMESPACE\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.namespace\"}}}],\"image\":\"docker.io/k8ssandra/system-logger:v1.32.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-system-logger\",\"resources\":{\"limits\":{\"memory\":\"128M\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"64M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/vector\",\"name\":\"vector-lib\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"GRPC\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"image\":\"docker.io/k8ssandra/medusa:0.31.0\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"/bin/sh\",\"-c\",\"for process in /proc/[0-9]*; do\\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \\\"$process/cmdline\\\"; then kill \\\"${process#/proc/}\\\" || true; fi\\ndone\"]}}},\"name\":\"medusa\",\"ports\":[{\"containerPort\":50051,\"name\":\"grpc\"}],\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"initContainers\":[{\"args\":[\"-c\",\"cp -rf /etc/cassandra/* /cassandra-base-config/\"],\"command\":[\"/bin/sh\"],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init-base\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"args\":[\"config\",\"build\"],\"env\":[{\"name\":\"POD_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.podIP\"}}},{\"name\":\"HOST_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.hostIP\"}}},{\"name\":\"USE_HOST_IP_FOR_BROADCAST\",\"value\":\"false\"},{\"name\":\"RACK_NAME\",\"value\":\"c\"},{\"name\":\"PRODUCT_VERSION\",\"value\":\"5.0.4\"},{\"name\":\"PRODUCT_NAME\",\"value\":\"cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"CONFIG_FILE_DATA\",\"value\":\"{\\\"cassandra-yaml\\\":{},\\\"cluster-info\\\":{\\\"name\\\":\\\"demo\\\",\\\"seeds\\\":\\\"demo-seed-service,demo-dc1-additional-seed-service\\\"},\\\"datacenter-info\\\":{\\\"graph-enabled\\\":0,\\\"name\\\":\\\"dc1\\\",\\\"solr-enabled\\\":0,\\\"spark-enabled\\\":0}}\"}],\"image\":\"docker.io/k8ssandra/k8ssandra-client:v0.8.12\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/config\",\"name\":\"server-config\"},{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"command\":[\"/bin/sh\",\"-c\",\"# shellcheck shell=sh\\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\\n# The operator reads \\\"Damaged backup:\\\" and \\\"Volume in use:\\\" in the log. A retry would not help, so they are no failure.\\n\\n# Medusa leaves each download that fails, and then has no room for the next.\\nrm -rf \\\"${MEDUSA_TMP_DIR:-/tmp}\\\"/medusa-restore-*\\n[ -n \\\"$BACKUP_NAME\\\" ] || exit 0\\n\\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\\nmark=/var/lib/cassandra/.clone-mark\\nif [ -n \\\"$CLONE_MARK\\\" ] && ! grep -qsxF \\\"$CLONE_MARK\\\" \\\"$mark\\\"; then\\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\\n  echo \\\"$CLONE_MARK\\\" >\\\"$mark\\\" || exit\\nfi\\n\\nif [ -n \\\"$CHECKING_POD\\\" ] && [ \\\"$CHECKING_POD\\\" = \\\"$POD_NAME\\\" ]; then\\n  if ! report=$(medusa verify --backup-name=\\\"$BACKUP_NAME\\\" --enable-md5-checks); then\\n    printf '%s\\\\n' \\\"$report\\\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\\n    exit\\n  fi\\nfi\\n\\n/home/cassandra/docker-entrypoint.sh || exit\\n[ -n \\\"$CHECKING_POD\\\" ] || exit 0\\n\\n# The check above takes the store's word for what its objects hold.\\ncrc32='import functools, sys, zlib\\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\\\"\\\"), 0))'\\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\\n  data=${digest%Digest.crc32}Data.db\\n  sum=$(python3 -c \\\"$crc32\\\" <\\\"$data\\\") || exit\\n  if [ \\\"$sum\\\" != \\\"$(cat \\\"$digest\\\")\\\" ]; then\\n    echo \\\"Damaged backup: $data does not match its checksum\\\"\\n    break\\n  fi\\ndone\\n\"],\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"RESTORE\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"envFrom\":[{\"configMapRef\":{\"name\":\"demo-dc1-restore\",\"optional\":true}}],\"image\":\"docker.io/k8ssandra/medusa:0.31.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa-restore\",\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"securityContext\":{\"fsGroup\":999,\"runAsGroup\":999,\"runAsNonRoot\":true,\"runAsUser\":999,\"seccompProfile\":{\"type\":\"RuntimeDefault\"}},\"terminationGracePeriodSeconds\":120,\"volumes\":[{\"emptyDir\":{},\"name\":\"server-config\"},{\"emptyDir\":{},\"name\":\"server-logs\"},{\"emptyDir\":{},\"name\":\"tmp\"},{\"emptyDir\":{},\"name\":\"etc-cassandra\"},{\"emptyDir\":{},\"name\":\"server-config-base\"},{\"emptyDir\":{},\"name\":\"vector-lib\"},{\"configMap\":{\"name\":\"demo-dc1-medusa\"},\"name\":\"medusa-config\"},{\"emptyDir\":{},\"name\":\"medusa-tmp\"}]}}"
  creationTimestamp: "2026-12-31T21:04:18Z"
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/node-state: Ready-to-Start
    cassandra.datastax.com/rack: c
    controller.kubernetes.io/hash: 74cd54fb97
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:data": {}
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/applied-digest": {}
          "f:cassandra.datastax.com/applied-template": {}
        "f:labels":
          ".": {}
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/node-state": {}
          "f:cassandra.datastax.com/rack": {}
          "f:controller.kubernetes.io/hash": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"53d2e53e-88ea-41fd-8142-5464b17e67f6\"}": {}
      "f:revision": {}
    manager: kube-controller-manager
    operation: Update
    time: "2026-12-31T21:04:18Z"
  name: demo-dc1-c-sts-74cd54fb97
  namespace: test-0
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: demo-dc1-c-sts
    uid: 53d2e53e-88ea-41fd-8142-5464b17e67f6
  resourceVersion: "276"
  uid: 8fda3640-3fb9-4486-9a96-7e661ac3b94b
revision: 1
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: 73b672b1a4bd5814d5ef01aa
    cassandra.datastax.com/applied-template: "{\"revision\":{\"inputs\":\"46c3fce4389b2a602d92bd3f\",\"rendering\":\"2a0f14a394fec71b96ea9d7f\",\"version\":\"cassandra/5.0.4\",\"triggers\":{}},\"spec\":{\"affinity\":{\"podAntiAffinity\":{\"requiredDuringSchedulingIgnoredDuringExecution\":[{\"labelSelector\":{\"matchExpressions\":[{\"key\":\"cassandra.datastax.com/cluster\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/datacenter\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/rack\",\"operator\":\"Exists\"}]},\"topologyKey\":\"kubernetes.io/hostname\"}]}},\"containers\":[{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"DS_LICENSE\",\"value\":\"accept\"},{\"name\":\"USE_MGMT_API\",\"value\":\"true\"},{\"name\":\"MGMT_API_NO_KEEP_ALIVE\",\"value\":\"true\"},{\"name\":\"MGMT_API_EXPLICIT_START\",\"value\":\"true\"},{\"name\":\"MGMT_API_LISTEN_TCP_PORT\",\"value\":\"8080\"},{\"name\":\"MGMT_API_DISABLE_MCAC\",\"value\":\"true\"}],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"curl\",\"-X\",\"POST\",\"-s\",\"-m\",\"0\",\"-o\",\"/dev/null\",\"--show-error\",\"--fail\",\"http://localhost:8080/api/v0/ops/node/drain\"]}}},\"livenessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/liveness\",\"port\":8080},\"initialDelaySeconds\":15,\"periodSeconds\":15,\"timeoutSeconds\":10},\"name\":\"cassandra\",\"ports\":[{\"containerPort\":9042,\"name\":\"native\"},{\"containerPort\":9142,\"name\":\"tls-native\"},{\"containerPort\":7000,\"name\":\"internode\"},{\"containerPort\":7001,\"name\":\"tls-internode\"},{\"containerPort\":7199,\"name\":\"jmx\"},{\"containerPort\":8080,\"name\":\"mgmt-api-http\"},{\"containerPort\":9103,\"name\":\"prometheus\"},{\"containerPort\":9000,\"name\":\"metrics\"}],\"readinessProbe\":{\"failureThreshold\":2,\"httpGet\":{\"path\":\"/api/v0/probes/readiness\",\"port\":8080},\"periodSeconds\":10,\"timeoutSeconds\":10},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/tmp\",\"name\":\"tmp\"},{\"mountPath\":\"/etc/cassandra\",\"name\":\"etc-cassandra\"},{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/config\",\"name\":\"server-config\"}]},{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"CLUSTER_NAME\",\"value\":\"demo\"},{\"name\":\"DATACENTER_NAME\",\"value\":\"dc1\"},{\"name\":\"RACK_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.labels['cassandra.datastax.com/rack']\"}}},{\"name\":\"NAMESPACE\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.namespace\"}}}],\"image\":\"docker.io/k8ssandra/system-logger:v1.32.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-system-logger\",\"resources\":{\"limits\":{\"memory\":\"128M\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"64M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/vector\",\"name\":\"vector-lib\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"GRPC\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"image\":\"docker.io/k8ssandra/medusa:0.31.0\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"/bin/sh\",\"-c\",\"for process in /proc/[0-9]*; do\\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \\\"$process/cmdline\\\"; then kill \\\"${process#/proc/}\\\" || true; fi\\ndone\"]}}},\"name\":\"medusa\",\"ports\":[{\"containerPort\":50051,\"name\":\"grpc\"}],\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"initContainers\":[{\"args\":[\"-c\",\"cp -rf /etc/cassandra/* /cassandra-base-config/\"],\"command\":[\"/bin/sh\"],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init-base\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"args\":[\"config\",\"build\"],\"env\":[{\"name\":\"POD_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.podIP\"}}},{\"name\":\"HOST_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.hostIP\"}}},{\"name\":\"USE_HOST_IP_FOR_BROADCAST\",\"value\":\"false\"},{\"name\":\"RACK_NAME\",\"value\":\"a\"},{\"name\":\"PRODUCT_VERSION\",\"value\":\"5.0.4\"},{\"name\":\"PRODUCT_NAME\",\"value\":\"cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"CONFIG_FILE_DATA\",\"value\":\"{\\\"cassandra-yaml\\\":{},\\\"cluster-info\\\":{\\\"name\\\":\\\"demo\\\",\\\"seeds\\\":\\\"demo-seed-service,demo-dc1-additional-seed-service\\\"},\\\"datacenter-info\\\":{\\\"graph-enabled\\\":0,\\\"name\\\":\\\"dc1\\\",\\\"solr-enabled\\\":0,\\\"spark-enabled\\\":0}}\"}],\"image\":\"docker.io/k8ssandra/k8ssandra-client:v0.8.12\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/config\",\"name\":\"server-config\"},{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"command\":[\"/bin/sh\",\"-c\",\"# shellcheck shell=sh\\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\\n# The operator reads \\\"Damaged backup:\\\" and \\\"Volume in use:\\\" in the log. A retry would not help, so they are no failure.\\n\\n# Medusa leaves each download that fails, and then has no room for the next.\\nrm -rf \\\"${MEDUSA_TMP_DIR:-/tmp}\\\"/medusa-restore-*\\n[ -n \\\"$BACKUP_NAME\\\" ] || exit 0\\n\\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\\nmark=/var/lib/cassandra/.clone-mark\\nif [ -n \\\"$CLONE_MARK\\\" ] && ! grep -qsxF \\\"$CLONE_MARK\\\" \\\"$mark\\\"; then\\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\\n  echo \\\"$CLONE_MARK\\\" >\\\"$mark\\\" || exit\\nfi\\n\\nif [ -n \\\"$CHECKING_POD\\\" ] && [ \\\"$CHECKING_POD\\\" = \\\"$POD_NAME\\\" ]; then\\n  if ! report=$(medusa verify --backup-name=\\\"$BACKUP_NAME\\\" --enable-md5-checks); then\\n    printf '%s\\\\n' \\\"$report\\\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\\n    exit\\n  fi\\nfi\\n\\n/home/cassandra/docker-entrypoint.sh || exit\\n[ -n \\\"$CHECKING_POD\\\" ] || exit 0\\n\\n# The check above takes the store's word for what its objects hold.\\ncrc32='import functools, sys, zlib\\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\\\"\\\"), 0))'\\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\\n  data=${digest%Digest.crc32}Data.db\\n  sum=$(python3 -c \\\"$crc32\\\" <\\\"$data\\\") || exit\\n  if [ \\\"$sum\\\" != \\\"$(cat \\\"$digest\\\")\\\" ]; then\\n    echo \\\"Damaged backup: $data does not match its checksum\\\"\\n    break\\n  fi\\ndone\\n\"],\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"RESTORE\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"envFrom\":[{\"configMapRef\":{\"name\":\"demo-dc1-restore\",\"optional\":true}}],\"image\":\"docker.io/k8ssandra/medusa:0.31.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa-restore\",\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"securityContext\":{\"fsGroup\":999,\"runAsGroup\":999,\"runAsNonRoot\":true,\"runAsUser\":999,\"seccompProfile\":{\"type\":\"RuntimeDefault\"}},\"terminationGracePeriodSeconds\":120,\"volumes\":[{\"emptyDir\":{},\"name\":\"server-config\"},{\"emptyDir\":{},\"name\":\"server-logs\"},{\"emptyDir\":{},\"name\":\"tmp\"},{\"emptyDir\":{},\"name\":\"etc-cassandra\"},{\"emptyDir\":{},\"name\":\"server-config-base\"},{\"emptyDir\":{},\"name\":\"vector-lib\"},{\"configMap\":{\"name\":\"demo-dc1-medusa\"},\"name\":\"medusa-config\"},{\"emptyDir\":{},\"name\":\"medusa-tmp\"}]}}"
  creationTimestamp: "2026-12-31T21:04:18Z"
  generation: 1
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/rack: a
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/applied-digest": {}
          "f:cassandra.datastax.com/applied-template": {}
        "f:labels":
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/rack": {}
        "f:ownerReferences":
          "k:{\"uid\":\"ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d\"}": {}
      "f:spec":
        "f:minReadySeconds": {}
        "f:podManagementPolicy": {}
        "f:replicas": {}
        "f:selector": {}
        "f:serviceName": {}
        "f:template":
          "f:metadata":
            "f:annotations":
              "f:cassandra.datastax.com/inputs-digest": {}
              "f:cassandra.datastax.com/managed-annotations": {}
              "f:cassandra.datastax.com/managed-labels": {}
              "f:cassandra.datastax.com/rendering-digest": {}
              "f:cassandra.datastax.com/server-version": {}
            "f:labels":
              "f:app.kubernetes.io/created-by": {}
              "f:app.kubernetes.io/instance": {}
              "f:app.kubernetes.io/managed-by": {}
              "f:app.kubernetes.io/name": {}
              "f:app.kubernetes.io/version": {}
              "f:cassandra.datastax.com/cluster": {}
              "f:cassandra.datastax.com/datacenter": {}
              "f:cassandra.datastax.com/node-state": {}
              "f:cassandra.datastax.com/rack": {}
          "f:spec":
            "f:affinity":
              "f:podAntiAffinity":
                "f:requiredDuringSchedulingIgnoredDuringExecution": {}
            "f:containers":
              "k:{\"name\":\"cassandra\"}":
                ".": {}
                "f:env":
                  "k:{\"name\":\"DS_LICENSE\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MGMT_API_DISABLE_MCAC\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MGMT_API_EXPLICIT_START\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MGMT_API_LISTEN_TCP_PORT\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MGMT_API_NO_KEEP_ALIVE\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"NODE_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"USE_MGMT_API\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:lifecycle":
                  "f:preStop":
                    "f:exec":
                      "f:command": {}
                "f:livenessProbe":
                  "f:httpGet":
                    "f:path": {}
                    "f:port": {}
                  "f:initialDelaySeconds": {}
                  "f:periodSeconds": {}
                  "f:timeoutSeconds": {}
                "f:name": {}
                "f:ports":
                  "k:{\"containerPort\":7000,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":7001,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":7199,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":8080,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":9000,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":9042,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":9103,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":9142,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                "f:readinessProbe":
                  "f:failureThreshold": {}
                  "f:httpGet":
                    "f:path": {}
                    "f:port": {}
                  "f:periodSeconds": {}
                  "f:timeoutSeconds": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/config\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/etc/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/tmp\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/log/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"medusa\"}":
                ".": {}
                "f:env":
                  "k:{\"name\":\"MEDUSA_CQL_PASSWORD\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:secretKeyRef": {}
                  "k:{\"name\":\"MEDUSA_CQL_USERNAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:secretKeyRef": {}
                  "k:{\"name\":\"MEDUSA_MODE\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MEDUSA_TMP_DIR\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:lifecycle":
                  "f:preStop":
                    "f:exec":
                      "f:command": {}
                "f:name": {}
                "f:ports":
                  "k:{\"containerPort\":50051,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/etc/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/etc/medusa\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/tmp\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"server-system-logger\"}":
                ".": {}
                "f:env":
                  "k:{\"name\":\"CLUSTER_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"DATACENTER_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"NAMESPACE\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"NODE_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"RACK_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/var/lib/vector\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/log/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
            "f:initContainers":
              "k:{\"name\":\"medusa-restore\"}":
                ".": {}
                "f:command": {}
                "f:env":
                  "k:{\"name\":\"MEDUSA_CQL_PASSWORD\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:secretKeyRef": {}
                  "k:{\"name\":\"MEDUSA_CQL_USERNAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:secretKeyRef": {}
                  "k:{\"name\":\"MEDUSA_MODE\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MEDUSA_TMP_DIR\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                "f:envFrom": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/etc/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/etc/medusa\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/tmp\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"server-config-init\"}":
                ".": {}
                "f:args": {}
                "f:env":
                  "k:{\"name\":\"CONFIG_FILE_DATA\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"HOST_IP\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"POD_IP\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"PRODUCT_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"PRODUCT_VERSION\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"RACK_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"USE_HOST_IP_FOR_BROADCAST\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:cpu": {}
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/cassandra-base-config\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/config\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"server-config-init-base\"}":
                ".": {}
                "f:args": {}
                "f:command": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:cpu": {}
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/cassandra-base-config\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"server-data-check\"}":
                ".": {}
                "f:args": {}
                "f:command": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
            "f:securityContext":
              "f:fsGroup": {}
              "f:runAsGroup": {}
              "f:runAsNonRoot": {}
              "f:runAsUser": {}
              "f:seccompProfile":
                "f:type": {}
            "f:terminationGracePeriodSeconds": {}
            "f:volumes":
              "k:{\"name\":\"etc-cassandra\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"medusa-config\"}":
                ".": {}
                "f:configMap":
                  "f:name": {}
                "f:name": {}
              "k:{\"name\":\"medusa-tmp\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"server-config\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"server-config-base\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"server-logs\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"tmp\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"vector-lib\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
        "f:updateStrategy":
          "f:type": {}
        "f:volumeClaimTemplates": {}
    manager: cassandra-operator
    operation: Apply
    time: "2026-12-31T21:04:18Z"
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        "f:availableReplicas": {}
        "f:collisionCount": {}
        "f:currentReplicas": {}
        "f:currentRevision": {}
        "f:observedGeneration": {}
        "f:readyReplicas": {}
        "f:replicas": {}
        "f:updateRevision": {}
        "f:updatedReplicas": {}
    manager: kube-controller-manager
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:20Z"
  name: demo-dc1-a-sts
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d
  resourceVersion: "351"
  uid: b12cd7b5-fce8-4526-b5cf-07d1b46e1e9a
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      cassandra.datastax.com/cluster: demo
      cassandra.datastax.com/datacenter: dc1
      cassandra.datastax.com/rack: a
  serviceName: demo-dc1-all-pods-service
  template:
    metadata:
      annotations:
        cassandra.datastax.com/inputs-digest: 46c3fce4389b2a602d92bd3f
        cassandra.datastax.com/managed-annotations: ""
        cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/node-state,cassandra.datastax.com/rack
        cassandra.datastax.com/rendering-digest: 2a0f14a394fec71b96ea9d7f
        cassandra.datastax.com/server-version: cassandra/5.0.4
      labels:
        app.kubernetes.io/created-by: cass-operator
        app.kubernetes.io/instance: cassandra-demo
        app.kubernetes.io/managed-by: cass-operator
        app.kubernetes.io/name: cassandra
        app.kubernetes.io/version: "5.0.4"
        cassandra.datastax.com/cluster: demo
        cassandra.datastax.com/datacenter: dc1
        cassandra.datastax.com/node-state: Ready-to-Start
        cassandra.datastax.com/rack: a
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: cassandra.datastax.com/cluster
                operator: Exists
              - key: cassandra.datastax.com/datacenter
                operator: Exists
              - key: cassandra.datastax.com/rack
                operator: Exists
            topologyKey: kubernetes.io/hostname
      containers:
      - env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: NODE_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: spec.nodeName
        - name: DS_LICENSE
          value: accept
        - name: USE_MGMT_API
          value: "true"
        - name: MGMT_API_NO_KEEP_ALIVE
          value: "true"
        - name: MGMT_API_EXPLICIT_START
          value: "true"
        - name: MGMT_API_LISTEN_TCP_PORT
          value: "8080"
        - name: MGMT_API_DISABLE_MCAC
          value: "true"
        image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - curl
              - -X
              - POST
              - -s
              - -m
              - "0"
              - -o
              - /dev/null
              - --show-error
              - --fail
              - http://localhost:8080/api/v0/ops/node/drain
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /api/v0/probes/liveness
            port: 8080
            scheme: HTTP
          initialDelaySeconds: 15
          periodSeconds: 15
          successThreshold: 1
          timeoutSeconds: 10
        name: cassandra
        ports:
        - containerPort: 9042
          name: native
          protocol: TCP
        - containerPort: 9142
          name: tls-native
          protocol: TCP
        - containerPort: 7000
          name: internode
          protocol: TCP
        - containerPort: 7001
          name: tls-internode
          protocol: TCP
        - containerPort: 7199
          name: jmx
          protocol: TCP
        - containerPort: 8080
          name: mgmt-api-http
          protocol: TCP
        - containerPort: 9103
          name: prometheus
          protocol: TCP
        - containerPort: 9000
          name: metrics
          protocol: TCP
        readinessProbe:
          failureThreshold: 2
          httpGet:
            path: /api/v0/probes/readiness
            port: 8080
            scheme: HTTP
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 10
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/cassandra
          name: etc-cassandra
        - mountPath: /var/log/cassandra
          name: server-logs
        - mountPath: /var/lib/cassandra
          name: server-data
        - mountPath: /config
          name: server-config
      - env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: NODE_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: spec.nodeName
        - name: CLUSTER_NAME
          value: demo
        - name: DATACENTER_NAME
          value: dc1
        - name: RACK_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.labels['cassandra.datastax.com/rack']
        - name: NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        image: docker.io/k8ssandra/system-logger:v1.32.0
        imagePullPolicy: IfNotPresent
        name: server-system-logger
        resources:
          limits:
            memory: 128M
          requests:
            cpu: 100m
            memory: 64M
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /var/log/cassandra
          name: server-logs
        - mountPath: /var/lib/vector
          name: vector-lib
      - env:
        - name: MEDUSA_MODE
          value: GRPC
        - name: MEDUSA_TMP_DIR
          value: /var/lib/cassandra
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: MEDUSA_CQL_USERNAME
          valueFrom:
            secretKeyRef:
              key: username
              name: demo-medusa
        - name: MEDUSA_CQL_PASSWORD
          valueFrom:
            secretKeyRef:
              key: password
              name: demo-medusa
        image: docker.io/k8ssandra/medusa:0.31.0
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - /bin/sh
              - -c
              - "for process in /proc/[0-9]*; do\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \"$process/cmdline\"; then kill \"${process#/proc/}\" || true; fi\ndone"
        name: medusa
        ports:
        - containerPort: 50051
          name: grpc
          protocol: TCP
        resources:
          limits:
            memory: 8Gi
          requests:
            cpu: 100m
            memory: 100Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /etc/cassandra
          name: server-config
        - mountPath: /var/lib/cassandra
          name: server-data
        - mountPath: /etc/medusa
          name: medusa-config
        - mountPath: /tmp
          name: medusa-tmp
      dnsPolicy: ClusterFirst
      initContainers:
      - args:
        - -c
        - cp -rf /etc/cassandra/* /cassandra-base-config/
        command:
        - /bin/sh
        image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
        imagePullPolicy: IfNotPresent
        name: server-config-init-base
        resources:
          limits:
            cpu: "1"
            memory: 384M
          requests:
            cpu: "1"
            memory: 256M
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /cassandra-base-config
          name: server-config-base
      - args:
        - config
        - build
        env:
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        - name: HOST_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.hostIP
        - name: USE_HOST_IP_FOR_BROADCAST
          value: "false"
        - name: RACK_NAME
          value: a
        - name: PRODUCT_VERSION
          value: "5.0.4"
        - name: PRODUCT_NAME
          value: cassandra
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: CONFIG_FILE_DATA
          value: "{\"cassandra-yaml\":{},\"cluster-info\":{\"name\":\"demo\",\"seeds\":\"demo-seed-service,demo-dc1-additional-seed-service\"},\"datacenter-info\":{\"graph-enabled\":0,\"name\":\"dc1\",\"solr-enabled\":0,\"spark-enabled\":0}}"
        image: docker.io/k8ssandra/k8ssandra-client:v0.8.12
        imagePullPolicy: IfNotPresent
        name: server-config-init
        resources:
          limits:
            cpu: "1"
            memory: 384M
          requests:
            cpu: "1"
            memory: 256M
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /config
          name: server-config
        - mountPath: /cassandra-base-config
          name: server-config-base
      - command:
        - /bin/sh
        - -c
        - "# shellcheck shell=sh\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\n# The operator reads \"Damaged backup:\" and \"Volume in use:\" in the log. A retry would not help, so they are no failure.\n\n# Medusa leaves each download that fails, and then has no room for the next.\nrm -rf \"${MEDUSA_TMP_DIR:-/tmp}\"/medusa-restore-*\n[ -n \"$BACKUP_NAME\" ] || exit 0\n\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\nmark=/var/lib/cassandra/.clone-mark\nif [ -n \"$CLONE_MARK\" ] && ! grep -qsxF \"$CLONE_MARK\" \"$mark\"; then\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\n  echo \"$CLONE_MARK\" >\"$mark\" || exit\nfi\n\nif [ -n \"$CHECKING_POD\" ] && [ \"$CHECKING_POD\" = \"$POD_NAME\" ]; then\n  if ! report=$(medusa verify --backup-name=\"$BACKUP_NAME\" --enable-md5-checks); then\n    printf '%s\\n' \"$report\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\n    exit\n  fi\nfi\n\n/home/cassandra/docker-entrypoint.sh || exit\n[ -n \"$CHECKING_POD\" ] || exit 0\n\n# The check above takes the store's word for what its objects hold.\ncrc32='import functools, sys, zlib\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\"\"), 0))'\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\n  data=${digest%Digest.crc32}Data.db\n  sum=$(python3 -c \"$crc32\" <\"$data\") || exit\n  if [ \"$sum\" != \"$(cat \"$digest\")\" ]; then\n    echo \"Damaged backup: $data does not match its checksum\"\n    break\n  fi\ndone\n"
        env:
        - name: MEDUSA_MODE
          value: RESTORE
        - name: MEDUSA_TMP_DIR
          value: /var/lib/cassandra
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: MEDUSA_CQL_USERNAME
          valueFrom:
            secretKeyRef:
              key: username
              name: demo-medusa
        - name: MEDUSA_CQL_PASSWORD
          valueFrom:
            secretKeyRef:
              key: password
              name: demo-medusa
        envFrom:
        - configMapRef:
            name: demo-dc1-restore
            optional: true
        image: docker.io/k8ssandra/medusa:0.31.0
        imagePullPolicy: IfNotPresent
        name: medusa-restore
        resources:
          limits:
            memory: 8Gi
          requests:
            cpu: 100m
            memory: 100Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /etc/cassandra
          name: server-config
        - mountPath: /var/lib/cassandra
          name: server-data
        - mountPath: /etc/medusa
          name: medusa-config
        - mountPath: /tmp
          name: medusa-tmp
      - args:
        - /dev/termination-log
        - /var/lib/cassandra
        command:
        - /bin/sh
        - -c
        - "# shellcheck shell=sh\n# Writes \"data\" or \"empty\" to the file $0, or nothing if a volume cannot be read.\nreport=empty\nfor volume; do\n  for file in \"$volume\"/*/*/*-Data.db \"$volume\"/*/*/*/*-Data.db \"$volume\"/*/*/*/*/*-Data.db; do\n    if [ -e \"$file\" ]; then printf data >\"$0\"; exit 0; fi\n  done\n  for directory in \"$volume\" \"$volume\"/*; do\n    if [ -d \"$directory\" ] && [ ! -r \"$directory\" ] && [ \"${directory##*/}\" != lost+found ]; then report=; fi\n  done\ndone\nprintf %s \"$report\" >\"$0\"\nexit 0\n"
        image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
        imagePullPolicy: IfNotPresent
        name: server-data-check
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /var/lib/cassandra
          name: server-data
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 999
        runAsGroup: 999
        runAsNonRoot: true
        runAsUser: 999
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 120
      volumes:
      - emptyDir: {}
        name: server-config
      - emptyDir: {}
        name: server-logs
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: etc-cassandra
      - emptyDir: {}
        name: server-config-base
      - emptyDir: {}
        name: vector-lib
      - configMap:
          defaultMode: 420
          name: demo-dc1-medusa
        name: medusa-config
      - emptyDir: {}
        name: medusa-tmp
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        cassandra.datastax.com/asked-shape: 80161e92dd41429b1eb6bdfa
        cassandra.datastax.com/managed-annotations: ""
        cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/rack
      labels:
        app.kubernetes.io/created-by: cass-operator
        app.kubernetes.io/instance: cassandra-demo
        app.kubernetes.io/managed-by: cass-operator
        app.kubernetes.io/name: cassandra
        app.kubernetes.io/version: "5.0.4"
        cassandra.datastax.com/cluster: demo
        cassandra.datastax.com/datacenter: dc1
        cassandra.datastax.com/rack: a
      name: server-data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 5Gi
      volumeMode: Filesystem
    status:
      phase: Pending
status:
  availableReplicas: 1
  collisionCount: 0
  currentReplicas: 1
  currentRevision: demo-dc1-a-sts-7f4f657b7c
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updateRevision: demo-dc1-a-sts-7f4f657b7c
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: 4bb2673d59f4beb88edb29ca
    cassandra.datastax.com/applied-template: "{\"revision\":{\"inputs\":\"46c3fce4389b2a602d92bd3f\",\"rendering\":\"027cbf06cbd06e5c5b770ecc\",\"version\":\"cassandra/5.0.4\",\"triggers\":{}},\"spec\":{\"affinity\":{\"podAntiAffinity\":{\"requiredDuringSchedulingIgnoredDuringExecution\":[{\"labelSelector\":{\"matchExpressions\":[{\"key\":\"cassandra.datastax.com/cluster\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/datacenter\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/rack\",\"operator\":\"Exists\"}]},\"topologyKey\":\"kubernetes.io/hostname\"}]}},\"containers\":[{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"DS_LICENSE\",\"value\":\"accept\"},{\"name\":\"USE_MGMT_API\",\"value\":\"true\"},{\"name\":\"MGMT_API_NO_KEEP_ALIVE\",\"value\":\"true\"},{\"name\":\"MGMT_API_EXPLICIT_START\",\"value\":\"true\"},{\"name\":\"MGMT_API_LISTEN_TCP_PORT\",\"value\":\"8080\"},{\"name\":\"MGMT_API_DISABLE_MCAC\",\"value\":\"true\"}],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"curl\",\"-X\",\"POST\",\"-s\",\"-m\",\"0\",\"-o\",\"/dev/null\",\"--show-error\",\"--fail\",\"http://localhost:8080/api/v0/ops/node/drain\"]}}},\"livenessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/liveness\",\"port\":8080},\"initialDelaySeconds\":15,\"periodSeconds\":15,\"timeoutSeconds\":10},\"name\":\"cassandra\",\"ports\":[{\"containerPort\":9042,\"name\":\"native\"},{\"containerPort\":9142,\"name\":\"tls-native\"},{\"containerPort\":7000,\"name\":\"internode\"},{\"containerPort\":7001,\"name\":\"tls-internode\"},{\"containerPort\":7199,\"name\":\"jmx\"},{\"containerPort\":8080,\"name\":\"mgmt-api-http\"},{\"containerPort\":9103,\"name\":\"prometheus\"},{\"containerPort\":9000,\"name\":\"metrics\"}],\"readinessProbe\":{\"failureThreshold\":2,\"httpGet\":{\"path\":\"/api/v0/probes/readiness\",\"port\":8080},\"periodSeconds\":10,\"timeoutSeconds\":10},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/tmp\",\"name\":\"tmp\"},{\"mountPath\":\"/etc/cassandra\",\"name\":\"etc-cassandra\"},{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/config\",\"name\":\"server-config\"}]},{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"CLUSTER_NAME\",\"value\":\"demo\"},{\"name\":\"DATACENTER_NAME\",\"value\":\"dc1\"},{\"name\":\"RACK_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.labels['cassandra.datastax.com/rack']\"}}},{\"name\":\"NAMESPACE\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.namespace\"}}}],\"image\":\"docker.io/k8ssandra/system-logger:v1.32.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-system-logger\",\"resources\":{\"limits\":{\"memory\":\"128M\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"64M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/vector\",\"name\":\"vector-lib\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"GRPC\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"image\":\"docker.io/k8ssandra/medusa:0.31.0\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"/bin/sh\",\"-c\",\"for process in /proc/[0-9]*; do\\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \\\"$process/cmdline\\\"; then kill \\\"${process#/proc/}\\\" || true; fi\\ndone\"]}}},\"name\":\"medusa\",\"ports\":[{\"containerPort\":50051,\"name\":\"grpc\"}],\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"initContainers\":[{\"args\":[\"-c\",\"cp -rf /etc/cassandra/* /cassandra-base-config/\"],\"command\":[\"/bin/sh\"],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init-base\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"args\":[\"config\",\"build\"],\"env\":[{\"name\":\"POD_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.podIP\"}}},{\"name\":\"HOST_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.hostIP\"}}},{\"name\":\"USE_HOST_IP_FOR_BROADCAST\",\"value\":\"false\"},{\"name\":\"RACK_NAME\",\"value\":\"b\"},{\"name\":\"PRODUCT_VERSION\",\"value\":\"5.0.4\"},{\"name\":\"PRODUCT_NAME\",\"value\":\"cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"CONFIG_FILE_DATA\",\"value\":\"{\\\"cassandra-yaml\\\":{},\\\"cluster-info\\\":{\\\"name\\\":\\\"demo\\\",\\\"seeds\\\":\\\"demo-seed-service,demo-dc1-additional-seed-service\\\"},\\\"datacenter-info\\\":{\\\"graph-enabled\\\":0,\\\"name\\\":\\\"dc1\\\",\\\"solr-enabled\\\":0,\\\"spark-enabled\\\":0}}\"}],\"image\":\"docker.io/k8ssandra/k8ssandra-client:v0.8.12\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/config\",\"name\":\"server-config\"},{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"command\":[\"/bin/sh\",\"-c\",\"# shellcheck shell=sh\\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\\n# The operator reads \\\"Damaged backup:\\\" and \\\"Volume in use:\\\" in the log. A retry would not help, so they are no failure.\\n\\n# Medusa leaves each download that fails, and then has no room for the next.\\nrm -rf \\\"${MEDUSA_TMP_DIR:-/tmp}\\\"/medusa-restore-*\\n[ -n \\\"$BACKUP_NAME\\\" ] || exit 0\\n\\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\\nmark=/var/lib/cassandra/.clone-mark\\nif [ -n \\\"$CLONE_MARK\\\" ] && ! grep -qsxF \\\"$CLONE_MARK\\\" \\\"$mark\\\"; then\\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\\n  echo \\\"$CLONE_MARK\\\" >\\\"$mark\\\" || exit\\nfi\\n\\nif [ -n \\\"$CHECKING_POD\\\" ] && [ \\\"$CHECKING_POD\\\" = \\\"$POD_NAME\\\" ]; then\\n  if ! report=$(medusa verify --backup-name=\\\"$BACKUP_NAME\\\" --enable-md5-checks); then\\n    printf '%s\\\\n' \\\"$report\\\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\\n    exit\\n  fi\\nfi\\n\\n/home/cassandra/docker-entrypoint.sh || exit\\n[ -n \\\"$CHECKING_POD\\\" ] || exit 0\\n\\n# The check above takes the store's word for what its objects hold.\\ncrc32='import functools, sys, zlib\\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\\\"\\\"), 0))'\\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\\n  data=${digest%Digest.crc32}Data.db\\n  sum=$(python3 -c \\\"$crc32\\\" <\\\"$data\\\") || exit\\n  if [ \\\"$sum\\\" != \\\"$(cat \\\"$digest\\\")\\\" ]; then\\n    echo \\\"Damaged backup: $data does not match its checksum\\\"\\n    break\\n  fi\\ndone\\n\"],\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"RESTORE\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"envFrom\":[{\"configMapRef\":{\"name\":\"demo-dc1-restore\",\"optional\":true}}],\"image\":\"docker.io/k8ssandra/medusa:0.31.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa-restore\",\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"securityContext\":{\"fsGroup\":999,\"runAsGroup\":999,\"runAsNonRoot\":true,\"runAsUser\":999,\"seccompProfile\":{\"type\":\"RuntimeDefault\"}},\"terminationGracePeriodSeconds\":120,\"volumes\":[{\"emptyDir\":{},\"name\":\"server-config\"},{\"emptyDir\":{},\"name\":\"server-logs\"},{\"emptyDir\":{},\"name\":\"tmp\"},{\"emptyDir\":{},\"name\":\"etc-cassandra\"},{\"emptyDir\":{},\"name\":\"server-config-base\"},{\"emptyDir\":{},\"name\":\"vector-lib\"},{\"configMap\":{\"name\":\"demo-dc1-medusa\"},\"name\":\"medusa-config\"},{\"emptyDir\":{},\"name\":\"medusa-tmp\"}]}}"
  creationTimestamp: "2026-12-31T21:04:18Z"
  generation: 1
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/rack: b
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/applied-digest": {}
          "f:cassandra.datastax.com/applied-template": {}
        "f:labels":
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/rack": {}
        "f:ownerReferences":
          "k:{\"uid\":\"ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d\"}": {}
      "f:spec":
        "f:minReadySeconds": {}
        "f:podManagementPolicy": {}
        "f:replicas": {}
        "f:selector": {}
        "f:serviceName": {}
        "f:template":
          "f:metadata":
            "f:annotations":
              "f:cassandra.datastax.com/inputs-digest": {}
              "f:cassandra.datastax.com/managed-annotations": {}
              "f:cassandra.datastax.com/managed-labels": {}
              "f:cassandra.datastax.com/rendering-digest": {}
              "f:cassandra.datastax.com/server-version": {}
            "f:labels":
              "f:app.kubernetes.io/created-by": {}
              "f:app.kubernetes.io/instance": {}
              "f:app.kubernetes.io/managed-by": {}
              "f:app.kubernetes.io/name": {}
              "f:app.kubernetes.io/version": {}
              "f:cassandra.datastax.com/cluster": {}
              "f:cassandra.datastax.com/datacenter": {}
              "f:cassandra.datastax.com/node-state": {}
              "f:cassandra.datastax.com/rack": {}
          "f:spec":
            "f:affinity":
              "f:podAntiAffinity":
                "f:requiredDuringSchedulingIgnoredDuringExecution": {}
            "f:containers":
              "k:{\"name\":\"cassandra\"}":
                ".": {}
                "f:env":
                  "k:{\"name\":\"DS_LICENSE\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MGMT_API_DISABLE_MCAC\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MGMT_API_EXPLICIT_START\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MGMT_API_LISTEN_TCP_PORT\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MGMT_API_NO_KEEP_ALIVE\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"NODE_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"USE_MGMT_API\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:lifecycle":
                  "f:preStop":
                    "f:exec":
                      "f:command": {}
                "f:livenessProbe":
                  "f:httpGet":
                    "f:path": {}
                    "f:port": {}
                  "f:initialDelaySeconds": {}
                  "f:periodSeconds": {}
                  "f:timeoutSeconds": {}
                "f:name": {}
                "f:ports":
                  "k:{\"containerPort\":7000,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":7001,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":7199,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":8080,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":9000,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":9042,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":9103,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":9142,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                "f:readinessProbe":
                  "f:failureThreshold": {}
                  "f:httpGet":
                    "f:path": {}
                    "f:port": {}
                  "f:periodSeconds": {}
                  "f:timeoutSeconds": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/config\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/etc/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/tmp\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/log/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"medusa\"}":
                ".": {}
                "f:env":
                  "k:{\"name\":\"MEDUSA_CQL_PASSWORD\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:secretKeyRef": {}
                  "k:{\"name\":\"MEDUSA_CQL_USERNAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:secretKeyRef": {}
                  "k:{\"name\":\"MEDUSA_MODE\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MEDUSA_TMP_DIR\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:lifecycle":
                  "f:preStop":
                    "f:exec":
                      "f:command": {}
                "f:name": {}
                "f:ports":
                  "k:{\"containerPort\":50051,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/etc/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/etc/medusa\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/tmp\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"server-system-logger\"}":
                ".": {}
                "f:env":
                  "k:{\"name\":\"CLUSTER_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"DATACENTER_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"NAMESPACE\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"NODE_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"RACK_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/var/lib/vector\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/log/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
            "f:initContainers":
              "k:{\"name\":\"medusa-restore\"}":
                ".": {}
                "f:command": {}
                "f:env":
                  "k:{\"name\":\"MEDUSA_CQL_PASSWORD\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:secretKeyRef": {}
                  "k:{\"name\":\"MEDUSA_CQL_USERNAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:secretKeyRef": {}
                  "k:{\"name\":\"MEDUSA_MODE\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MEDUSA_TMP_DIR\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                "f:envFrom": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/etc/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/etc/medusa\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/tmp\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"server-config-init\"}":
                ".": {}
                "f:args": {}
                "f:env":
                  "k:{\"name\":\"CONFIG_FILE_DATA\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"HOST_IP\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"POD_IP\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"PRODUCT_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"PRODUCT_VERSION\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"RACK_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"USE_HOST_IP_FOR_BROADCAST\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:cpu": {}
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/cassandra-base-config\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/config\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"server-config-init-base\"}":
                ".": {}
                "f:args": {}
                "f:command": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:cpu": {}
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/cassandra-base-config\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"server-data-check\"}":
                ".": {}
                "f:args": {}
                "f:command": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
            "f:securityContext":
              "f:fsGroup": {}
              "f:runAsGroup": {}
              "f:runAsNonRoot": {}
              "f:runAsUser": {}
              "f:seccompProfile":
                "f:type": {}
            "f:terminationGracePeriodSeconds": {}
            "f:volumes":
              "k:{\"name\":\"etc-cassandra\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"medusa-config\"}":
                ".": {}
                "f:configMap":
                  "f:name": {}
                "f:name": {}
              "k:{\"name\":\"medusa-tmp\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"server-config\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"server-config-base\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"server-logs\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"tmp\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"vector-lib\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
        "f:updateStrategy":
          "f:type": {}
        "f:volumeClaimTemplates": {}
    manager: cassandra-operator
    operation: Apply
    time: "2026-12-31T21:04:18Z"
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        "f:availableReplicas": {}
        "f:collisionCount": {}
        "f:currentReplicas": {}
        "f:currentRevision": {}
        "f:observedGeneration": {}
        "f:readyReplicas": {}
        "f:replicas": {}
        "f:updateRevision": {}
        "f:updatedReplicas": {}
    manager: kube-controller-manager
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:20Z"
  name: demo-dc1-b-sts
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d
  resourceVersion: "355"
  uid: 4b7c60be-daa0-4c4d-acd9-58cd58561393
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      cassandra.datastax.com/cluster: demo
      cassandra.datastax.com/datacenter: dc1
      cassandra.datastax.com/rack: b
  serviceName: demo-dc1-all-pods-service
  template:
    metadata:
      annotations:
        cassandra.datastax.com/inputs-digest: 46c3fce4389b2a602d92bd3f
        cassandra.datastax.com/managed-annotations: ""
        cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/node-state,cassandra.datastax.com/rack
        cassandra.datastax.com/rendering-digest: 027cbf06cbd06e5c5b770ecc
        cassandra.datastax.com/server-version: cassandra/5.0.4
      labels:
        app.kubernetes.io/created-by: cass-operator
        app.kubernetes.io/instance: cassandra-demo
        app.kubernetes.io/managed-by: cass-operator
        app.kubernetes.io/name: cassandra
        app.kubernetes.io/version: "5.0.4"
        cassandra.datastax.com/cluster: demo
        cassandra.datastax.com/datacenter: dc1
        cassandra.datastax.com/node-state: Ready-to-Start
        cassandra.datastax.com/rack: b
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: cassandra.datastax.com/cluster
                operator: Exists
              - key: cassandra.datastax.com/datacenter
                operator: Exists
              - key: cassandra.datastax.com/rack
                operator: Exists
            topologyKey: kubernetes.io/hostname
      containers:
      - env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: NODE_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: spec.nodeName
        - name: DS_LICENSE
          value: accept
        - name: USE_MGMT_API
          value: "true"
        - name: MGMT_API_NO_KEEP_ALIVE
          value: "true"
        - name: MGMT_API_EXPLICIT_START
          value: "true"
        - name: MGMT_API_LISTEN_TCP_PORT
          value: "8080"
        - name: MGMT_API_DISABLE_MCAC
          value: "true"
        image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - curl
              - -X
              - POST
              - -s
              - -m
              - "0"
              - -o
              - /dev/null
              - --show-error
              - --fail
              - http://localhost:8080/api/v0/ops/node/drain
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /api/v0/probes/liveness
            port: 8080
            scheme: HTTP
          initialDelaySeconds: 15
          periodSeconds: 15
          successThreshold: 1
          timeoutSeconds: 10
        name: cassandra
        ports:
        - containerPort: 9042
          name: native
          protocol: TCP
        - containerPort: 9142
          name: tls-native
          protocol: TCP
        - containerPort: 7000
          name: internode
          protocol: TCP
        - containerPort: 7001
          name: tls-internode
          protocol: TCP
        - containerPort: 7199
          name: jmx
          protocol: TCP
        - containerPort: 8080
          name: mgmt-api-http
          protocol: TCP
        - containerPort: 9103
          name: prometheus
          protocol: TCP
        - containerPort: 9000
          name: metrics
          protocol: TCP
        readinessProbe:
          failureThreshold: 2
          httpGet:
            path: /api/v0/probes/readiness
            port: 8080
            scheme: HTTP
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 10
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/cassandra
          name: etc-cassandra
        - mountPath: /var/log/cassandra
          name: server-logs
        - mountPath: /var/lib/cassandra
          name: server-data
        - mountPath: /config
          name: server-config
      - env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: NODE_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: spec.nodeName
        - name: CLUSTER_NAME
          value: demo
        - name: DATACENTER_NAME
          value: dc1
        - name: RACK_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.labels['cassandra.datastax.com/rack']
        - name: NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        image: docker.io/k8ssandra/system-logger:v1.32.0
        imagePullPolicy: IfNotPresent
        name: server-system-logger
        resources:
          limits:
            memory: 128M
          requests:
            cpu: 100m
            memory: 64M
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /var/log/cassandra
          name: server-logs
        - mountPath: /var/lib/vector
          name: vector-lib
      - env:
        - name: MEDUSA_MODE
          value: GRPC
        - name: MEDUSA_TMP_DIR
          value: /var/lib/cassandra
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: MEDUSA_CQL_USERNAME
          valueFrom:
            secretKeyRef:
              key: username
              name: demo-medusa
        - name: MEDUSA_CQL_PASSWORD
          valueFrom:
            secretKeyRef:
              key: password
              name: demo-medusa
        image: docker.io/k8ssandra/medusa:0.31.0
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - /bin/sh
              - -c
              - "for process in /proc/[0-9]*; do\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \"$process/cmdline\"; then kill \"${process#/proc/}\" || true; fi\ndone"
        name: medusa
        ports:
        - containerPort: 50051
          name: grpc
          protocol: TCP
        resources:
          limits:
            memory: 8Gi
          requests:
            cpu: 100m
            memory: 100Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /etc/cassandra
          name: server-config
        - mountPath: /var/lib/cassandra
          name: server-data
        - mountPath: /etc/medusa
          name: medusa-config
        - mountPath: /tmp
          name: medusa-tmp
      dnsPolicy: ClusterFirst
      initContainers:
      - args:
        - -c
        - cp -rf /etc/cassandra/* /cassandra-base-config/
        command:
        - /bin/sh
        image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
        imagePullPolicy: IfNotPresent
        name: server-config-init-base
        resources:
          limits:
            cpu: "1"
            memory: 384M
          requests:
            cpu: "1"
            memory: 256M
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /cassandra-base-config
          name: server-config-base
      - args:
        - config
        - build
        env:
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        - name: HOST_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.hostIP
        - name: USE_HOST_IP_FOR_BROADCAST
          value: "false"
        - name: RACK_NAME
          value: b
        - name: PRODUCT_VERSION
          value: "5.0.4"
        - name: PRODUCT_NAME
          value: cassandra
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: CONFIG_FILE_DATA
          value: "{\"cassandra-yaml\":{},\"cluster-info\":{\"name\":\"demo\",\"seeds\":\"demo-seed-service,demo-dc1-additional-seed-service\"},\"datacenter-info\":{\"graph-enabled\":0,\"name\":\"dc1\",\"solr-enabled\":0,\"spark-enabled\":0}}"
        image: docker.io/k8ssandra/k8ssandra-client:v0.8.12
        imagePullPolicy: IfNotPresent
        name: server-config-init
        resources:
          limits:
            cpu: "1"
            memory: 384M
          requests:
            cpu: "1"
            memory: 256M
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /config
          name: server-config
        - mountPath: /cassandra-base-config
          name: server-config-base
      - command:
        - /bin/sh
        - -c
        - "# shellcheck shell=sh\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\n# The operator reads \"Damaged backup:\" and \"Volume in use:\" in the log. A retry would not help, so they are no failure.\n\n# Medusa leaves each download that fails, and then has no room for the next.\nrm -rf \"${MEDUSA_TMP_DIR:-/tmp}\"/medusa-restore-*\n[ -n \"$BACKUP_NAME\" ] || exit 0\n\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\nmark=/var/lib/cassandra/.clone-mark\nif [ -n \"$CLONE_MARK\" ] && ! grep -qsxF \"$CLONE_MARK\" \"$mark\"; then\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\n  echo \"$CLONE_MARK\" >\"$mark\" || exit\nfi\n\nif [ -n \"$CHECKING_POD\" ] && [ \"$CHECKING_POD\" = \"$POD_NAME\" ]; then\n  if ! report=$(medusa verify --backup-name=\"$BACKUP_NAME\" --enable-md5-checks); then\n    printf '%s\\n' \"$report\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\n    exit\n  fi\nfi\n\n/home/cassandra/docker-entrypoint.sh || exit\n[ -n \"$CHECKING_POD\" ] || exit 0\n\n# The check above takes the store's word for what its objects hold.\ncrc32='import functools, sys, zlib\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\"\"), 0))'\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\n  data=${digest%Digest.crc32}Data.db\n  sum=$(python3 -c \"$crc32\" <\"$data\") || exit\n  if [ \"$sum\" != \"$(cat \"$digest\")\" ]; then\n    echo \"Damaged backup: $data does not match its checksum\"\n    break\n  fi\ndone\n"
        env:
        - name: MEDUSA_MODE
          value: RESTORE
        - name: MEDUSA_TMP_DIR
          value: /var/lib/cassandra
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: MEDUSA_CQL_USERNAME
          valueFrom:
            secretKeyRef:
              key: username
              name: demo-medusa
        - name: MEDUSA_CQL_PASSWORD
          valueFrom:
            secretKeyRef:
              key: password
              name: demo-medusa
        envFrom:
        - configMapRef:
            name: demo-dc1-restore
            optional: true
        image: docker.io/k8ssandra/medusa:0.31.0
        imagePullPolicy: IfNotPresent
        name: medusa-restore
        resources:
          limits:
            memory: 8Gi
          requests:
            cpu: 100m
            memory: 100Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /etc/cassandra
          name: server-config
        - mountPath: /var/lib/cassandra
          name: server-data
        - mountPath: /etc/medusa
          name: medusa-config
        - mountPath: /tmp
          name: medusa-tmp
      - args:
        - /dev/termination-log
        - /var/lib/cassandra
        command:
        - /bin/sh
        - -c
        - "# shellcheck shell=sh\n# Writes \"data\" or \"empty\" to the file $0, or nothing if a volume cannot be read.\nreport=empty\nfor volume; do\n  for file in \"$volume\"/*/*/*-Data.db \"$volume\"/*/*/*/*-Data.db \"$volume\"/*/*/*/*/*-Data.db; do\n    if [ -e \"$file\" ]; then printf data >\"$0\"; exit 0; fi\n  done\n  for directory in \"$volume\" \"$volume\"/*; do\n    if [ -d \"$directory\" ] && [ ! -r \"$directory\" ] && [ \"${directory##*/}\" != lost+found ]; then report=; fi\n  done\ndone\nprintf %s \"$report\" >\"$0\"\nexit 0\n"
        image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
        imagePullPolicy: IfNotPresent
        name: server-data-check
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /var/lib/cassandra
          name: server-data
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 999
        runAsGroup: 999
        runAsNonRoot: true
        runAsUser: 999
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 120
      volumes:
      - emptyDir: {}
        name: server-config
      - emptyDir: {}
        name: server-logs
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: etc-cassandra
      - emptyDir: {}
        name: server-config-base
      - emptyDir: {}
        name: vector-lib
      - configMap:
          defaultMode: 420
          name: demo-dc1-medusa
        name: medusa-config
      - emptyDir: {}
        name: medusa-tmp
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        cassandra.datastax.com/asked-shape: 80161e92dd41429b1eb6bdfa
        cassandra.datastax.com/managed-annotations: ""
        cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/rack
      labels:
        app.kubernetes.io/created-by: cass-operator
        app.kubernetes.io/instance: cassandra-demo
        app.kubernetes.io/managed-by: cass-operator
        app.kubernetes.io/name: cassandra
        app.kubernetes.io/version: "5.0.4"
        cassandra.datastax.com/cluster: demo
        cassandra.datastax.com/datacenter: dc1
        cassandra.datastax.com/rack: b
      name: server-data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 5Gi
      volumeMode: Filesystem
    status:
      phase: Pending
status:
  availableReplicas: 1
  collisionCount: 0
  currentReplicas: 1
  currentRevision: demo-dc1-b-sts-75f6fb5877
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updateRevision: demo-dc1-b-sts-75f6fb5877
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: 39bf1382e7cf08c984b549f1
    cassandra.datastax.com/applied-template: "{\"revision\":{\"inputs\":\"46c3fce4389b2a602d92bd3f\",\"rendering\":\"21c418facdca6f346e466f41\",\"version\":\"cassandra/5.0.4\",\"triggers\":{}},\"spec\":{\"affinity\":{\"podAntiAffinity\":{\"requiredDuringSchedulingIgnoredDuringExecution\":[{\"labelSelector\":{\"matchExpressions\":[{\"key\":\"cassandra.datastax.com/cluster\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/datacenter\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/rack\",\"operator\":\"Exists\"}]},\"topologyKey\":\"kubernetes.io/hostname\"}]}},\"containers\":[{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"DS_LICENSE\",\"value\":\"accept\"},{\"name\":\"USE_MGMT_API\",\"value\":\"true\"},{\"name\":\"MGMT_API_NO_KEEP_ALIVE\",\"value\":\"true\"},{\"name\":\"MGMT_API_EXPLICIT_START\",\"value\":\"true\"},{\"name\":\"MGMT_API_LISTEN_TCP_PORT\",\"value\":\"8080\"},{\"name\":\"MGMT_API_DISABLE_MCAC\",\"value\":\"true\"}],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"curl\",\"-X\",\"POST\",\"-s\",\"-m\",\"0\",\"-o\",\"/dev/null\",\"--show-error\",\"--fail\",\"http://localhost:8080/api/v0/ops/node/drain\"]}}},\"livenessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/liveness\",\"port\":8080},\"initialDelaySeconds\":15,\"periodSeconds\":15,\"timeoutSeconds\":10},\"name\":\"cassandra\",\"ports\":[{\"containerPort\":9042,\"name\":\"native\"},{\"containerPort\":9142,\"name\":\"tls-native\"},{\"containerPort\":7000,\"name\":\"internode\"},{\"containerPort\":7001,\"name\":\"tls-internode\"},{\"containerPort\":7199,\"name\":\"jmx\"},{\"containerPort\":8080,\"name\":\"mgmt-api-http\"},{\"containerPort\":9103,\"name\":\"prometheus\"},{\"containerPort\":9000,\"name\":\"metrics\"}],\"readinessProbe\":{\"failureThreshold\":2,\"httpGet\":{\"path\":\"/api/v0/probes/readiness\",\"port\":8080},\"periodSeconds\":10,\"timeoutSeconds\":10},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/tmp\",\"name\":\"tmp\"},{\"mountPath\":\"/etc/cassandra\",\"name\":\"etc-cassandra\"},{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/config\",\"name\":\"server-config\"}]},{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"CLUSTER_NAME\",\"value\":\"demo\"},{\"name\":\"DATACENTER_NAME\",\"value\":\"dc1\"},{\"name\":\"RACK_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.labels['cassandra.datastax.com/rack']\"}}},{\"name\":\"NAMESPACE\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.namespace\"}}}],\"image\":\"docker.io/k8ssandra/system-logger:v1.32.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-system-logger\",\"resources\":{\"limits\":{\"memory\":\"128M\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"64M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/vector\",\"name\":\"vector-lib\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"GRPC\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"image\":\"docker.io/k8ssandra/medusa:0.31.0\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"/bin/sh\",\"-c\",\"for process in /proc/[0-9]*; do\\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \\\"$process/cmdline\\\"; then kill \\\"${process#/proc/}\\\" || true; fi\\ndone\"]}}},\"name\":\"medusa\",\"ports\":[{\"containerPort\":50051,\"name\":\"grpc\"}],\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"initContainers\":[{\"args\":[\"-c\",\"cp -rf /etc/cassandra/* /cassandra-base-config/\"],\"command\":[\"/bin/sh\"],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init-base\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"args\":[\"config\",\"build\"],\"env\":[{\"name\":\"POD_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.podIP\"}}},{\"name\":\"HOST_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.hostIP\"}}},{\"name\":\"USE_HOST_IP_FOR_BROADCAST\",\"value\":\"false\"},{\"name\":\"RACK_NAME\",\"value\":\"c\"},{\"name\":\"PRODUCT_VERSION\",\"value\":\"5.0.4\"},{\"name\":\"PRODUCT_NAME\",\"value\":\"cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"CONFIG_FILE_DATA\",\"value\":\"{\\\"cassandra-yaml\\\":{},\\\"cluster-info\\\":{\\\"name\\\":\\\"demo\\\",\\\"seeds\\\":\\\"demo-seed-service,demo-dc1-additional-seed-service\\\"},\\\"datacenter-info\\\":{\\\"graph-enabled\\\":0,\\\"name\\\":\\\"dc1\\\",\\\"solr-enabled\\\":0,\\\"spark-enabled\\\":0}}\"}],\"image\":\"docker.io/k8ssandra/k8ssandra-client:v0.8.12\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/config\",\"name\":\"server-config\"},{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"command\":[\"/bin/sh\",\"-c\",\"# shellcheck shell=sh\\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\\n# The operator reads \\\"Damaged backup:\\\" and \\\"Volume in use:\\\" in the log. A retry would not help, so they are no failure.\\n\\n# Medusa leaves each download that fails, and then has no room for the next.\\nrm -rf \\\"${MEDUSA_TMP_DIR:-/tmp}\\\"/medusa-restore-*\\n[ -n \\\"$BACKUP_NAME\\\" ] || exit 0\\n\\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\\nmark=/var/lib/cassandra/.clone-mark\\nif [ -n \\\"$CLONE_MARK\\\" ] && ! grep -qsxF \\\"$CLONE_MARK\\\" \\\"$mark\\\"; then\\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\\n  echo \\\"$CLONE_MARK\\\" >\\\"$mark\\\" || exit\\nfi\\n\\nif [ -n \\\"$CHECKING_POD\\\" ] && [ \\\"$CHECKING_POD\\\" = \\\"$POD_NAME\\\" ]; then\\n  if ! report=$(medusa verify --backup-name=\\\"$BACKUP_NAME\\\" --enable-md5-checks); then\\n    printf '%s\\\\n' \\\"$report\\\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\\n    exit\\n  fi\\nfi\\n\\n/home/cassandra/docker-entrypoint.sh || exit\\n[ -n \\\"$CHECKING_POD\\\" ] || exit 0\\n\\n# The check above takes the store's word for what its objects hold.\\ncrc32='import functools, sys, zlib\\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\\\"\\\"), 0))'\\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\\n  data=${digest%Digest.crc32}Data.db\\n  sum=$(python3 -c \\\"$crc32\\\" <\\\"$data\\\") || exit\\n  if [ \\\"$sum\\\" != \\\"$(cat \\\"$digest\\\")\\\" ]; then\\n    echo \\\"Damaged backup: $data does not match its checksum\\\"\\n    break\\n  fi\\ndone\\n\"],\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"RESTORE\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"envFrom\":[{\"configMapRef\":{\"name\":\"demo-dc1-restore\",\"optional\":true}}],\"image\":\"docker.io/k8ssandra/medusa:0.31.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa-restore\",\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"securityContext\":{\"fsGroup\":999,\"runAsGroup\":999,\"runAsNonRoot\":true,\"runAsUser\":999,\"seccompProfile\":{\"type\":\"RuntimeDefault\"}},\"terminationGracePeriodSeconds\":120,\"volumes\":[{\"emptyDir\":{},\"name\":\"server-config\"},{\"emptyDir\":{},\"name\":\"server-logs\"},{\"emptyDir\":{},\"name\":\"tmp\"},{\"emptyDir\":{},\"name\":\"etc-cassandra\"},{\"emptyDir\":{},\"name\":\"server-config-base\"},{\"emptyDir\":{},\"name\":\"vector-lib\"},{\"configMap\":{\"name\":\"demo-dc1-medusa\"},\"name\":\"medusa-config\"},{\"emptyDir\":{},\"name\":\"medusa-tmp\"}]}}"
  creationTimestamp: "2026-12-31T21:04:18Z"
  generation: 1
  labels:
    app.kubernetes.io/created-by: cass-operator
    app.kubernetes.io/instance: cassandra-demo
    app.kubernetes.io/managed-by: cass-operator
    app.kubernetes.io/name: cassandra
    app.kubernetes.io/version: "5.0.4"
    cassandra.datastax.com/cluster: demo
    cassandra.datastax.com/datacenter: dc1
    cassandra.datastax.com/rack: c
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/applied-digest": {}
          "f:cassandra.datastax.com/applied-template": {}
        "f:labels":
          "f:app.kubernetes.io/created-by": {}
          "f:app.kubernetes.io/instance": {}
          "f:app.kubernetes.io/managed-by": {}
          "f:app.kubernetes.io/name": {}
          "f:app.kubernetes.io/version": {}
          "f:cassandra.datastax.com/cluster": {}
          "f:cassandra.datastax.com/datacenter": {}
          "f:cassandra.datastax.com/rack": {}
        "f:ownerReferences":
          "k:{\"uid\":\"ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d\"}": {}
      "f:spec":
        "f:minReadySeconds": {}
        "f:podManagementPolicy": {}
        "f:replicas": {}
        "f:selector": {}
        "f:serviceName": {}
        "f:template":
          "f:metadata":
            "f:annotations":
              "f:cassandra.datastax.com/inputs-digest": {}
              "f:cassandra.datastax.com/managed-annotations": {}
              "f:cassandra.datastax.com/managed-labels": {}
              "f:cassandra.datastax.com/rendering-digest": {}
              "f:cassandra.datastax.com/server-version": {}
            "f:labels":
              "f:app.kubernetes.io/created-by": {}
              "f:app.kubernetes.io/instance": {}
              "f:app.kubernetes.io/managed-by": {}
              "f:app.kubernetes.io/name": {}
              "f:app.kubernetes.io/version": {}
              "f:cassandra.datastax.com/cluster": {}
              "f:cassandra.datastax.com/datacenter": {}
              "f:cassandra.datastax.com/node-state": {}
              "f:cassandra.datastax.com/rack": {}
          "f:spec":
            "f:affinity":
              "f:podAntiAffinity":
                "f:requiredDuringSchedulingIgnoredDuringExecution": {}
            "f:containers":
              "k:{\"name\":\"cassandra\"}":
                ".": {}
                "f:env":
                  "k:{\"name\":\"DS_LICENSE\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MGMT_API_DISABLE_MCAC\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MGMT_API_EXPLICIT_START\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MGMT_API_LISTEN_TCP_PORT\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MGMT_API_NO_KEEP_ALIVE\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"NODE_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"USE_MGMT_API\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:lifecycle":
                  "f:preStop":
                    "f:exec":
                      "f:command": {}
                "f:livenessProbe":
                  "f:httpGet":
                    "f:path": {}
                    "f:port": {}
                  "f:initialDelaySeconds": {}
                  "f:periodSeconds": {}
                  "f:timeoutSeconds": {}
                "f:name": {}
                "f:ports":
                  "k:{\"containerPort\":7000,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":7001,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":7199,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":8080,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":9000,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":9042,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":9103,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                  "k:{\"containerPort\":9142,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                "f:readinessProbe":
                  "f:failureThreshold": {}
                  "f:httpGet":
                    "f:path": {}
                    "f:port": {}
                  "f:periodSeconds": {}
                  "f:timeoutSeconds": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/config\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/etc/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/tmp\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/log/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"medusa\"}":
                ".": {}
                "f:env":
                  "k:{\"name\":\"MEDUSA_CQL_PASSWORD\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:secretKeyRef": {}
                  "k:{\"name\":\"MEDUSA_CQL_USERNAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:secretKeyRef": {}
                  "k:{\"name\":\"MEDUSA_MODE\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MEDUSA_TMP_DIR\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:lifecycle":
                  "f:preStop":
                    "f:exec":
                      "f:command": {}
                "f:name": {}
                "f:ports":
                  "k:{\"containerPort\":50051,\"protocol\":\"TCP\"}":
                    ".": {}
                    "f:containerPort": {}
                    "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/etc/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/etc/medusa\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/tmp\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"server-system-logger\"}":
                ".": {}
                "f:env":
                  "k:{\"name\":\"CLUSTER_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"DATACENTER_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"NAMESPACE\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"NODE_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"RACK_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/var/lib/vector\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/log/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
            "f:initContainers":
              "k:{\"name\":\"medusa-restore\"}":
                ".": {}
                "f:command": {}
                "f:env":
                  "k:{\"name\":\"MEDUSA_CQL_PASSWORD\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:secretKeyRef": {}
                  "k:{\"name\":\"MEDUSA_CQL_USERNAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:secretKeyRef": {}
                  "k:{\"name\":\"MEDUSA_MODE\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"MEDUSA_TMP_DIR\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                "f:envFrom": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/etc/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/etc/medusa\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/tmp\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"server-config-init\"}":
                ".": {}
                "f:args": {}
                "f:env":
                  "k:{\"name\":\"CONFIG_FILE_DATA\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"HOST_IP\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"POD_IP\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"POD_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:valueFrom":
                      "f:fieldRef": {}
                  "k:{\"name\":\"PRODUCT_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"PRODUCT_VERSION\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"RACK_NAME\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                  "k:{\"name\":\"USE_HOST_IP_FOR_BROADCAST\"}":
                    ".": {}
                    "f:name": {}
                    "f:value": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:cpu": {}
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/cassandra-base-config\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
                  "k:{\"mountPath\":\"/config\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"server-config-init-base\"}":
                ".": {}
                "f:args": {}
                "f:command": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:resources":
                  "f:limits":
                    "f:cpu": {}
                    "f:memory": {}
                  "f:requests":
                    "f:cpu": {}
                    "f:memory": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/cassandra-base-config\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
              "k:{\"name\":\"server-data-check\"}":
                ".": {}
                "f:args": {}
                "f:command": {}
                "f:image": {}
                "f:imagePullPolicy": {}
                "f:name": {}
                "f:securityContext":
                  "f:allowPrivilegeEscalation": {}
                  "f:capabilities":
                    "f:drop": {}
                  "f:readOnlyRootFilesystem": {}
                "f:volumeMounts":
                  "k:{\"mountPath\":\"/var/lib/cassandra\"}":
                    ".": {}
                    "f:mountPath": {}
                    "f:name": {}
            "f:securityContext":
              "f:fsGroup": {}
              "f:runAsGroup": {}
              "f:runAsNonRoot": {}
              "f:runAsUser": {}
              "f:seccompProfile":
                "f:type": {}
            "f:terminationGracePeriodSeconds": {}
            "f:volumes":
              "k:{\"name\":\"etc-cassandra\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"medusa-config\"}":
                ".": {}
                "f:configMap":
                  "f:name": {}
                "f:name": {}
              "k:{\"name\":\"medusa-tmp\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"server-config\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"server-config-base\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"server-logs\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"tmp\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
              "k:{\"name\":\"vector-lib\"}":
                ".": {}
                "f:emptyDir": {}
                "f:name": {}
        "f:updateStrategy":
          "f:type": {}
        "f:volumeClaimTemplates": {}
    manager: cassandra-operator
    operation: Apply
    time: "2026-12-31T21:04:18Z"
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        "f:availableReplicas": {}
        "f:collisionCount": {}
        "f:currentReplicas": {}
        "f:currentRevision": {}
        "f:observedGeneration": {}
        "f:readyReplicas": {}
        "f:replicas": {}
        "f:updateRevision": {}
        "f:updatedReplicas": {}
    manager: kube-controller-manager
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:22Z"
  name: demo-dc1-c-sts
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: ddb0ebab-e225-4b9d-8a66-5dbc6c95a86d
  resourceVersion: "428"
  uid: 53d2e53e-88ea-41fd-8142-5464b17e67f6
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      cassandra.datastax.com/cluster: demo
      cassandra.datastax.com/datacenter: dc1
      cassandra.datastax.com/rack: c
  serviceName: demo-dc1-all-pods-service
  template:
    metadata:
      annotations:
        cassandra.datastax.com/inputs-digest: 46c3fce4389b2a602d92bd3f
        cassandra.datastax.com/managed-annotations: ""
        cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/node-state,cassandra.datastax.com/rack
        cassandra.datastax.com/rendering-digest: 21c418facdca6f346e466f41
        cassandra.datastax.com/server-version: cassandra/5.0.4
      labels:
        app.kubernetes.io/created-by: cass-operator
        app.kubernetes.io/instance: cassandra-demo
        app.kubernetes.io/managed-by: cass-operator
        app.kubernetes.io/name: cassandra
        app.kubernetes.io/version: "5.0.4"
        cassandra.datastax.com/cluster: demo
        cassandra.datastax.com/datacenter: dc1
        cassandra.datastax.com/node-state: Ready-to-Start
        cassandra.datastax.com/rack: c
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchExpressions:
              - key: cassandra.datastax.com/cluster
                operator: Exists
              - key: cassandra.datastax.com/datacenter
                operator: Exists
              - key: cassandra.datastax.com/rack
                operator: Exists
            topologyKey: kubernetes.io/hostname
      containers:
      - env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: NODE_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: spec.nodeName
        - name: DS_LICENSE
          value: accept
        - name: USE_MGMT_API
          value: "true"
        - name: MGMT_API_NO_KEEP_ALIVE
          value: "true"
        - name: MGMT_API_EXPLICIT_START
          value: "true"
        - name: MGMT_API_LISTEN_TCP_PORT
          value: "8080"
        - name: MGMT_API_DISABLE_MCAC
          value: "true"
        image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - curl
              - -X
              - POST
              - -s
              - -m
              - "0"
              - -o
              - /dev/null
              - --show-error
              - --fail
              - http://localhost:8080/api/v0/ops/node/drain
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /api/v0/probes/liveness
            port: 8080
            scheme: HTTP
          initialDelaySeconds: 15
          periodSeconds: 15
          successThreshold: 1
          timeoutSeconds: 10
        name: cassandra
        ports:
        - containerPort: 9042
          name: native
          protocol: TCP
        - containerPort: 9142
          name: tls-native
          protocol: TCP
        - containerPort: 7000
          name: internode
          protocol: TCP
        - containerPort: 7001
          name: tls-internode
          protocol: TCP
        - containerPort: 7199
          name: jmx
          protocol: TCP
        - containerPort: 8080
          name: mgmt-api-http
          protocol: TCP
        - containerPort: 9103
          name: prometheus
          protocol: TCP
        - containerPort: 9000
          name: metrics
          protocol: TCP
        readinessProbe:
          failureThreshold: 2
          httpGet:
            path: /api/v0/probes/readiness
            port: 8080
            scheme: HTTP
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 10
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/cassandra
          name: etc-cassandra
        - mountPath: /var/log/cassandra
          name: server-logs
        - mountPath: /var/lib/cassandra
          name: server-data
        - mountPath: /config
          name: server-config
      - env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: NODE_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: spec.nodeName
        - name: CLUSTER_NAME
          value: demo
        - name: DATACENTER_NAME
          value: dc1
        - name: RACK_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.labels['cassandra.datastax.com/rack']
        - name: NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        image: docker.io/k8ssandra/system-logger:v1.32.0
        imagePullPolicy: IfNotPresent
        name: server-system-logger
        resources:
          limits:
            memory: 128M
          requests:
            cpu: 100m
            memory: 64M
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /var/log/cassandra
          name: server-logs
        - mountPath: /var/lib/vector
          name: vector-lib
      - env:
        - name: MEDUSA_MODE
          value: GRPC
        - name: MEDUSA_TMP_DIR
          value: /var/lib/cassandra
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: MEDUSA_CQL_USERNAME
          valueFrom:
            secretKeyRef:
              key: username
              name: demo-medusa
        - name: MEDUSA_CQL_PASSWORD
          valueFrom:
            secretKeyRef:
              key: password
              name: demo-medusa
        image: docker.io/k8ssandra/medusa:0.31.0
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - /bin/sh
              - -c
              - "for process in /proc/[0-9]*; do\n  if grep -qs 'medusa[.]service[.]grpc[.]server' \"$process/cmdline\"; then kill \"${process#/proc/}\" || true; fi\ndone"
        name: medusa
        ports:
        - containerPort: 50051
          name: grpc
          protocol: TCP
        resources:
          limits:
            memory: 8Gi
          requests:
            cpu: 100m
            memory: 100Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /etc/cassandra
          name: server-config
        - mountPath: /var/lib/cassandra
          name: server-data
        - mountPath: /etc/medusa
          name: medusa-config
        - mountPath: /tmp
          name: medusa-tmp
      dnsPolicy: ClusterFirst
      initContainers:
      - args:
        - -c
        - cp -rf /etc/cassandra/* /cassandra-base-config/
        command:
        - /bin/sh
        image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
        imagePullPolicy: IfNotPresent
        name: server-config-init-base
        resources:
          limits:
            cpu: "1"
            memory: 384M
          requests:
            cpu: "1"
            memory: 256M
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /cassandra-base-config
          name: server-config-base
      - args:
        - config
        - build
        env:
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        - name: HOST_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.hostIP
        - name: USE_HOST_IP_FOR_BROADCAST
          value: "false"
        - name: RACK_NAME
          value: c
        - name: PRODUCT_VERSION
          value: "5.0.4"
        - name: PRODUCT_NAME
          value: cassandra
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: CONFIG_FILE_DATA
          value: "{\"cassandra-yaml\":{},\"cluster-info\":{\"name\":\"demo\",\"seeds\":\"demo-seed-service,demo-dc1-additional-seed-service\"},\"datacenter-info\":{\"graph-enabled\":0,\"name\":\"dc1\",\"solr-enabled\":0,\"spark-enabled\":0}}"
        image: docker.io/k8ssandra/k8ssandra-client:v0.8.12
        imagePullPolicy: IfNotPresent
        name: server-config-init
        resources:
          limits:
            cpu: "1"
            memory: 384M
          requests:
            cpu: "1"
            memory: 256M
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /config
          name: server-config
        - mountPath: /cassandra-base-config
          name: server-config-base
      - command:
        - /bin/sh
        - -c
        - "# shellcheck shell=sh\n# Runs the entrypoint of Medusa's image, and with CHECKING_POD set checks the backup's files.\n# The operator reads \"Damaged backup:\" and \"Volume in use:\" in the log. A retry would not help, so they are no failure.\n\n# Medusa leaves each download that fails, and then has no room for the next.\nrm -rf \"${MEDUSA_TMP_DIR:-/tmp}\"/medusa-restore-*\n[ -n \"$BACKUP_NAME\" ] || exit 0\n\n# A new PVC can be bound to a volume that has data. A clone replaces only what an attempt of its own has put there.\nmark=/var/lib/cassandra/.clone-mark\nif [ -n \"$CLONE_MARK\" ] && ! grep -qsxF \"$CLONE_MARK\" \"$mark\"; then\n  find /var/lib/cassandra -name lost+found -prune -o -name '*-Data.db' -print -o -name 'CommitLog-*' -print |\n    sed -n '1s/^/Volume in use: /p' | grep . && exit\n  echo \"$CLONE_MARK\" >\"$mark\" || exit\nfi\n\nif [ -n \"$CHECKING_POD\" ] && [ \"$CHECKING_POD\" = \"$POD_NAME\" ]; then\n  if ! report=$(medusa verify --backup-name=\"$BACKUP_NAME\" --enable-md5-checks); then\n    printf '%s\\n' \"$report\" | sed -n 's/^  - /Damaged backup: /p' | head -n 20 | grep .\n    exit\n  fi\nfi\n\n/home/cassandra/docker-entrypoint.sh || exit\n[ -n \"$CHECKING_POD\" ] || exit 0\n\n# The check above takes the store's word for what its objects hold.\ncrc32='import functools, sys, zlib\nprint(functools.reduce(lambda crc, block: zlib.crc32(block, crc), iter(lambda: sys.stdin.buffer.read(1 << 20), b\"\"), 0))'\nfind /var/lib/cassandra -name lost+found -prune -o -name '*-Digest.crc32' -print | while read -r digest; do\n  data=${digest%Digest.crc32}Data.db\n  sum=$(python3 -c \"$crc32\" <\"$data\") || exit\n  if [ \"$sum\" != \"$(cat \"$digest\")\" ]; then\n    echo \"Damaged backup: $data does not match its checksum\"\n    break\n  fi\ndone\n"
        env:
        - name: MEDUSA_MODE
          value: RESTORE
        - name: MEDUSA_TMP_DIR
          value: /var/lib/cassandra
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: MEDUSA_CQL_USERNAME
          valueFrom:
            secretKeyRef:
              key: username
              name: demo-medusa
        - name: MEDUSA_CQL_PASSWORD
          valueFrom:
            secretKeyRef:
              key: password
              name: demo-medusa
        envFrom:
        - configMapRef:
            name: demo-dc1-restore
            optional: true
        image: docker.io/k8ssandra/medusa:0.31.0
        imagePullPolicy: IfNotPresent
        name: medusa-restore
        resources:
          limits:
            memory: 8Gi
          requests:
            cpu: 100m
            memory: 100Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /etc/cassandra
          name: server-config
        - mountPath: /var/lib/cassandra
          name: server-data
        - mountPath: /etc/medusa
          name: medusa-config
        - mountPath: /tmp
          name: medusa-tmp
      - args:
        - /dev/termination-log
        - /var/lib/cassandra
        command:
        - /bin/sh
        - -c
        - "# shellcheck shell=sh\n# Writes \"data\" or \"empty\" to the file $0, or nothing if a volume cannot be read.\nreport=empty\nfor volume; do\n  for file in \"$volume\"/*/*/*-Data.db \"$volume\"/*/*/*/*-Data.db \"$volume\"/*/*/*/*/*-Data.db; do\n    if [ -e \"$file\" ]; then printf data >\"$0\"; exit 0; fi\n  done\n  for directory in \"$volume\" \"$volume\"/*; do\n    if [ -d \"$directory\" ] && [ ! -r \"$directory\" ] && [ \"${directory##*/}\" != lost+found ]; then report=; fi\n  done\ndone\nprintf %s \"$report\" >\"$0\"\nexit 0\n"
        image: docker.io/k8ssandra/cass-management-api:5.0.4-ubi
        imagePullPolicy: IfNotPresent
        name: server-data-check
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /var/lib/cassandra
          name: server-data
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        fsGroup: 999
        runAsGroup: 999
        runAsNonRoot: true
        runAsUser: 999
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 120
      volumes:
      - emptyDir: {}
        name: server-config
      - emptyDir: {}
        name: server-logs
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: etc-cassandra
      - emptyDir: {}
        name: server-config-base
      - emptyDir: {}
        name: vector-lib
      - configMap:
          defaultMode: 420
          name: demo-dc1-medusa
        name: medusa-config
      - emptyDir: {}
        name: medusa-tmp
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        cassandra.datastax.com/asked-shape: 80161e92dd41429b1eb6bdfa
        cassandra.datastax.com/managed-annotations: ""
        cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/rack
      labels:
        app.kubernetes.io/created-by: cass-operator
        app.kubernetes.io/instance: cassandra-demo
        app.kubernetes.io/managed-by: cass-operator
        app.kubernetes.io/name: cassandra
        app.kubernetes.io/version: "5.0.4"
        cassandra.datastax.com/cluster: demo
        cassandra.datastax.com/datacenter: dc1
        cassandra.datastax.com/rack: c
      name: server-data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 5Gi
      volumeMode: Filesystem
    status:
      phase: Pending
status:
  availableReplicas: 1
  collisionCount: 0
  currentReplicas: 1
  currentRevision: demo-dc1-c-sts-74cd54fb97
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updateRevision: demo-dc1-c-sts-74cd54fb97
  updatedReplicas: 1
