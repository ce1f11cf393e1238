apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraKeyspace
metadata:
  creationTimestamp: "2026-12-31T21:04:41Z"
  generation: 1
  managedFields:
  - apiVersion: cassandra.datastax.com/v1beta1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:external":
          "f:contactPoints": {}
          "f:credentialsSecret": {}
        "f:name": {}
        "f:replication":
          "f:east": {}
    manager: user
    operation: Apply
    time: "2026-12-31T21:04:41Z"
  - apiVersion: cassandra.datastax.com/v1beta1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        ".": {}
        "f:addedByHand": {}
        "f:cluster":
          ".": {}
          "f:hostIDs": {}
          "f:name": {}
        "f:conditions":
          ".": {}
          "k:{\"type\":\"Ready\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
        "f:declared":
          ".": {}
          "f:datacenters": {}
          "f:skipsCommitLog": {}
        "f:live":
          ".": {}
          "f:durableWrites": {}
          "f:replication":
            ".": {}
            "f:east": {}
          "f:strategy": {}
        "f:observedGeneration": {}
        "f:origin": {}
        "f:repairTargets": {}
        "f:repairs": {}
    manager: cassandra-operator
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:42Z"
  name: app
  namespace: test-2
  resourceVersion: "494"
  uid: c33bbe06-a9f2-47c9-b506-0eb071c5a3f4
spec:
  external:
    contactPoints:
    - 127.0.0.1:42459
    credentialsSecret: admin
  name: format_2
  replication:
    east: 1
status:
  addedByHand: []
  cluster:
    hostIDs:
    - 342038e8-492c-4757-957d-ab12ebaf79b6
    - cc55b0d7-7ea3-470f-8b60-7b3034aa1b60
    name: Somebody else's
  conditions:
  - lastTransitionTime: "2026-12-31T21:04:42Z"
    message: The keyspace has what is declared
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Ready
  declared:
    datacenters:
    - east
    skipsCommitLog: false
  live:
    durableWrites: true
    replication:
      east: "1"
    strategy: NetworkTopologyStrategy
  observedGeneration: 1
  origin: Created
  repairTargets: {}
  repairs: {}
---
apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraRole
metadata:
  creationTimestamp: "2026-12-31T21:04:42Z"
  generation: 1
  managedFields:
  - apiVersion: cassandra.datastax.com/v1beta1
    fieldsType: FieldsV1
    fieldsV1:
      "f:spec":
        "f:external":
          "f:contactPoints": {}
          "f:credentialsSecret": {}
        "f:grants": {}
        "f:login": {}
        "f:name": {}
    manager: user
    operation: Apply
    time: "2026-12-31T21:04:42Z"
  - apiVersion: cassandra.datastax.com/v1beta1
    fieldsType: FieldsV1
    fieldsV1:
      "f:status":
        ".": {}
        "f:addedByHand":
          ".": {}
          "f:grants": {}
          "f:login": {}
          "f:memberOf": {}
          "f:superuser": {}
        "f:cluster":
          ".": {}
          "f:hostIDs": {}
          "f:name": {}
        "f:conditions":
          ".": {}
          "k:{\"type\":\"Ready\"}":
            ".": {}
            "f:lastTransitionTime": {}
            "f:message": {}
            "f:observedGeneration": {}
            "f:reason": {}
            "f:status": {}
            "f:type": {}
        "f:declared":
          ".": {}
          "f:grants": {}
          "f:login": {}
          "f:memberOf": {}
          "f:superuser": {}
        "f:live":
          ".": {}
          "f:grants": {}
          "f:login": {}
          "f:memberOf": {}
          "f:superuser": {}
        "f:observedGeneration": {}
        "f:origin": {}
        "f:passwordRevision": {}
        "f:passwordSecret": {}
    manager: cassandra-operator
    operation: Update
    subresource: status
    time: "2026-12-31T21:04:42Z"
  name: app
  namespace: test-2
  resourceVersion: "503"
  uid: 289efd1b-54b6-4fc2-a737-485a68db5df9
spec:
  external:
    contactPoints:
    - 127.0.0.1:42459
    credentialsSecret: admin
  grants:
  - keyspace: format_2
    permissions:
    - SELECT
    - MODIFY
  login: true
  name: format_2
status:
  addedByHand:
    grants: []
    login: false
    memberOf: []
    superuser: false
  cluster:
    hostIDs:
    - 342038e8-492c-4757-957d-ab12ebaf79b6
    - cc55b0d7-7ea3-470f-8b60-7b3034aa1b60
    name: Somebody else's
  conditions:
  - lastTransitionTime: "2026-12-31T21:04:42Z"
    message: The role has what is declared
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Ready
  declared:
    grants:
    - MODIFY on keyspace format_2
    - SELECT on keyspace format_2
    login: true
    memberOf: []
    superuser: false
  live:
    grants:
    - MODIFY on keyspace format_2
    - SELECT on keyspace format_2
    login: true
    memberOf: []
    superuser: false
  observedGeneration: 1
  origin: Created
  passwordRevision: 18ae8f21165fc9f7db5eb771/0ffe4579d8608b070900434a
  passwordSecret: app-credentials
---
apiVersion: v1
data:
  contactPoints: MTI3LjAuMC4xOjQyNDU5
  host: MTI3LjAuMC4x
  localDatacenter: ZWFzdA==
  password: dGhyb3dhd2F5
  port: NDI0NTk=
  username: Zm9ybWF0XzI=
kind: Secret
metadata:
  annotations:
    cassandra.datastax.com/role: format_2
  creationTimestamp: "2026-12-31T21:04:42Z"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      "f:data":
        ".": {}
        "f:contactPoints": {}
        "f:host": {}
        "f:localDatacenter": {}
        "f:password": {}
        "f:port": {}
        "f:username": {}
      "f:metadata":
        "f:annotations":
          ".": {}
          "f:cassandra.datastax.com/role": {}
      "f:type": {}
    manager: cassandra-operator
    operation: Update
    time: "2026-12-31T21:04:42Z"
  name: app-credentials
  namespace: test-2
  resourceVersion: "497"
  uid: 4d5c2dec-a31f-4ca8-9f12-10e35cd578d9
type: Opaque
