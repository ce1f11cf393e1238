apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraDatacenter
metadata:
  creationTimestamp: "2026-12-28T07:52:35Z"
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
    time: "2026-12-28T07:52:35Z"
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
          "k:{\"type\":\"Managed\"}":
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
        "f:readyNodes": {}
        "f:resourcePolicy": {}
        "f:roleRevisions":
          ".": {}
          "f:demo-medusa": {}
          "f:demo-superuser": {}
        "f:superUserUpserted": {}
        "f:systemReplicas": {}
        "f:usersUpserted": {}
    manager: cassandra-operator
    operation: Update
    subresource: status
    time: "2026-12-28T07:52:42Z"
  name: dc1
  namespace: test-0
  resourceVersion: "421"
  uid: 3c923c68-ab24-4bc5-aaec-153f01db1f28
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
  - lastTransitionTime: "2026-12-28T07:52:36Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: ResizingVolumes
  - lastTransitionTime: "2026-12-28T07:52:36Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: Updating
  - lastTransitionTime: "2026-12-28T07:52:36Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: RollingRestart
  - lastTransitionTime: "2026-12-28T07:52:36Z"
    message: ""
    observedGeneration: 1
    reason: NothingHeld
    status: "False"
    type: RequiresUpdate
  - lastTransitionTime: "2026-12-28T07:52:42Z"
    message: ""
    observedGeneration: 1
    reason: AllMembersUp
    status: "True"
    type: Healthy
  - lastTransitionTime: "2026-12-28T07:52:36Z"
    message: ""
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Stopped
  - lastTransitionTime: "2026-12-28T07:52:36Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: Resuming
  - lastTransitionTime: "2026-12-28T07:52:36Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-28T07:52:36Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: Restoring
  - lastTransitionTime: "2026-12-28T07:52:42Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: ReplacingNodes
  - lastTransitionTime: "2026-12-28T07:52:36Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: ScalingDown
  - lastTransitionTime: "2026-12-28T07:52:36Z"
    message: ""
    observedGeneration: 1
    reason: Idle
    status: "False"
    type: ScalingUp
  - lastTransitionTime: "2026-12-28T07:52:36Z"
    message: ""
    observedGeneration: 1
    reason: Managed
    status: "True"
    type: Managed
  - lastTransitionTime: "2026-12-28T07:52:36Z"
    message: ""
    observedGeneration: 1
    reason: Accepted
    status: "True"
    type: Valid
  - lastTransitionTime: "2026-12-28T07:52:42Z"
    message: Every node is up
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-28T07:52:40Z"
    message: ""
    observedGeneration: 1
    reason: Initialized
    status: "True"
    type: Initialized
  datacenterName: dc1
  lastServerNodeStarted: "2026-12-28T07:52:41Z"
  loadedSeeds: 79f4d727a36646d2cc04eb7f
  metadataVersion: 1
  nodeStatuses:
    demo-dc1-a-sts-0:
      claimUID: 12880644-e391-4aa7-9364-b2923bf28de7
      hostID: 3dbead61-d2aa-4fa6-a36e-1201bf0e85fb
      ip: "127.181.64.2"
      rack: a
    demo-dc1-b-sts-0:
      claimUID: a1ee08e7-a5e9-402c-922a-48665b861451
      hostID: 16bbca2a-50c0-4f17-aebc-6cc7a6c185f2
      ip: "127.181.64.4"
      rack: b
    demo-dc1-c-sts-0:
      claimUID: f7d88ec6-d5ae-48bf-96eb-fde5275e091e
      hostID: 7636b304-0d3c-4047-a103-18950105d30c
      ip: "127.181.64.5"
      rack: c
  observedGeneration: 1
  readyNodes: 3
  resourcePolicy: none
  roleRevisions:
    demo-medusa: 253/false
    demo-superuser: 252/true
  superUserUpserted: "2026-12-28T07:52:40Z"
  systemReplicas: 3
  usersUpserted: "2026-12-28T07:52:40Z"
---
apiVersion: control.k8ssandra.io/v1alpha1
kind: CassandraTask
metadata:
  creationTimestamp: "2026-12-28T07:52:42Z"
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
    time: "2026-12-28T07:52:42Z"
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
        "f:failed": {}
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
    time: "2026-12-28T07:52:44Z"
  name: finished
  namespace: test-0
  resourceVersion: "429"
  uid: d2847a9b-0608-4ccc-8b25-339627bb006d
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
  completionTime: "2026-12-28T07:52:43Z"
  conditions:
  - lastTransitionTime: "2026-12-28T07:52:43Z"
    message: It succeeded in every pod (3)
    observedGeneration: 1
    reason: Complete
    status: "True"
    type: Complete
  - lastTransitionTime: "2026-12-28T07:52:42Z"
    message: It succeeded in every pod (3)
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Failed
  - lastTransitionTime: "2026-12-28T07:52:43Z"
    message: It succeeded in every pod (3)
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Running
  failed: 0
  podStatuses:
    demo-dc1-a-sts-0:
      completionTime: "2026-12-28T07:52:42Z"
      jobId: fb670703-b3f8-4425-a58f-2098b7c4eb83
      process: 503bb040-8554-4a12-8f9e-14e942795361/0
      retries: 0
      startTime: "2026-12-28T07:52:42Z"
      status: COMPLETED
    demo-dc1-b-sts-0:
      completionTime: "2026-12-28T07:52:43Z"
      jobId: 383045b4-460a-468a-a657-92eca5beba6e
      process: c337ac67-d6f3-4e00-a17a-f9e6adaae354/0
      retries: 0
      startTime: "2026-12-28T07:52:42Z"
      status: COMPLETED
    demo-dc1-c-sts-0:
      completionTime: "2026-12-28T07:52:43Z"
      jobId: d3758d86-06d9-447a-a1b1-99c05876967c
      process: 934c1142-50a1-466c-82ad-39ae937db95d/0
      retries: 0
      startTime: "2026-12-28T07:52:43Z"
      status: COMPLETED
  startTime: "2026-12-28T07:52:42Z"
  succeeded: 3
---
apiVersion: control.k8ssandra.io/v1alpha1
kind: CassandraTask
metadata:
  creationTimestamp: "2026-12-28T07:52:40Z"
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
    time: "2026-12-28T07:52:40Z"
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
        "f:failed": {}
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
    time: "2026-12-28T07:52:42Z"
  name: replaced
  namespace: test-0
  resourceVersion: "419"
  uid: 2b847cdf-8ccd-4f27-b6ac-9f032b2bf1fb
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
  completionTime: "2026-12-28T07:52:42Z"
  conditions:
  - lastTransitionTime: "2026-12-28T07:52:42Z"
    message: It succeeded in every pod (1)
    observedGeneration: 1
    reason: Complete
    status: "True"
    type: Complete
  - lastTransitionTime: "2026-12-28T07:52:40Z"
    message: It succeeded in every pod (1)
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Failed
  - lastTransitionTime: "2026-12-28T07:52:42Z"
    message: It succeeded in every pod (1)
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Running
  failed: 0
  podStatuses:
    demo-dc1-c-sts-0:
      completionTime: "2026-12-28T07:52:42Z"
      jobId: 757b90ba-d443-4030-a5d1-cf3653c9dab0
      retries: 0
      startTime: "2026-12-28T07:52:40Z"
      status: COMPLETED
  startTime: "2026-12-28T07:52:40Z"
  succeeded: 1
---
apiVersion: control.k8ssandra.io/v1alpha1
kind: CassandraTask
metadata:
  creationTimestamp: "2026-12-28T07:52:45Z"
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
    time: "2026-12-28T07:52:45Z"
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
        "f:failed": {}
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
    manager: cassandra-operator
    operation: Update
    subresource: status
    time: "2026-12-28T07:52:45Z"
  name: running
  namespace: test-0
  resourceVersion: "443"
  uid: de106652-b43a-4273-9b99-31cbfeeac69c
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
  - lastTransitionTime: "2026-12-28T07:52:45Z"
    message: "Pods left: 2; demo-dc1-b-sts-0 is at work"
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Complete
  - lastTransitionTime: "2026-12-28T07:52:45Z"
    message: "Pods left: 2; demo-dc1-b-sts-0 is at work"
    observedGeneration: 1
    reason: Running
    status: "False"
    type: Failed
  - lastTransitionTime: "2026-12-28T07:52:45Z"
    message: "Pods left: 2; demo-dc1-b-sts-0 is at work"
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Running
  failed: 0
  podStatuses:
    demo-dc1-a-sts-0:
      completionTime: "2026-12-28T07:52:45Z"
      jobId: 09321f17-c96b-41c6-aa90-dbaa39cd8033
      process: 503bb040-8554-4a12-8f9e-14e942795361/0
      retries: 0
      startTime: "2026-12-28T07:52:45Z"
      status: COMPLETED
    demo-dc1-b-sts-0:
      jobId: 8f993d7b-aa56-41de-a456-5a7d5fdb921c
      process: c337ac67-d6f3-4e00-a17a-f9e6adaae354/0
      retries: 0
      startTime: "2026-12-28T07:52:45Z"
      status: RUNNING
    demo-dc1-c-sts-0:
      retries: 0
      status: WAITING
  startTime: "2026-12-28T07:52:45Z"
  succeeded: 1
---
apiVersion: medusa.k8ssandra.io/v1alpha1
kind: MedusaBackupJob
metadata:
  creationTimestamp: "2026-12-28T07:52:44Z"
  generation: 1
  managedFields:
  - apiVersion: medusa.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:cassandraDatacenter": {}
    manager: user
    operation: Apply
    time: "2026-12-28T07:52:44Z"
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
    time: "2026-12-28T07:52:45Z"
  name: finished
  namespace: test-0
  resourceVersion: "437"
  uid: f2af6761-a063-4a2e-87dd-00b17872536f
spec:
  cassandraDatacenter: dc1
