# The name of the Deployment, and the stem of the other objects' names. By default, from the release's name.
fullnameOverride: ""
# Labels for every object of the chart, and for the operator's pods.
commonLabels: {}

# The operator's own image.
image:
  repository: cassandra-operator
  # By default, the chart's appVersion.
  tag: ""
  # Takes the place of the tag.
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# The images of Cassandra's pods, where a manifest names none. An empty value means the operator's default, which
# `cassandra-operator run --help` shows. {version} stands for serverVersion.
defaultImages:
  # Replaces the registry of every default image, for a mirror or an air-gapped site.
  registry: ""
  pullPolicy: IfNotPresent
  # Names of Secrets in each datacenter's namespace.
  pullSecrets: []
  cassandra: ""
  dse: ""
  hcd: ""
  k8ssandraClient: ""
  configBuilder: ""
  systemLogger: ""
  medusa: ""

# The namespaces to serve. By default, the release's own.
watchNamespaces: []
# Serves every namespace, with a ClusterRole.
clusterWide: false
# Where cass-operator runs, if that is not a namespace that is served. Nothing is changed while it holds its Lease.
cassOperatorNamespace: ""

# Annotations of existing objects that are never compared, changed or removed. A trailing * matches a prefix.
ignoredAnnotations: []
# Pod annotations that restart the pods when they are added or changed.
restartAnnotations:
  - checksum/*
  - kubectl.kubernetes.io/restartedAt

# What deleting a datacenter does, unless its annotations say otherwise: none, keep or delete.
defaultResourcePolicy: none

deletionProtection:
  # Makes the API server honour the annotation cassandra.datastax.com/deletion-protection. The objects for that are
  # cluster-scoped, so whoever installs them needs that right.
  enabled: true

medusa:
  # The controllers and CRDs of medusa.k8ssandra.io. Turn them off where k8ssandra-operator serves those.
  enabled: true

crds:
  # Turn this off for every release but one, or to manage the CRDs yourself.
  install: true

rbac:
  create: true
  # Adds the operator's resources to Kubernetes' roles view, edit and admin. Only with crds.install.
  aggregate: true

serviceAccount:
  create: true
  # By default, the Deployment's name.
  name: ""
  annotations: {}

# One replica acts; the others stand by.
replicas: 2

podDisruptionBudget:
  # Lets a drain take one replica at a time. There is none for a single replica.
  enabled: true

networkPolicy:
  # For the operator's pods, not for Cassandra's. Only the metrics port can be reached.
  enabled: false
  # NetworkPolicy peers that may read the metrics. By default, all.
  metricsFrom: []
  # NetworkPolicy egress rules. By default, everything is allowed.
  egress: []

log:
  # text or json
  format: text
  # error, warn, info or debug
  level: info

resources:
  requests:
    cpu: 20m
    memory: 64Mi
  limits:
    memory: 512Mi

nodeSelector: {}
tolerations: []
# Without a podAntiAffinity here, the replicas prefer different Kubernetes nodes.
affinity: {}
topologySpreadConstraints: []
priorityClassName: ""
podLabels: {}
podAnnotations: {}
extraArgs: []
extraEnv: []

# The image runs as a fixed user of its own, so none is set here, and OpenShift can choose one.
podSecurityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault

securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]

metrics:
  enabled: true
  # Needs prometheus-operator's CRDs, as do the alerts.
  serviceMonitor:
    enabled: false
    interval: 30s
    labels: {}
    # Passed to the endpoint as they are. The alerts need the job label unchanged.
    relabelings: []
    metricRelabelings: []
  alerts:
    enabled: false
    labels: {}
    # Names of alerts to leave out, such as CassandraRepairTooOld where Reaper does the repairs.
    disabled: []
    # Counted from the start of the last backup that succeeded.
    maxBackupAgeHours: 36
    # Counted from the start of the newest backup that has passed a verification.
    maxVerifiedBackupAgeDays: 9
    # Counted from the start of the last complete repair. Keep it below your tables' gc_grace_seconds.
    maxRepairAgeDays: 9
    # Where you serve docs/runbooks.md. Each alert then links to its section.
    runbookUrl: ""
  # A ConfigMap for the dashboard sidecar of Grafana's chart.
  dashboard:
    enabled: false
    labels:
      grafana_dashboard: "1"
  # Cassandra's own metrics, from its pods in every namespace that is served. These do not need metrics.enabled.
  cassandra:
    # Needs prometheus-operator's CRDs.
    podMonitor:
      enabled: false
      interval: 30s
      # By default, Prometheus's own. No longer than the interval.
      scrapeTimeout: ""
      labels: {}
      # The dashboard needs the namespace and pod labels unchanged.
      relabelings: []
      # A node has some 600 series for each table. A list of your own replaces these rules, and [] keeps everything.
      metricRelabelings:
        # Of the series that name a keyspace, keeps three for each table.
        - action: keep
          sourceLabels: [keyspace, __name__]
          regex: ;.+|.+;org_apache_cassandra_metrics_table_(live_disk_space_used|live_ss_table_count|pending_compactions)
        # Latencies for each kind of message between nodes.
        - action: drop
          sourceLabels: [__name__]
          regex: org_apache_cassandra_metrics_(messaging_.+_wait|dropped_message_.+)_latency_.+
        # Requests for each consistency level. The totals for reads and writes stay.
        - action: drop
          sourceLabels: [__name__]
          regex: org_apache_cassandra_metrics_client_request_.+_(all|any|one|two|three|quorum|serial|node_local)(_.+)?
    # A ConfigMap for the dashboard sidecar of Grafana's chart.
    dashboard:
      enabled: false
      labels:
        grafana_dashboard: "1"
