apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraKeyspace
metadata:
  creationTimestamp: "2026-12-28T07:53:13Z"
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
    time: "2026-12-28T07:53:13Z"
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
        "f:repairs": {}
    manager: cassandra-operator
    operation: Update
    subresource: status
    time: "2026-12-28T07:53:13Z"
  name: app
  namespace: test-2
  resourceVersion: "458"
  uid: a454fe20-63cc-41e2-9fd3-bb6d3508ffc5
spec:
  external:
    contactPoints:
    - 127.0.0.1:44471
    credentialsSecret: admin
  name: format_1
  replication:
    east: 1
status:
  addedByHand: []
  cluster:
    hostIDs:
    - 665a552b-6768-473f-b463-a4ef251785f0
    - cb7ae650-6407-42c3-904d-8e7ffeb127f9
    name: Somebody else's
  conditions:
  - lastTransitionTime: "2026-12-28T07:53:13Z"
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
  repairs: {}
---
apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraRole
metadata:
  creationTimestamp: "2026-12-28T07:53:13Z"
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
    time: "2026-12-28T07:53:13Z"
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
    time: "2026-12-28T07:53:13Z"
  name: app
  namespace: test-2
  resourceVersion: "467"
  uid: 27536d88-1413-4ce4-8e5b-3e1d81b61498
spec:
  external:
    contactPoints:
    - 127.0.0.1:44471
    credentialsSecret: admin
  grants:
  - keyspace: format_1
    permissions:
    - SELECT
    - MODIFY
  login: true
  name: format_1
status:
  addedByHand:
    grants: []
    login: false
    memberOf: []
    superuser: false
  cluster:
    hostIDs:
    - 665a552b-6768-473f-b463-a4ef251785f0
    - cb7ae650-6407-42c3-904d-8e7ffeb127f9
    name: Somebody else's
  conditions:
  - lastTransitionTime: "2026-12-28T07:53:13Z"
    message: The role has what is declared
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Ready
  declared:
    grants:
    - MODIFY on keyspace format_1
    - SELECT on keyspace format_1
    login: true
    memberOf: []
    superuser: false
  live:
    grants:
    - MODIFY on keyspace format_1
    - SELECT on keyspace format_1
    login: true
    memberOf: []
    superuser: false
  observedGeneration: 1
  origin: Created
  passwordRevision: 9057f2cebc37043b74464e66/4e80ea8a2e9f20aef0306aca
  passwordSecret: app-credentials
---
apiVersion: v1
data:
  contactPoints: MTI3LjAuMC4xOjQ0NDcx
  host: MTI3LjAuMC4x
  localDatacenter: ZWFzdA==
  password: dGhyb3dhd2F5
  port: NDQ0NzE=
  username: Zm9ybWF0XzE=
kind: Secret
metadata:
  annotations:
    cassandra.datastax.com/role: format_1
  creationTimestamp: "2026-12-28T07:53:13Z"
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
    time: "2026-12-28T07:53:13Z"
  name: app-credentials
  namespace: test-2
  resourceVersion: "461"
  uid: 76d3eff8-9540-43bf-8c9a-d09f0715e6b8
type: Opaque