status:
  accepted:
  - demo-dc1-a-sts-0
  - demo-dc1-b-sts-0
  - demo-dc1-c-sts-0
  conditions:
  - lastTransitionTime: "2026-12-28T07:52:45Z"
    message: Backed up 3 nodes, 768.00 KB
    observedGeneration: 1
    reason: Complete
    status: "True"
    type: Complete
  - lastTransitionTime: "2026-12-28T07:52:44Z"
    message: Backed up 3 nodes, 768.00 KB
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Failed
  failed: []
  finishTime: "2026-12-28T07:52:45Z"
  finished:
  - demo-dc1-a-sts-0
  - demo-dc1-b-sts-0
  - demo-dc1-c-sts-0
  inProgress: []
  requestTime: "2026-12-28T07:52:44Z"
  startTime: "2026-12-28T07:52:44Z"
---
apiVersion: medusa.k8ssandra.io/v1alpha1
kind: MedusaBackup
metadata:
  creationTimestamp: "2026-12-28T07:52:45Z"
  generation: 1
  managedFields:
  - apiVersion: medusa.k8ssandra.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        ".": {}
        "f:backupType": {}
        "f:cassandraDatacenter": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-28T07:52:45Z"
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
    time: "2026-12-28T07:52:45Z"
  name: finished
  namespace: test-0
  resourceVersion: "436"
  uid: 4f352a69-0cd7-441c-bbec-d8ca77421d7e
spec:
  backupType: differential
  cassandraDatacenter: dc1
status:
  conditions:
  - lastTransitionTime: "2026-12-28T07:52:45Z"
    message: Every node was backed up
    observedGeneration: 1
    reason: Complete
    status: "True"
    type: Complete
  - lastTransitionTime: "2026-12-28T07:52:45Z"
    message: Every node was backed up
    observedGeneration: 1
    reason: Complete
    status: "False"
    type: Failed
  finishTime: "2026-12-28T07:52:44Z"
  finishedNodes: 3
  nodes:
  - datacenter: dc1
    host: demo-dc1-a-sts-0
    rack: a
    tokens:
    - 7773823223375369440
    - 7587597266137402984
    - 3040025087321253124
    - 1683464854152483768
    - -1218753732823798839
    - 7218316535828722824
    - -5398227422117655234
    - 3056155725407190832
    - -3203373965693877966
    - -8437662929665981731
    - 6112804289637653828
    - 6082984035642623862
    - -294890222732391238
    - -5988573135287665561
    - -5563459243951375022
    - -6786365063248020520
  - datacenter: dc1
    host: demo-dc1-b-sts-0
    rack: b
    tokens:
    - 4967558320905246451
    - 2283882433741575588
    - -6488794617867895275
    - -1806451290537161990
    - -1521318808099358026
    - -1186344390847014973
    - 2536262889705305917
    - -1857746007295281080
    - -7403005731092101849
    - 4209902242913500787
    - -1419746566686716730
    - -775816782773446422
    - 4105179120579872592
    - -4932128073402552680
    - -8138991336826768666
    - 5324594446116425503
  - datacenter: dc1
    host: demo-dc1-c-sts-0
    rack: c
    tokens:
    - 2002329634878828087
    - -1357513172209724319
    - 4100580710810675198
    - -8766874124067138771
    - 4499064772416895358
    - 2672415042005815236
    - -2694066680049914432
    - 5696959976428598575
    - -7857300585177428522
    - -4290239427953817182
    - 1978990348513687980
    - -1857305514281754348
    - -67012771033635812
    - -1953875936319617987
    - -1073754320917223874
    - -6343004230129909468
  startTime: "2026-12-28T07:52:44Z"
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
  creationTimestamp: "2026-12-28T07:52:36Z"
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
    time: "2026-12-28T07:52:36Z"
  name: demo-medusa
  namespace: test-0
  resourceVersion: "253"
  uid: fd3d033d-3ee0-4fe1-9aec-24208cd52a86
type: Opaque
---
apiVersion: v1
data:
  password: dGhyb3dhd2F5
  username: ZGVtby1zdXBlcnVzZXI=
kind: Secret
metadata:
  creationTimestamp: "2026-12-28T07:52:36Z"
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
    time: "2026-12-28T07:52:36Z"
  name: demo-superuser
  namespace: test-0
  resourceVersion: "252"
  uid: 6e6a7108-5251-4995-8b65-e3e5c266646d
type: Opaque
---
apiVersion: v1
data:
  medusa.ini: "[cassandra]\n[grpc]\nenabled = 1\n[kubernetes]\ncassandra_url = http://127.0.0.1:8080/api/v0/ops/node/snapshots\nenabled = 1\nuse_mgmt_api = 1\n[storage]\nbucket_name = b\nprefix = p\nstorage_provider = s3\n"
kind: ConfigMap
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: 5b6e04b4cf13842754166827
  creationTimestamp: "2026-12-28T07:52:36Z"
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
        "f:medusa.ini": {}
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
          "k:{\"uid\":\"3c923c68-ab24-4bc5-aaec-153f01db1f28\"}": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-28T07:52:36Z"
  name: demo-dc1-medusa
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: 3c923c68-ab24-4bc5-aaec-153f01db1f28
  resourceVersion: "254"
  uid: f8ea92a3-28b5-45ec-ac6c-981360dece6d
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: b83141c8d9b3be3cc79d9500
  creationTimestamp: "2026-12-28T07:52:36Z"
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
          "k:{\"uid\":\"3c923c68-ab24-4bc5-aaec-153f01db1f28\"}": {}
      "f:spec":
        "f:clusterIP": {}
        "f:internalTrafficPolicy": {}
        "f:publishNotReadyAddresses": {}
        "f:sessionAffinity": {}
        "f:type": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-28T07:52:36Z"
  name: demo-dc1-additional-seed-service
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: 3c923c68-ab24-4bc5-aaec-153f01db1f28
  resourceVersion: "258"
  uid: 62ac37af-771a-40ff-8b41-0373666238f1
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
    cassandra.datastax.com/applied-digest: 2f0b0dba55571149b5038b2a
  creationTimestamp: "2026-12-28T07:52:36Z"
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
          "k:{\"uid\":\"3c923c68-ab24-4bc5-aaec-153f01db1f28\"}": {}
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
    time: "2026-12-28T07:52:36Z"
  name: demo-dc1-all-pods-service
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: 3c923c68-ab24-4bc5-aaec-153f01db1f28
  resourceVersion: "257"
  uid: 0c8dff56-3a03-4152-9911-b8bbe92ca5f3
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
    cassandra.datastax.com/applied-digest: 6d76b0cedcf53ba96aaca741
  creationTimestamp: "2026-12-28T07:52:36Z"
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
          "k:{\"uid\":\"3c923c68-ab24-4bc5-aaec-153f01db1f28\"}": {}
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
          "k:{\"port\":9142,\"protocol\":\"TCP\"}":
            ".": {}
            "f:name": {}
            "f:port": {}
            "f:protocol": {}
            "f:targetPort": {}
        "f:selector": {}
        "f:sessionAffinity": {}
        "f:type": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-28T07:52:36Z"
  name: demo-dc1-service
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: 3c923c68-ab24-4bc5-aaec-153f01db1f28
  resourceVersion: "255"
  uid: c981dbdf-b257-4bb8-af11-5334b811e16e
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
    cassandra.datastax.com/applied-digest: 08c7cdbf08867eb89645ade1
    cassandra.datastax.com/kept-by: dc1
  creationTimestamp: "2026-12-28T07:52:36Z"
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
          "k:{\"uid\":\"3c923c68-ab24-4bc5-aaec-153f01db1f28\"}": {}
      "f:spec":
        "f:clusterIP": {}
        "f:internalTrafficPolicy": {}
        "f:publishNotReadyAddresses": {}
        "f:selector": {}
        "f:sessionAffinity": {}
        "f:type": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-28T07:52:36Z"
  name: demo-seed-service
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: 3c923c68-ab24-4bc5-aaec-153f01db1f28
  resourceVersion: "256"
  uid: 3afe1e21-c9fa-4bdb-9032-447df8e6801d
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
    cassandra.datastax.com/applied-digest: efdf30f3fcb4611b24d2ee15
  creationTimestamp: "2026-12-28T07:52:36Z"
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
          "k:{\"uid\":\"3c923c68-ab24-4bc5-aaec-153f01db1f28\"}": {}
      "f:spec":
        "f:minAvailable": {}
        "f:selector": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-28T07:52:36Z"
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
    time: "2026-12-28T07:52:42Z"
  name: dc1-pdb
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: 3c923c68-ab24-4bc5-aaec-153f01db1f28
  resourceVersion: "410"
  uid: 2ff4bb9d-48a8-46f9-8af1-4505231882f3
spec:
  minAvailable: 2
  selector:
    matchLabels:
      cassandra.datastax.com/cluster: demo
      cassandra.datastax.com/datacenter: dc1
status:
  conditions:
  - lastTransitionTime: "2026-12-28T07:52:42Z"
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
    cassandra.datastax.com/cluster-name: demo
    cassandra.datastax.com/datacenter-name: dc1
    cassandra.datastax.com/host-id: 3dbead61-d2aa-4fa6-a36e-1201bf0e85fb
    cassandra.datastax.com/managed-annotations: ""
    cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/rack
    cassandra.datastax.com/name-stem: dc1
    cassandra.datastax.com/server-version: cassandra/5.0.4
  creationTimestamp: "2026-12-28T07:52:36Z"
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
    time: "2026-12-28T07:52:36Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:volumeName": {}
    manager: unknown
    operation: Update
    time: "2026-12-28T07:52:36Z"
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
    time: "2026-12-28T07:52:36Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/cluster-name": {}
          "f:cassandra.datastax.com/datacenter-name": {}
          "f:cassandra.datastax.com/host-id": {}
          "f:cassandra.datastax.com/name-stem": {}
          "f:cassandra.datastax.com/server-version": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-28T07:52:38Z"
  name: server-data-demo-dc1-a-sts-0
  namespace: test-0
  resourceVersion: "329"
  uid: 12880644-e391-4aa7-9364-b2923bf28de7
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 5Gi
  storageClassName: standard
  volumeMode: Filesystem
  volumeName: pvc-12880644-e391-4aa7-9364-b2923bf28de7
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
    cassandra.datastax.com/cluster-name: demo
    cassandra.datastax.com/datacenter-name: dc1
    cassandra.datastax.com/host-id: 16bbca2a-50c0-4f17-aebc-6cc7a6c185f2
    cassandra.datastax.com/managed-annotations: ""
    cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/rack
    cassandra.datastax.com/name-stem: dc1
    cassandra.datastax.com/server-version: cassandra/5.0.4
  creationTimestamp: "2026-12-28T07:52:36Z"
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
    time: "2026-12-28T07:52:36Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:volumeName": {}
    manager: unknown
    operation: Update
    time: "2026-12-28T07:52:36Z"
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
    time: "2026-12-28T07:52:36Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/cluster-name": {}
          "f:cassandra.datastax.com/datacenter-name": {}
          "f:cassandra.datastax.com/host-id": {}
          "f:cassandra.datastax.com/name-stem": {}
          "f:cassandra.datastax.com/server-version": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-28T07:52:39Z"
  name: server-data-demo-dc1-b-sts-0
  namespace: test-0
  resourceVersion: "338"
  uid: a1ee08e7-a5e9-402c-922a-48665b861451
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 5Gi
  storageClassName: standard
  volumeMode: Filesystem
  volumeName: pvc-a1ee08e7-a5e9-402c-922a-48665b861451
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
    cassandra.datastax.com/cluster-name: demo
    cassandra.datastax.com/datacenter-name: dc1
    cassandra.datastax.com/host-id: 7636b304-0d3c-4047-a103-18950105d30c
    cassandra.datastax.com/managed-annotations: ""
    cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/rack
    cassandra.datastax.com/name-stem: dc1
    cassandra.datastax.com/server-version: cassandra/5.0.4
  creationTimestamp: "2026-12-28T07:52:40Z"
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
    time: "2026-12-28T07:52:40Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:volumeName": {}
    manager: unknown
    operation: Update
    time: "2026-12-28T07:52:40Z"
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
    time: "2026-12-28T07:52:40Z"
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:metadata":
        "f:annotations":
          "f:cassandra.datastax.com/cluster-name": {}
          "f:cassandra.datastax.com/datacenter-name": {}
          "f:cassandra.datastax.com/host-id": {}
          "f:cassandra.datastax.com/name-stem": {}
          "f:cassandra.datastax.com/server-version": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-28T07:52:42Z"
  name: server-data-demo-dc1-c-sts-0
  namespace: test-0
  resourceVersion: "412"
  uid: f7d88ec6-d5ae-48bf-96eb-fde5275e091e
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 5Gi
  storageClassName: standard
  volumeMode: Filesystem
  volumeName: pvc-f7d88ec6-d5ae-48bf-96eb-fde5275e091e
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
    cassandra.datastax.com/rendering-digest: e892d9bea7db56d3a402fb76
    cassandra.datastax.com/server-version: cassandra/5.0.4
  creationTimestamp: "2026-12-28T07:52:36Z"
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
    controller-revision-hash: demo-dc1-a-sts-fbdcdcb67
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
          "k:{\"uid\":\"3ceca043-4559-4c4e-9c59-8026f2b1f66c\"}": {}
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
              "k:{\"mountPath\":\"/cassandra-base-config\"}":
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
    time: "2026-12-28T07:52:36Z"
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
    time: "2026-12-28T07:52:38Z"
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
          "k:{\"ip\":\"127.181.64.2\"}":
            ".": {}
            "f:ip": {}
        "f:startTime": {}
    manager: unknown
    operation: Update
    subresource: status
    time: "2026-12-28T07:52:38Z"
  name: demo-dc1-a-sts-0
  namespace: test-0
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: demo-dc1-a-sts
    uid: 3ceca043-4559-4c4e-9c59-8026f2b1f66c
  resourceVersion: "331"
  uid: 503bb040-8554-4a12-8f9e-14e942795361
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
      failureThreshold: 3
      httpGet:
        path: /api/v0/probes/readiness
        port: 8080
        scheme: HTTP
      periodSeconds: 1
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
      name: kube-api-access-hw8sx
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
      name: kube-api-access-hw8sx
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
    image: docker.io/k8ssandra/medusa:0.30.0
    imagePullPolicy: IfNotPresent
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
      name: kube-api-access-hw8sx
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
    - mountPath: /cassandra-base-config
      name: server-config-base
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-hw8sx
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
      name: kube-api-access-hw8sx
      readOnly: true
  - env:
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
    image: docker.io/k8ssandra/medusa:0.30.0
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
      name: kube-api-access-hw8sx
      readOnly: true
  nodeName: worker-317f674e-1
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
  - name: kube-api-access-hw8sx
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
    lastTransitionTime: "2026-12-28T07:52:36Z"
    status: "True"
    type: PodReadyToStartContainers
  - lastProbeTime: null
    lastTransitionTime: "2026-12-28T07:52:36Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-12-28T07:52:38Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-12-28T07:52:38Z"
    status: "True"
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: "2026-12-28T07:52:36Z"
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
        startedAt: "2026-12-28T07:52:36Z"
  - image: docker.io/k8ssandra/system-logger:v1.32.0
    imageID: ""
    lastState: {}
    name: server-system-logger
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-28T07:52:36Z"
  - image: docker.io/k8ssandra/medusa:0.30.0
    imageID: ""
    lastState: {}
    name: medusa
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-28T07:52:36Z"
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
        finishedAt: "2026-12-28T07:52:36Z"
        reason: Completed
        startedAt: "2026-12-28T07:52:36Z"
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
        finishedAt: "2026-12-28T07:52:36Z"
        reason: Completed
        startedAt: "2026-12-28T07:52:36Z"
  - image: docker.io/k8ssandra/medusa:0.30.0
    imageID: ""
    lastState: {}
    name: medusa-restore
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-28T07:52:36Z"
        reason: Completed
        startedAt: "2026-12-28T07:52:36Z"
  phase: Running
  podIP: "127.181.64.2"
  podIPs:
  - ip: "127.181.64.2"
  qosClass: Burstable
  startTime: "2026-12-28T07:52:36Z"
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    cassandra.datastax.com/inputs-digest: 46c3fce4389b2a602d92bd3f
    cassandra.datastax.com/launched-at-restart: "0"
    cassandra.datastax.com/managed-annotations: ""
    cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/node-state,cassandra.datastax.com/rack
    cassandra.datastax.com/rendering-digest: f33675da028420c3c8d8e3c4
    cassandra.datastax.com/server-version: cassandra/5.0.4
  creationTimestamp: "2026-12-28T07:52:36Z"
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
    controller-revision-hash: demo-dc1-b-sts-68f5885556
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
          "k:{\"uid\":\"ba644ac1-fd61-4798-8509-75140aefa26f\"}": {}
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
              "k:{\"mountPath\":\"/cassandra-base-config\"}":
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
    time: "2026-12-28T07:52:36Z"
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
    time: "2026-12-28T07:52:39Z"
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
          "k:{\"ip\":\"127.181.64.4\"}":
            ".": {}
            "f:ip": {}
        "f:startTime": {}
    manager: unknown
    operation: Update
    subresource: status
    time: "2026-12-28T07:52:39Z"
  name: demo-dc1-b-sts-0
  namespace: test-0
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: demo-dc1-b-sts
    uid: ba644ac1-fd61-4798-8509-75140aefa26f
  resourceVersion: "342"
  uid: c337ac67-d6f3-4e00-a17a-f9e6adaae354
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
      failureThreshold: 3
      httpGet:
        path: /api/v0/probes/readiness
        port: 8080
        scheme: HTTP
      periodSeconds: 1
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
      name: kube-api-access-zbdsz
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
      name: kube-api-access-zbdsz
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
    image: docker.io/k8ssandra/medusa:0.30.0
    imagePullPolicy: IfNotPresent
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
      name: kube-api-access-zbdsz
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
    - mountPath: /cassandra-base-config
      name: server-config-base
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-zbdsz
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
      name: kube-api-access-zbdsz
      readOnly: true
  - env:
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
    image: docker.io/k8ssandra/medusa:0.30.0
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
      name: kube-api-access-zbdsz
      readOnly: true
  nodeName: worker-317f674e-2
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
  - name: kube-api-access-zbdsz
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
    lastTransitionTime: "2026-12-28T07:52:36Z"
    status: "True"
    type: PodReadyToStartContainers
  - lastProbeTime: null
    lastTransitionTime: "2026-12-28T07:52:36Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-12-28T07:52:39Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-12-28T07:52:39Z"
    status: "True"
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: "2026-12-28T07:52:36Z"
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
        startedAt: "2026-12-28T07:52:36Z"
  - image: docker.io/k8ssandra/system-logger:v1.32.0
    imageID: ""
    lastState: {}
    name: server-system-logger
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-28T07:52:36Z"
  - image: docker.io/k8ssandra/medusa:0.30.0
    imageID: ""
    lastState: {}
    name: medusa
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-28T07:52:36Z"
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
        finishedAt: "2026-12-28T07:52:36Z"
        reason: Completed
        startedAt: "2026-12-28T07:52:36Z"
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
        finishedAt: "2026-12-28T07:52:36Z"
        reason: Completed
        startedAt: "2026-12-28T07:52:36Z"
  - image: docker.io/k8ssandra/medusa:0.30.0
    imageID: ""
    lastState: {}
    name: medusa-restore
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-28T07:52:36Z"
        reason: Completed
        startedAt: "2026-12-28T07:52:36Z"
  phase: Running
  podIP: "127.181.64.4"
  podIPs:
  - ip: "127.181.64.4"
  qosClass: Burstable
  startTime: "2026-12-28T07:52:36Z"
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    cassandra.datastax.com/inputs-digest: 46c3fce4389b2a602d92bd3f
    cassandra.datastax.com/launched-at-restart: "0"
    cassandra.datastax.com/managed-annotations: ""
    cassandra.datastax.com/managed-labels: app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/version,cassandra.datastax.com/cluster,cassandra.datastax.com/datacenter,cassandra.datastax.com/node-state,cassandra.datastax.com/rack
    cassandra.datastax.com/rendering-digest: 00d24c3507e177d2bf037373
    cassandra.datastax.com/server-version: cassandra/5.0.4
  creationTimestamp: "2026-12-28T07:52:40Z"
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
    controller-revision-hash: demo-dc1-c-sts-6bcc84cbf8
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
          "k:{\"uid\":\"c70ae3aa-4437-43d4-b04c-8909f0498876\"}": {}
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
              "k:{\"mountPath\":\"/cassandra-base-config\"}":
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
    time: "2026-12-28T07:52:40Z"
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
    time: "2026-12-28T07:52:42Z"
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
          "k:{\"ip\":\"127.181.64.5\"}":
            ".": {}
            "f:ip": {}
        "f:startTime": {}
    manager: unknown
    operation: Update
    subresource: status
    time: "2026-12-28T07:52:42Z"
  name: demo-dc1-c-sts-0
  namespace: test-0
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: demo-dc1-c-sts
    uid: c70ae3aa-4437-43d4-b04c-8909f0498876
  resourceVersion: "415"
  uid: 934c1142-50a1-466c-82ad-39ae937db95d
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
      failureThreshold: 3
      httpGet:
        path: /api/v0/probes/readiness
        port: 8080
        scheme: HTTP
      periodSeconds: 1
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
      name: kube-api-access-snsq5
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
      name: kube-api-access-snsq5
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
    image: docker.io/k8ssandra/medusa:0.30.0
    imagePullPolicy: IfNotPresent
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
      name: kube-api-access-snsq5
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
    - mountPath: /cassandra-base-config
      name: server-config-base
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-snsq5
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
      name: kube-api-access-snsq5
      readOnly: true
  - env:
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
    image: docker.io/k8ssandra/medusa:0.30.0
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
      name: kube-api-access-snsq5
      readOnly: true
  nodeName: worker-317f674e-3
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
  - name: kube-api-access-snsq5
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
    lastTransitionTime: "2026-12-28T07:52:40Z"
    status: "True"
    type: PodReadyToStartContainers
  - lastProbeTime: null
    lastTransitionTime: "2026-12-28T07:52:41Z"
    status: "True"
    type: Initialized
  - lastProbeTime: null
    lastTransitionTime: "2026-12-28T07:52:42Z"
    status: "True"
    type: ContainersReady
  - lastProbeTime: null
    lastTransitionTime: "2026-12-28T07:52:42Z"
    status: "True"
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: "2026-12-28T07:52:40Z"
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
        startedAt: "2026-12-28T07:52:41Z"
  - image: docker.io/k8ssandra/system-logger:v1.32.0
    imageID: ""
    lastState: {}
    name: server-system-logger
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-28T07:52:41Z"
  - image: docker.io/k8ssandra/medusa:0.30.0
    imageID: ""
    lastState: {}
    name: medusa
    ready: true
    restartCount: 0
    started: true
    state:
      running:
        startedAt: "2026-12-28T07:52:41Z"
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
        finishedAt: "2026-12-28T07:52:40Z"
        reason: Completed
        startedAt: "2026-12-28T07:52:40Z"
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
        finishedAt: "2026-12-28T07:52:40Z"
        reason: Completed
        startedAt: "2026-12-28T07:52:40Z"
  - image: docker.io/k8ssandra/medusa:0.30.0
    imageID: ""
    lastState: {}
    name: medusa-restore
    ready: true
    restartCount: 0
    started: false
    state:
      terminated:
        exitCode: 0
        finishedAt: "2026-12-28T07:52:41Z"
        reason: Completed
        startedAt: "2026-12-28T07:52:40Z"
  phase: Running
  podIP: "127.181.64.5"
  podIPs:
  - ip: "127.181.64.5"
  qosClass: Burstable
  startTime: "2026-12-28T07:52:40Z"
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
          cassandra.datastax.com/rendering-digest: e892d9bea7db56d3a402fb76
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
            failureThreshold: 3
            httpGet:
              path: /api/v0/probes/readiness
              port: 8080
              scheme: HTTP
            periodSeconds: 1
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
          image: docker.io/k8ssandra/medusa:0.30.0
          imagePullPolicy: IfNotPresent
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
        - env:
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
          image: docker.io/k8ssandra/medusa:0.30.0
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
    cassandra.datastax.com/applied-digest: c9b9422f729a2610d1bd03bd
    cassandra.datastax.com/applied-template: "{\"revision\":{\"inputs\":\"46c3fce4389b2a602d92bd3f\",\"rendering\":\"e892d9bea7db56d3a402fb76\",\"version\":\"cassandra/5.0.4\",\"triggers\":{}},\"spec\":{\"affinity\":{\"podAntiAffinity\":{\"requiredDuringSchedulingIgnoredDuringExecution\":[{\"labelSelector\":{\"matchExpressions\":[{\"key\":\"cassandra.datastax.com/cluster\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/datacenter\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/rack\",\"operator\":\"Exists\"}]},\"topologyKey\":\"kubernetes.io/hostname\"}]}},\"containers\":[{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"DS_LICENSE\",\"value\":\"accept\"},{\"name\":\"USE_MGMT_API\",\"value\":\"true\"},{\"name\":\"MGMT_API_NO_KEEP_ALIVE\",\"value\":\"true\"},{\"name\":\"MGMT_API_EXPLICIT_START\",\"value\":\"true\"},{\"name\":\"MGMT_API_LISTEN_TCP_PORT\",\"value\":\"8080\"},{\"name\":\"MGMT_API_DISABLE_MCAC\",\"value\":\"true\"}],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"curl\",\"-X\",\"POST\",\"-s\",\"-m\",\"0\",\"-o\",\"/dev/null\",\"--show-error\",\"--fail\",\"http://localhost:8080/api/v0/ops/node/drain\"]}}},\"livenessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/liveness\",\"port\":8080},\"initialDelaySeconds\":15,\"periodSeconds\":15,\"timeoutSeconds\":10},\"name\":\"cassandra\",\"ports\":[{\"containerPort\":9042,\"name\":\"native\"},{\"containerPort\":9142,\"name\":\"tls-native\"},{\"containerPort\":7000,\"name\":\"internode\"},{\"containerPort\":7001,\"name\":\"tls-internode\"},{\"containerPort\":7199,\"name\":\"jmx\"},{\"containerPort\":8080,\"name\":\"mgmt-api-http\"},{\"containerPort\":9103,\"name\":\"prometheus\"},{\"containerPort\":9000,\"name\":\"metrics\"}],\"readinessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/readiness\",\"port\":8080},\"periodSeconds\":1,\"timeoutSeconds\":10},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/tmp\",\"name\":\"tmp\"},{\"mountPath\":\"/etc/cassandra\",\"name\":\"etc-cassandra\"},{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/config\",\"name\":\"server-config\"}]},{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"CLUSTER_NAME\",\"value\":\"demo\"},{\"name\":\"DATACENTER_NAME\",\"value\":\"dc1\"},{\"name\":\"RACK_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.labels['cassandra.datastax.com/rack']\"}}},{\"name\":\"NAMESPACE\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.namespace\"}}}],\"image\":\"docker.io/k8ssandra/system-logger:v1.32.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-system-logger\",\"resources\":{\"limits\":{\"memory\":\"128M\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"64M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/vector\",\"name\":\"vector-lib\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"GRPC\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"image\":\"docker.io/k8ssandra/medusa:0.30.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa\",\"ports\":[{\"containerPort\":50051,\"name\":\"grpc\"}],\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"initContainers\":[{\"args\":[\"-c\",\"cp -rf /etc/cassandra/* /cassandra-base-config/\"],\"command\":[\"/bin/sh\"],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init-base\",\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"args\":[\"config\",\"build\"],\"env\":[{\"name\":\"POD_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.podIP\"}}},{\"name\":\"HOST_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.hostIP\"}}},{\"name\":\"USE_HOST_IP_FOR_BROADCAST\",\"value\":\"false\"},{\"name\":\"RACK_NAME\",\"value\":\"a\"},{\"name\":\"PRODUCT_VERSION\",\"value\":\"5.0.4\"},{\"name\":\"PRODUCT_NAME\",\"value\":\"cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"CONFIG_FILE_DATA\",\"value\":\"{\\\"cassandra-yaml\\\":{},\\\"cluster-info\\\":{\\\"name\\\":\\\"demo\\\",\\\"seeds\\\":\\\"demo-seed-service,demo-dc1-additional-seed-service\\\"},\\\"datacenter-info\\\":{\\\"graph-enabled\\\":0,\\\"name\\\":\\\"dc1\\\",\\\"solr-enabled\\\":0,\\\"spark-enabled\\\":0}}\"}],\"image\":\"docker.io/k8ssandra/k8ssandra-client:v0.8.12\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/config\",\"name\":\"server-config\"},{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"RESTORE\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"envFrom\":[{\"configMapRef\":{\"name\":\"demo-dc1-restore\",\"optional\":true}}],\"image\":\"docker.io/k8ssandra/medusa:0.30.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa-restore\",\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"securityContext\":{\"fsGroup\":999,\"runAsGroup\":999,\"runAsNonRoot\":true,\"runAsUser\":999,\"seccompProfile\":{\"type\":\"RuntimeDefault\"}},\"terminationGracePeriodSeconds\":120,\"volumes\":[{\"emptyDir\":{},\"name\":\"server-config\"},{\"emptyDir\":{},\"name\":\"server-logs\"},{\"emptyDir\":{},\"name\":\"tmp\"},{\"emptyDir\":{},\"name\":\"etc-cassandra\"},{\"emptyDir\":{},\"name\":\"server-config-base\"},{\"emptyDir\":{},\"name\":\"vector-lib\"},{\"configMap\":{\"name\":\"demo-dc1-medusa\"},\"name\":\"medusa-config\"},{\"emptyDir\":{},\"name\":\"medusa-tmp\"}]}}"
  creationTimestamp: "2026-12-28T07:52:36Z"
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
    controller.kubernetes.io/hash: fbdcdcb67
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
          "k:{\"uid\":\"3ceca043-4559-4c4e-9c59-8026f2b1f66c\"}": {}
      "f:revision": {}
    manager: kube-controller-manager
    operation: Update
    time: "2026-12-28T07:52:36Z"
  name: demo-dc1-a-sts-fbdcdcb67
  namespace: test-0
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: demo-dc1-a-sts
    uid: 3ceca043-4559-4c4e-9c59-8026f2b1f66c
  resourceVersion: "264"
  uid: 1983b023-736d-4946-95e3-846bb3528105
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
          cassandra.datastax.com/rendering-digest: f33675da028420c3c8d8e3c4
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
            failureThreshold: 3
            httpGet:
              path: /api/v0/probes/readiness
              port: 8080
              scheme: HTTP
            periodSeconds: 1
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
          image: docker.io/k8ssandra/medusa:0.30.0
          imagePullPolicy: IfNotPresent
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
        - env:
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
          image: docker.io/k8ssandra/medusa:0.30.0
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
    cassandra.datastax.com/applied-digest: 1468d6d4aceacccc46a12b52
    cassandra.datastax.com/applied-template: "{\"revision\":{\"inputs\":\"46c3fce4389b2a602d92bd3f\",\"rendering\":\"f33675da028420c3c8d8e3c4\",\"version\":\"cassandra/5.0.4\",\"triggers\":{}},\"spec\":{\"affinity\":{\"podAntiAffinity\":{\"requiredDuringSchedulingIgnoredDuringExecution\":[{\"labelSelector\":{\"matchExpressions\":[{\"key\":\"cassandra.datastax.com/cluster\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/datacenter\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/rack\",\"operator\":\"Exists\"}]},\"topologyKey\":\"kubernetes.io/hostname\"}]}},\"containers\":[{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"DS_LICENSE\",\"value\":\"accept\"},{\"name\":\"USE_MGMT_API\",\"value\":\"true\"},{\"name\":\"MGMT_API_NO_KEEP_ALIVE\",\"value\":\"true\"},{\"name\":\"MGMT_API_EXPLICIT_START\",\"value\":\"true\"},{\"name\":\"MGMT_API_LISTEN_TCP_PORT\",\"value\":\"8080\"},{\"name\":\"MGMT_API_DISABLE_MCAC\",\"value\":\"true\"}],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"curl\",\"-X\",\"POST\",\"-s\",\"-m\",\"0\",\"-o\",\"/dev/null\",\"--show-error\",\"--fail\",\"http://localhost:8080/api/v0/ops/node/drain\"]}}},\"livenessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/liveness\",\"port\":8080},\"initialDelaySeconds\":15,\"periodSeconds\":15,\"timeoutSeconds\":10},\"name\":\"cassandra\",\"ports\":[{\"containerPort\":9042,\"name\":\"native\"},{\"containerPort\":9142,\"name\":\"tls-native\"},{\"containerPort\":7000,\"name\":\"internode\"},{\"containerPort\":7001,\"name\":\"tls-internode\"},{\"containerPort\":7199,\"name\":\"jmx\"},{\"containerPort\":8080,\"name\":\"mgmt-api-http\"},{\"containerPort\":9103,\"name\":\"prometheus\"},{\"containerPort\":9000,\"name\":\"metrics\"}],\"readinessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/readiness\",\"port\":8080},\"periodSeconds\":1,\"timeoutSeconds\":10},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/tmp\",\"name\":\"tmp\"},{\"mountPath\":\"/etc/cassandra\",\"name\":\"etc-cassandra\"},{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/config\",\"name\":\"server-config\"}]},{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"CLUSTER_NAME\",\"value\":\"demo\"},{\"name\":\"DATACENTER_NAME\",\"value\":\"dc1\"},{\"name\":\"RACK_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.labels['cassandra.datastax.com/rack']\"}}},{\"name\":\"NAMESPACE\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.namespace\"}}}],\"image\":\"docker.io/k8ssandra/system-logger:v1.32.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-system-logger\",\"resources\":{\"limits\":{\"memory\":\"128M\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"64M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/vector\",\"name\":\"vector-lib\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"GRPC\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"image\":\"docker.io/k8ssandra/medusa:0.30.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa\",\"ports\":[{\"containerPort\":50051,\"name\":\"grpc\"}],\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"initContainers\":[{\"args\":[\"-c\",\"cp -rf /etc/cassandra/* /cassandra-base-config/\"],\"command\":[\"/bin/sh\"],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init-base\",\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"args\":[\"config\",\"build\"],\"env\":[{\"name\":\"POD_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.podIP\"}}},{\"name\":\"HOST_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.hostIP\"}}},{\"name\":\"USE_HOST_IP_FOR_BROADCAST\",\"value\":\"false\"},{\"name\":\"RACK_NAME\",\"value\":\"b\"},{\"name\":\"PRODUCT_VERSION\",\"value\":\"5.0.4\"},{\"name\":\"PRODUCT_NAME\",\"value\":\"cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"CONFIG_FILE_DATA\",\"value\":\"{\\\"cassandra-yaml\\\":{},\\\"cluster-info\\\":{\\\"name\\\":\\\"demo\\\",\\\"seeds\\\":\\\"demo-seed-service,demo-dc1-additional-seed-service\\\"},\\\"datacenter-info\\\":{\\\"graph-enabled\\\":0,\\\"name\\\":\\\"dc1\\\",\\\"solr-enabled\\\":0,\\\"spark-enabled\\\":0}}\"}],\"image\":\"docker.io/k8ssandra/k8ssandra-client:v0.8.12\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/config\",\"name\":\"server-config\"},{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"RESTORE\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"envFrom\":[{\"configMapRef\":{\"name\":\"demo-dc1-restore\",\"optional\":true}}],\"image\":\"docker.io/k8ssandra/medusa:0.30.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa-restore\",\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"securityContext\":{\"fsGroup\":999,\"runAsGroup\":999,\"runAsNonRoot\":true,\"runAsUser\":999,\"seccompProfile\":{\"type\":\"RuntimeDefault\"}},\"terminationGracePeriodSeconds\":120,\"volumes\":[{\"emptyDir\":{},\"name\":\"server-config\"},{\"emptyDir\":{},\"name\":\"server-logs\"},{\"emptyDir\":{},\"name\":\"tmp\"},{\"emptyDir\":{},\"name\":\"etc-cassandra\"},{\"emptyDir\":{},\"name\":\"server-config-base\"},{\"emptyDir\":{},\"name\":\"vector-lib\"},{\"configMap\":{\"name\":\"demo-dc1-medusa\"},\"name\":\"medusa-config\"},{\"emptyDir\":{},\"name\":\"medusa-tmp\"}]}}"
  creationTimestamp: "2026-12-28T07:52:36Z"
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
    controller.kubernetes.io/hash: 68f5885556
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
          "k:{\"uid\":\"ba644ac1-fd61-4798-8509-75140aefa26f\"}": {}
      "f:revision": {}
    manager: kube-controller-manager
    operation: Update
    time: "2026-12-28T07:52:36Z"
  name: demo-dc1-b-sts-68f5885556
  namespace: test-0
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: demo-dc1-b-sts
    uid: ba644ac1-fd61-4798-8509-75140aefa26f
  resourceVersion: "266"
  uid: 91976919-46d0-4d72-8971-591e725a7213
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
          cassandra.datastax.com/rendering-digest: 00d24c3507e177d2bf037373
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
            failureThreshold: 3
            httpGet:
              path: /api/v0/probes/readiness
              port: 8080
              scheme: HTTP
            periodSeconds: 1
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
          image: docker.io/k8ssandra/medusa:0.30.0
          imagePullPolicy: IfNotPresent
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
        - env:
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
          image: docker.io/k8ssandra/medusa:0.30.0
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
    cassandra.datastax.com/applied-digest: 2870ccc2ce815052453b7398
    cassandra.datastax.com/applied-template: "{\"revision\":{\"inputs\":\"46c3fce4389b2a602d92bd3f\",\"rendering\":\"00d24c3507e177d2bf037373\",\"version\":\"cassandra/5.0.4\",\"triggers\":{}},\"spec\":{\"affinity\":{\"podAntiAffinity\":{\"requiredDuringSchedulingIgnoredDuringExecution\":[{\"labelSelector\":{\"matchExpressions\":[{\"key\":\"cassandra.datastax.com/cluster\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/datacenter\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/rack\",\"operator\":\"Exists\"}]},\"topologyKey\":\"kubernetes.io/hostname\"}]}},\"containers\":[{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"DS_LICENSE\",\"value\":\"accept\"},{\"name\":\"USE_MGMT_API\",\"value\":\"true\"},{\"name\":\"MGMT_API_NO_KEEP_ALIVE\",\"value\":\"true\"},{\"name\":\"MGMT_API_EXPLICIT_START\",\"value\":\"true\"},{\"name\":\"MGMT_API_LISTEN_TCP_PORT\",\"value\":\"8080\"},{\"name\":\"MGMT_API_DISABLE_MCAC\",\"value\":\"true\"}],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"curl\",\"-X\",\"POST\",\"-s\",\"-m\",\"0\",\"-o\",\"/dev/null\",\"--show-error\",\"--fail\",\"http://localhost:8080/api/v0/ops/node/drain\"]}}},\"livenessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/liveness\",\"port\":8080},\"initialDelaySeconds\":15,\"periodSeconds\":15,\"timeoutSeconds\":10},\"name\":\"cassandra\",\"ports\":[{\"containerPort\":9042,\"name\":\"native\"},{\"containerPort\":9142,\"name\":\"tls-native\"},{\"containerPort\":7000,\"name\":\"internode\"},{\"containerPort\":7001,\"name\":\"tls-internode\"},{\"containerPort\":7199,\"name\":\"jmx\"},{\"containerPort\":8080,\"name\":\"mgmt-api-http\"},{\"containerPort\":9103,\"name\":\"prometheus\"},{\"containerPort\":9000,\"name\":\"metrics\"}],\"readinessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/readiness\",\"port\":8080},\"periodSeconds\":1,\"timeoutSeconds\":10},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/tmp\",\"name\":\"tmp\"},{\"mountPath\":\"/etc/cassandra\",\"name\":\"etc-cassandra\"},{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/config\",\"name\":\"server-config\"}]},{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"CLUSTER_NAME\",\"value\":\"demo\"},{\"name\":\"DATACENTER_NAME\",\"value\":\"dc1\"},{\"name\":\"RACK_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.labels['cassandra.datastax.com/rack']\"}}},{\"name\":\"NAMESPACE\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.namespace\"}}}],\"image\":\"docker.io/k8ssandra/system-logger:v1.32.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-system-logger\",\"resources\":{\"limits\":{\"memory\":\"128M\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"64M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/vector\",\"name\":\"vector-lib\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"GRPC\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"image\":\"docker.io/k8ssandra/medusa:0.30.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa\",\"ports\":[{\"containerPort\":50051,\"name\":\"grpc\"}],\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"initContainers\":[{\"args\":[\"-c\",\"cp -rf /etc/cassandra/* /cassandra-base-config/\"],\"command\":[\"/bin/sh\"],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init-base\",\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"args\":[\"config\",\"build\"],\"env\":[{\"name\":\"POD_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.podIP\"}}},{\"name\":\"HOST_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.hostIP\"}}},{\"name\":\"USE_HOST_IP_FOR_BROADCAST\",\"value\":\"false\"},{\"name\":\"RACK_NAME\",\"value\":\"c\"},{\"name\":\"PRODUCT_VERSION\",\"value\":\"5.0.4\"},{\"name\":\"PRODUCT_NAME\",\"value\":\"cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"CONFIG_FILE_DATA\",\"value\":\"{\\\"cassandra-yaml\\\":{},\\\"cluster-info\\\":{\\\"name\\\":\\\"demo\\\",\\\"seeds\\\":\\\"demo-seed-service,demo-dc1-additional-seed-service\\\"},\\\"datacenter-info\\\":{\\\"graph-enabled\\\":0,\\\"name\\\":\\\"dc1\\\",\\\"solr-enabled\\\":0,\\\"spark-enabled\\\":0}}\"}],\"image\":\"docker.io/k8ssandra/k8ssandra-client:v0.8.12\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/config\",\"name\":\"server-config\"},{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"RESTORE\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"envFrom\":[{\"configMapRef\":{\"name\":\"demo-dc1-restore\",\"optional\":true}}],\"image\":\"docker.io/k8ssandra/medusa:0.30.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa-restore\",\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"securityContext\":{\"fsGroup\":999,\"runAsGroup\":999,\"runAsNonRoot\":true,\"runAsUser\":999,\"seccompProfile\":{\"type\":\"RuntimeDefault\"}},\"terminationGracePeriodSeconds\":120,\"volumes\":[{\"emptyDir\":{},\"name\":\"server-config\"},{\"emptyDir\":{},\"name\":\"server-logs\"},{\"emptyDir\":{},\"name\":\"tmp\"},{\"emptyDir\":{},\"name\":\"etc-cassandra\"},{\"emptyDir\":{},\"name\":\"server-config-base\"},{\"emptyDir\":{},\"name\":\"vector-lib\"},{\"configMap\":{\"name\":\"demo-dc1-medusa\"},\"name\":\"medusa-config\"},{\"emptyDir\":{},\"name\":\"medusa-tmp\"}]}}"
  creationTimestamp: "2026-12-28T07:52:36Z"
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
    controller.kubernetes.io/hash: 6bcc84cbf8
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
          "k:{\"uid\":\"c70ae3aa-4437-43d4-b04c-8909f0498876\"}": {}
      "f:revision": {}
    manager: kube-controller-manager
    operation: Update
    time: "2026-12-28T07:52:36Z"
  name: demo-dc1-c-sts-6bcc84cbf8
  namespace: test-0
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: demo-dc1-c-sts
    uid: c70ae3aa-4437-43d4-b04c-8909f0498876
  resourceVersion: "273"
  uid: 082c9a36-278a-4fed-b093-15af7c8507f8
revision: 1
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: c9b9422f729a2610d1bd03bd
    cassandra.datastax.com/applied-template: "{\"revision\":{\"inputs\":\"46c3fce4389b2a602d92bd3f\",\"rendering\":\"e892d9bea7db56d3a402fb76\",\"version\":\"cassandra/5.0.4\",\"triggers\":{}},\"spec\":{\"affinity\":{\"podAntiAffinity\":{\"requiredDuringSchedulingIgnoredDuringExecution\":[{\"labelSelector\":{\"matchExpressions\":[{\"key\":\"cassandra.datastax.com/cluster\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/datacenter\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/rack\",\"operator\":\"Exists\"}]},\"topologyKey\":\"kubernetes.io/hostname\"}]}},\"containers\":[{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"DS_LICENSE\",\"value\":\"accept\"},{\"name\":\"USE_MGMT_API\",\"value\":\"true\"},{\"name\":\"MGMT_API_NO_KEEP_ALIVE\",\"value\":\"true\"},{\"name\":\"MGMT_API_EXPLICIT_START\",\"value\":\"true\"},{\"name\":\"MGMT_API_LISTEN_TCP_PORT\",\"value\":\"8080\"},{\"name\":\"MGMT_API_DISABLE_MCAC\",\"value\":\"true\"}],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"curl\",\"-X\",\"POST\",\"-s\",\"-m\",\"0\",\"-o\",\"/dev/null\",\"--show-error\",\"--fail\",\"http://localhost:8080/api/v0/ops/node/drain\"]}}},\"livenessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/liveness\",\"port\":8080},\"initialDelaySeconds\":15,\"periodSeconds\":15,\"timeoutSeconds\":10},\"name\":\"cassandra\",\"ports\":[{\"containerPort\":9042,\"name\":\"native\"},{\"containerPort\":9142,\"name\":\"tls-native\"},{\"containerPort\":7000,\"name\":\"internode\"},{\"containerPort\":7001,\"name\":\"tls-internode\"},{\"containerPort\":7199,\"name\":\"jmx\"},{\"containerPort\":8080,\"name\":\"mgmt-api-http\"},{\"containerPort\":9103,\"name\":\"prometheus\"},{\"containerPort\":9000,\"name\":\"metrics\"}],\"readinessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/readiness\",\"port\":8080},\"periodSeconds\":1,\"timeoutSeconds\":10},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/tmp\",\"name\":\"tmp\"},{\"mountPath\":\"/etc/cassandra\",\"name\":\"etc-cassandra\"},{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/config\",\"name\":\"server-config\"}]},{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"CLUSTER_NAME\",\"value\":\"demo\"},{\"name\":\"DATACENTER_NAME\",\"value\":\"dc1\"},{\"name\":\"RACK_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.labels['cassandra.datastax.com/rack']\"}}},{\"name\":\"NAMESPACE\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.namespace\"}}}],\"image\":\"docker.io/k8ssandra/system-logger:v1.32.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-system-logger\",\"resources\":{\"limits\":{\"memory\":\"128M\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"64M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/vector\",\"name\":\"vector-lib\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"GRPC\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"image\":\"docker.io/k8ssandra/medusa:0.30.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa\",\"ports\":[{\"containerPort\":50051,\"name\":\"grpc\"}],\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"initContainers\":[{\"args\":[\"-c\",\"cp -rf /etc/cassandra/* /cassandra-base-config/\"],\"command\":[\"/bin/sh\"],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init-base\",\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"args\":[\"config\",\"build\"],\"env\":[{\"name\":\"POD_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.podIP\"}}},{\"name\":\"HOST_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.hostIP\"}}},{\"name\":\"USE_HOST_IP_FOR_BROADCAST\",\"value\":\"false\"},{\"name\":\"RACK_NAME\",\"value\":\"a\"},{\"name\":\"PRODUCT_VERSION\",\"value\":\"5.0.4\"},{\"name\":\"PRODUCT_NAME\",\"value\":\"cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"CONFIG_FILE_DATA\",\"value\":\"{\\\"cassandra-yaml\\\":{},\\\"cluster-info\\\":{\\\"name\\\":\\\"demo\\\",\\\"seeds\\\":\\\"demo-seed-service,demo-dc1-additional-seed-service\\\"},\\\"datacenter-info\\\":{\\\"graph-enabled\\\":0,\\\"name\\\":\\\"dc1\\\",\\\"solr-enabled\\\":0,\\\"spark-enabled\\\":0}}\"}],\"image\":\"docker.io/k8ssandra/k8ssandra-client:v0.8.12\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/config\",\"name\":\"server-config\"},{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"RESTORE\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"envFrom\":[{\"configMapRef\":{\"name\":\"demo-dc1-restore\",\"optional\":true}}],\"image\":\"docker.io/k8ssandra/medusa:0.30.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa-restore\",\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"securityContext\":{\"fsGroup\":999,\"runAsGroup\":999,\"runAsNonRoot\":true,\"runAsUser\":999,\"seccompProfile\":{\"type\":\"RuntimeDefault\"}},\"terminationGracePeriodSeconds\":120,\"volumes\":[{\"emptyDir\":{},\"name\":\"server-config\"},{\"emptyDir\":{},\"name\":\"server-logs\"},{\"emptyDir\":{},\"name\":\"tmp\"},{\"emptyDir\":{},\"name\":\"etc-cassandra\"},{\"emptyDir\":{},\"name\":\"server-config-base\"},{\"emptyDir\":{},\"name\":\"vector-lib\"},{\"configMap\":{\"name\":\"demo-dc1-medusa\"},\"name\":\"medusa-config\"},{\"emptyDir\":{},\"name\":\"medusa-tmp\"}]}}"
  creationTimestamp: "2026-12-28T07:52:36Z"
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
          "f:cassandra.datastax.com/rack": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"3c923c68-ab24-4bc5-aaec-153f01db1f28\"}": {}
      "f:spec":
        "f:persistentVolumeClaimRetentionPolicy":
          ".": {}
          "f:whenDeleted": {}
          "f:whenScaled": {}
        "f:podManagementPolicy": {}
        "f:replicas": {}
        "f:revisionHistoryLimit": {}
        "f:selector": {}
        "f:serviceName": {}
        "f:template":
          "f:metadata":
            "f:annotations":
              ".": {}
              "f:cassandra.datastax.com/inputs-digest": {}
              "f:cassandra.datastax.com/managed-annotations": {}
              "f:cassandra.datastax.com/managed-labels": {}
              "f:cassandra.datastax.com/rendering-digest": {}
              "f:cassandra.datastax.com/server-version": {}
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
            "f:initContainers":
              ".": {}
              "k:{\"name\":\"medusa-restore\"}":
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
                  "k:{\"mountPath\":\"/cassandra-base-config\"}":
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
    operation: Update
    time: "2026-12-28T07:52:36Z"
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
    time: "2026-12-28T07:52:38Z"
  name: demo-dc1-a-sts
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: 3c923c68-ab24-4bc5-aaec-153f01db1f28
  resourceVersion: "327"
  uid: 3ceca043-4559-4c4e-9c59-8026f2b1f66c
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
        cassandra.datastax.com/rendering-digest: e892d9bea7db56d3a402fb76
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
          failureThreshold: 3
          httpGet:
            path: /api/v0/probes/readiness
            port: 8080
            scheme: HTTP
          periodSeconds: 1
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
        image: docker.io/k8ssandra/medusa:0.30.0
        imagePullPolicy: IfNotPresent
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
      - env:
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
        image: docker.io/k8ssandra/medusa:0.30.0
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
  currentRevision: demo-dc1-a-sts-fbdcdcb67
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updateRevision: demo-dc1-a-sts-fbdcdcb67
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: 1468d6d4aceacccc46a12b52
    cassandra.datastax.com/applied-template: "{\"revision\":{\"inputs\":\"46c3fce4389b2a602d92bd3f\",\"rendering\":\"f33675da028420c3c8d8e3c4\",\"version\":\"cassandra/5.0.4\",\"triggers\":{}},\"spec\":{\"affinity\":{\"podAntiAffinity\":{\"requiredDuringSchedulingIgnoredDuringExecution\":[{\"labelSelector\":{\"matchExpressions\":[{\"key\":\"cassandra.datastax.com/cluster\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/datacenter\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/rack\",\"operator\":\"Exists\"}]},\"topologyKey\":\"kubernetes.io/hostname\"}]}},\"containers\":[{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"DS_LICENSE\",\"value\":\"accept\"},{\"name\":\"USE_MGMT_API\",\"value\":\"true\"},{\"name\":\"MGMT_API_NO_KEEP_ALIVE\",\"value\":\"true\"},{\"name\":\"MGMT_API_EXPLICIT_START\",\"value\":\"true\"},{\"name\":\"MGMT_API_LISTEN_TCP_PORT\",\"value\":\"8080\"},{\"name\":\"MGMT_API_DISABLE_MCAC\",\"value\":\"true\"}],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"curl\",\"-X\",\"POST\",\"-s\",\"-m\",\"0\",\"-o\",\"/dev/null\",\"--show-error\",\"--fail\",\"http://localhost:8080/api/v0/ops/node/drain\"]}}},\"livenessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/liveness\",\"port\":8080},\"initialDelaySeconds\":15,\"periodSeconds\":15,\"timeoutSeconds\":10},\"name\":\"cassandra\",\"ports\":[{\"containerPort\":9042,\"name\":\"native\"},{\"containerPort\":9142,\"name\":\"tls-native\"},{\"containerPort\":7000,\"name\":\"internode\"},{\"containerPort\":7001,\"name\":\"tls-internode\"},{\"containerPort\":7199,\"name\":\"jmx\"},{\"containerPort\":8080,\"name\":\"mgmt-api-http\"},{\"containerPort\":9103,\"name\":\"prometheus\"},{\"containerPort\":9000,\"name\":\"metrics\"}],\"readinessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/readiness\",\"port\":8080},\"periodSeconds\":1,\"timeoutSeconds\":10},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/tmp\",\"name\":\"tmp\"},{\"mountPath\":\"/etc/cassandra\",\"name\":\"etc-cassandra\"},{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/config\",\"name\":\"server-config\"}]},{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"CLUSTER_NAME\",\"value\":\"demo\"},{\"name\":\"DATACENTER_NAME\",\"value\":\"dc1\"},{\"name\":\"RACK_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.labels['cassandra.datastax.com/rack']\"}}},{\"name\":\"NAMESPACE\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.namespace\"}}}],\"image\":\"docker.io/k8ssandra/system-logger:v1.32.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-system-logger\",\"resources\":{\"limits\":{\"memory\":\"128M\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"64M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/vector\",\"name\":\"vector-lib\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"GRPC\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"image\":\"docker.io/k8ssandra/medusa:0.30.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa\",\"ports\":[{\"containerPort\":50051,\"name\":\"grpc\"}],\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"initContainers\":[{\"args\":[\"-c\",\"cp -rf /etc/cassandra/* /cassandra-base-config/\"],\"command\":[\"/bin/sh\"],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init-base\",\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"args\":[\"config\",\"build\"],\"env\":[{\"name\":\"POD_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.podIP\"}}},{\"name\":\"HOST_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.hostIP\"}}},{\"name\":\"USE_HOST_IP_FOR_BROADCAST\",\"value\":\"false\"},{\"name\":\"RACK_NAME\",\"value\":\"b\"},{\"name\":\"PRODUCT_VERSION\",\"value\":\"5.0.4\"},{\"name\":\"PRODUCT_NAME\",\"value\":\"cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"CONFIG_FILE_DATA\",\"value\":\"{\\\"cassandra-yaml\\\":{},\\\"cluster-info\\\":{\\\"name\\\":\\\"demo\\\",\\\"seeds\\\":\\\"demo-seed-service,demo-dc1-additional-seed-service\\\"},\\\"datacenter-info\\\":{\\\"graph-enabled\\\":0,\\\"name\\\":\\\"dc1\\\",\\\"solr-enabled\\\":0,\\\"spark-enabled\\\":0}}\"}],\"image\":\"docker.io/k8ssandra/k8ssandra-client:v0.8.12\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/config\",\"name\":\"server-config\"},{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"RESTORE\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"envFrom\":[{\"configMapRef\":{\"name\":\"demo-dc1-restore\",\"optional\":true}}],\"image\":\"docker.io/k8ssandra/medusa:0.30.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa-restore\",\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"securityContext\":{\"fsGroup\":999,\"runAsGroup\":999,\"runAsNonRoot\":true,\"runAsUser\":999,\"seccompProfile\":{\"type\":\"RuntimeDefault\"}},\"terminationGracePeriodSeconds\":120,\"volumes\":[{\"emptyDir\":{},\"name\":\"server-config\"},{\"emptyDir\":{},\"name\":\"server-logs\"},{\"emptyDir\":{},\"name\":\"tmp\"},{\"emptyDir\":{},\"name\":\"etc-cassandra\"},{\"emptyDir\":{},\"name\":\"server-config-base\"},{\"emptyDir\":{},\"name\":\"vector-lib\"},{\"configMap\":{\"name\":\"demo-dc1-medusa\"},\"name\":\"medusa-config\"},{\"emptyDir\":{},\"name\":\"medusa-tmp\"}]}}"
  creationTimestamp: "2026-12-28T07:52:36Z"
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
          "f:cassandra.datastax.com/rack": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"3c923c68-ab24-4bc5-aaec-153f01db1f28\"}": {}
      "f:spec":
        "f:persistentVolumeClaimRetentionPolicy":
          ".": {}
          "f:whenDeleted": {}
          "f:whenScaled": {}
        "f:podManagementPolicy": {}
        "f:replicas": {}
        "f:revisionHistoryLimit": {}
        "f:selector": {}
        "f:serviceName": {}
        "f:template":
          "f:metadata":
            "f:annotations":
              ".": {}
              "f:cassandra.datastax.com/inputs-digest": {}
              "f:cassandra.datastax.com/managed-annotations": {}
              "f:cassandra.datastax.com/managed-labels": {}
              "f:cassandra.datastax.com/rendering-digest": {}
              "f:cassandra.datastax.com/server-version": {}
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
            "f:initContainers":
              ".": {}
              "k:{\"name\":\"medusa-restore\"}":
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
                  "k:{\"mountPath\":\"/cassandra-base-config\"}":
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
    operation: Update
    time: "2026-12-28T07:52:36Z"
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
    time: "2026-12-28T07:52:39Z"
  name: demo-dc1-b-sts
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: 3c923c68-ab24-4bc5-aaec-153f01db1f28
  resourceVersion: "337"
  uid: ba644ac1-fd61-4798-8509-75140aefa26f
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
        cassandra.datastax.com/rendering-digest: f33675da028420c3c8d8e3c4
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
          failureThreshold: 3
          httpGet:
            path: /api/v0/probes/readiness
            port: 8080
            scheme: HTTP
          periodSeconds: 1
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
        image: docker.io/k8ssandra/medusa:0.30.0
        imagePullPolicy: IfNotPresent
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
      - env:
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
        image: docker.io/k8ssandra/medusa:0.30.0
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
  currentRevision: demo-dc1-b-sts-68f5885556
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updateRevision: demo-dc1-b-sts-68f5885556
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cassandra.datastax.com/applied-digest: 2870ccc2ce815052453b7398
    cassandra.datastax.com/applied-template: "{\"revision\":{\"inputs\":\"46c3fce4389b2a602d92bd3f\",\"rendering\":\"00d24c3507e177d2bf037373\",\"version\":\"cassandra/5.0.4\",\"triggers\":{}},\"spec\":{\"affinity\":{\"podAntiAffinity\":{\"requiredDuringSchedulingIgnoredDuringExecution\":[{\"labelSelector\":{\"matchExpressions\":[{\"key\":\"cassandra.datastax.com/cluster\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/datacenter\",\"operator\":\"Exists\"},{\"key\":\"cassandra.datastax.com/rack\",\"operator\":\"Exists\"}]},\"topologyKey\":\"kubernetes.io/hostname\"}]}},\"containers\":[{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"DS_LICENSE\",\"value\":\"accept\"},{\"name\":\"USE_MGMT_API\",\"value\":\"true\"},{\"name\":\"MGMT_API_NO_KEEP_ALIVE\",\"value\":\"true\"},{\"name\":\"MGMT_API_EXPLICIT_START\",\"value\":\"true\"},{\"name\":\"MGMT_API_LISTEN_TCP_PORT\",\"value\":\"8080\"},{\"name\":\"MGMT_API_DISABLE_MCAC\",\"value\":\"true\"}],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"lifecycle\":{\"preStop\":{\"exec\":{\"command\":[\"curl\",\"-X\",\"POST\",\"-s\",\"-m\",\"0\",\"-o\",\"/dev/null\",\"--show-error\",\"--fail\",\"http://localhost:8080/api/v0/ops/node/drain\"]}}},\"livenessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/liveness\",\"port\":8080},\"initialDelaySeconds\":15,\"periodSeconds\":15,\"timeoutSeconds\":10},\"name\":\"cassandra\",\"ports\":[{\"containerPort\":9042,\"name\":\"native\"},{\"containerPort\":9142,\"name\":\"tls-native\"},{\"containerPort\":7000,\"name\":\"internode\"},{\"containerPort\":7001,\"name\":\"tls-internode\"},{\"containerPort\":7199,\"name\":\"jmx\"},{\"containerPort\":8080,\"name\":\"mgmt-api-http\"},{\"containerPort\":9103,\"name\":\"prometheus\"},{\"containerPort\":9000,\"name\":\"metrics\"}],\"readinessProbe\":{\"httpGet\":{\"path\":\"/api/v0/probes/readiness\",\"port\":8080},\"periodSeconds\":1,\"timeoutSeconds\":10},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/tmp\",\"name\":\"tmp\"},{\"mountPath\":\"/etc/cassandra\",\"name\":\"etc-cassandra\"},{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/config\",\"name\":\"server-config\"}]},{\"env\":[{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"NODE_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"spec.nodeName\"}}},{\"name\":\"CLUSTER_NAME\",\"value\":\"demo\"},{\"name\":\"DATACENTER_NAME\",\"value\":\"dc1\"},{\"name\":\"RACK_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.labels['cassandra.datastax.com/rack']\"}}},{\"name\":\"NAMESPACE\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.namespace\"}}}],\"image\":\"docker.io/k8ssandra/system-logger:v1.32.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-system-logger\",\"resources\":{\"limits\":{\"memory\":\"128M\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"64M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/var/log/cassandra\",\"name\":\"server-logs\"},{\"mountPath\":\"/var/lib/vector\",\"name\":\"vector-lib\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"GRPC\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"image\":\"docker.io/k8ssandra/medusa:0.30.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa\",\"ports\":[{\"containerPort\":50051,\"name\":\"grpc\"}],\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"initContainers\":[{\"args\":[\"-c\",\"cp -rf /etc/cassandra/* /cassandra-base-config/\"],\"command\":[\"/bin/sh\"],\"image\":\"docker.io/k8ssandra/cass-management-api:5.0.4-ubi\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init-base\",\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"args\":[\"config\",\"build\"],\"env\":[{\"name\":\"POD_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.podIP\"}}},{\"name\":\"HOST_IP\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"status.hostIP\"}}},{\"name\":\"USE_HOST_IP_FOR_BROADCAST\",\"value\":\"false\"},{\"name\":\"RACK_NAME\",\"value\":\"c\"},{\"name\":\"PRODUCT_VERSION\",\"value\":\"5.0.4\"},{\"name\":\"PRODUCT_NAME\",\"value\":\"cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"CONFIG_FILE_DATA\",\"value\":\"{\\\"cassandra-yaml\\\":{},\\\"cluster-info\\\":{\\\"name\\\":\\\"demo\\\",\\\"seeds\\\":\\\"demo-seed-service,demo-dc1-additional-seed-service\\\"},\\\"datacenter-info\\\":{\\\"graph-enabled\\\":0,\\\"name\\\":\\\"dc1\\\",\\\"solr-enabled\\\":0,\\\"spark-enabled\\\":0}}\"}],\"image\":\"docker.io/k8ssandra/k8ssandra-client:v0.8.12\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"server-config-init\",\"resources\":{\"limits\":{\"cpu\":\"1\",\"memory\":\"384M\"},\"requests\":{\"cpu\":\"1\",\"memory\":\"256M\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/config\",\"name\":\"server-config\"},{\"mountPath\":\"/cassandra-base-config\",\"name\":\"server-config-base\"}]},{\"env\":[{\"name\":\"MEDUSA_MODE\",\"value\":\"RESTORE\"},{\"name\":\"MEDUSA_TMP_DIR\",\"value\":\"/var/lib/cassandra\"},{\"name\":\"POD_NAME\",\"valueFrom\":{\"fieldRef\":{\"apiVersion\":\"v1\",\"fieldPath\":\"metadata.name\"}}},{\"name\":\"MEDUSA_CQL_USERNAME\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"username\",\"name\":\"demo-medusa\"}}},{\"name\":\"MEDUSA_CQL_PASSWORD\",\"valueFrom\":{\"secretKeyRef\":{\"key\":\"password\",\"name\":\"demo-medusa\"}}}],\"envFrom\":[{\"configMapRef\":{\"name\":\"demo-dc1-restore\",\"optional\":true}}],\"image\":\"docker.io/k8ssandra/medusa:0.30.0\",\"imagePullPolicy\":\"IfNotPresent\",\"name\":\"medusa-restore\",\"resources\":{\"limits\":{\"memory\":\"8Gi\"},\"requests\":{\"cpu\":\"100m\",\"memory\":\"100Mi\"}},\"securityContext\":{\"allowPrivilegeEscalation\":false,\"capabilities\":{\"drop\":[\"ALL\"]},\"readOnlyRootFilesystem\":true},\"volumeMounts\":[{\"mountPath\":\"/etc/cassandra\",\"name\":\"server-config\"},{\"mountPath\":\"/var/lib/cassandra\",\"name\":\"server-data\"},{\"mountPath\":\"/etc/medusa\",\"name\":\"medusa-config\"},{\"mountPath\":\"/tmp\",\"name\":\"medusa-tmp\"}]}],\"securityContext\":{\"fsGroup\":999,\"runAsGroup\":999,\"runAsNonRoot\":true,\"runAsUser\":999,\"seccompProfile\":{\"type\":\"RuntimeDefault\"}},\"terminationGracePeriodSeconds\":120,\"volumes\":[{\"emptyDir\":{},\"name\":\"server-config\"},{\"emptyDir\":{},\"name\":\"server-logs\"},{\"emptyDir\":{},\"name\":\"tmp\"},{\"emptyDir\":{},\"name\":\"etc-cassandra\"},{\"emptyDir\":{},\"name\":\"server-config-base\"},{\"emptyDir\":{},\"name\":\"vector-lib\"},{\"configMap\":{\"name\":\"demo-dc1-medusa\"},\"name\":\"medusa-config\"},{\"emptyDir\":{},\"name\":\"medusa-tmp\"}]}}"
  creationTimestamp: "2026-12-28T07:52:36Z"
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
          "f:cassandra.datastax.com/rack": {}
        "f:ownerReferences":
          ".": {}
          "k:{\"uid\":\"3c923c68-ab24-4bc5-aaec-153f01db1f28\"}": {}
      "f:spec":
        "f:persistentVolumeClaimRetentionPolicy":
          ".": {}
          "f:whenDeleted": {}
          "f:whenScaled": {}
        "f:podManagementPolicy": {}
        "f:replicas": {}
        "f:revisionHistoryLimit": {}
        "f:selector": {}
        "f:serviceName": {}
        "f:template":
          "f:metadata":
            "f:annotations":
              ".": {}
              "f:cassandra.datastax.com/inputs-digest": {}
              "f:cassandra.datastax.com/managed-annotations": {}
              "f:cassandra.datastax.com/managed-labels": {}
              "f:cassandra.datastax.com/rendering-digest": {}
              "f:cassandra.datastax.com/server-version": {}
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
            "f:initContainers":
              ".": {}
              "k:{\"name\":\"medusa-restore\"}":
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
                  "k:{\"mountPath\":\"/cassandra-base-config\"}":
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
    operation: Update
    time: "2026-12-28T07:52:36Z"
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
    time: "2026-12-28T07:52:42Z"
  name: demo-dc1-c-sts
  namespace: test-0
  ownerReferences:
  - apiVersion: cassandra.datastax.com/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: CassandraDatacenter
    name: dc1
    uid: 3c923c68-ab24-4bc5-aaec-153f01db1f28
  resourceVersion: "411"
  uid: c70ae3aa-4437-43d4-b04c-8909f0498876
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
        cassandra.datastax.com/rendering-digest: 00d24c3507e177d2bf037373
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
          failureThreshold: 3
          httpGet:
            path: /api/v0/probes/readiness
            port: 8080
            scheme: HTTP
          periodSeconds: 1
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
        image: docker.io/k8ssandra/medusa:0.30.0
        imagePullPolicy: IfNotPresent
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
      - env:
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
        image: docker.io/k8ssandra/medusa:0.30.0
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
  currentRevision: demo-dc1-c-sts-6bcc84cbf8
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updateRevision: demo-dc1-c-sts-6bcc84cbf8
  updatedReplicas: 1
