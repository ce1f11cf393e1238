---
# Source: cassandra-operator/templates/disruption-budget.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: cassandra-operator
  namespace: "cassandra"
  labels:
    app.kubernetes.io/instance: cassandra-operator
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/version: 0.2.0
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: cassandra-operator
      app.kubernetes.io/instance: "cassandra-operator"

---
# Source: cassandra-operator/templates/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cassandra-operator
  namespace: "cassandra"
  labels:
    app.kubernetes.io/instance: cassandra-operator
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/version: 0.2.0
---
# Source: cassandra-operator/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/instance: cassandra-operator
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/version: 0.2.0
  name: cassandra-operator-lease
  namespace: cassandra
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
---
# Source: cassandra-operator/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/instance: cassandra-operator
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/version: 0.2.0
  name: cassandra-operator.cassandra
  namespace: cassandra
rules:
  # Only the list of finalizers is ever patched.
  - apiGroups: [cassandra.datastax.com]
    resources: [cassandradatacenters, cassandraroles, cassandrakeyspaces]
    verbs: [get, list, watch, patch]
  - apiGroups: [cassandra.datastax.com]
    resources: [cassandradatacenters/status, cassandraroles/status, cassandrakeyspaces/status]
    verbs: [patch]
  # Some clusters ask for this before an owner reference may block its owner's deletion.
  - apiGroups: [cassandra.datastax.com]
    resources: [cassandradatacenters/finalizers]
    verbs: [update]
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [services, secrets, configmaps]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, patch, delete]
  - apiGroups: [""]
    resources: [pods/eviction]
    verbs: [create]
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, patch, delete]
  # They are listed because only a StatefulSet's events tell why a pod was refused.
  - apiGroups: [""]
    resources: [events]
    verbs: [list, create]
  # Other controllers' jobs tell when the restore variables that they wrote have been served.
  - apiGroups: [medusa.k8ssandra.io]
    resources: [medusarestorejobs]
    verbs: [list]
  - apiGroups: [cassandra.k8ssandra.io]
    resources: [cassandrarestores]
    verbs: [list]
  - apiGroups: [control.k8ssandra.io]
    resources: [cassandratasks]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [control.k8ssandra.io]
    resources: [scheduledtasks]
    verbs: [get, list, watch]
  - apiGroups: [control.k8ssandra.io]
    resources: [cassandratasks/status, scheduledtasks/status]
    verbs: [patch]
  # A Lease with cass-operator's name in another namespace counts only if its holder has rights in this one.
  - apiGroups: [authorization.k8s.io]
    resources: [localsubjectaccessreviews]
    verbs: [create]
  # Nothing is changed while cass-operator holds its Lease. Its pod tells which namespaces that is for.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [b569adb7.cassandra.datastax.com]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get]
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
---
# Source: cassandra-operator/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: cassandra-operator
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/version: 0.2.0
  name: cassandra-operator-lease
  namespace: cassandra
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: cassandra-operator-lease
subjects:
  - kind: ServiceAccount
    name: cassandra-operator
    namespace: "cassandra"
---
# Source: cassandra-operator/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: cassandra-operator
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/version: 0.2.0
  name: cassandra-operator.cassandra
  namespace: cassandra
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: cassandra-operator.cassandra
subjects:
  - kind: ServiceAccount
    name: cassandra-operator
    namespace: "cassandra"

---
# Source: cassandra-operator/templates/monitoring.yaml
apiVersion: v1
kind: Service
metadata:
  name: cassandra-operator-metrics
  namespace: "cassandra"
  labels:
    app.kubernetes.io/instance: cassandra-operator
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/version: 0.2.0
spec:
  selector:
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/instance: "cassandra-operator"
  ports:
    - name: metrics
      port: 8080
      targetPort: metrics

---
# Source: cassandra-operator/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cassandra-operator
  namespace: "cassandra"
  labels:
    app.kubernetes.io/instance: cassandra-operator
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/version: 0.2.0
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: cassandra-operator
      app.kubernetes.io/instance: "cassandra-operator"
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: cassandra-operator
        app.kubernetes.io/name: cassandra-operator
        app.kubernetes.io/version: 0.2.0
    spec:
      serviceAccountName: cassandra-operator
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: cassandra-operator
                  app.kubernetes.io/name: cassandra-operator
              topologyKey: kubernetes.io/hostname
            weight: 100
      containers:
        - name: operator
          image: "cassandra-operator:0.2.0"
          imagePullPolicy: IfNotPresent
          args:
            - run
            - --watch-namespace=cassandra
            - --leader-elect
            - --leader-election-id=cassandra-operator
            - --health-probe-bind-address=:8081
            - --metrics-bind-address=:8080
            - --log-format=text
            - --log-level=info
            - "--ignored-annotations="
            - "--restart-annotations=checksum/*,kubectl.kubernetes.io/restartedAt"
            - --medusa-controllers=true
            - --default-resource-policy=none
            - "--image-pull-policy=IfNotPresent"
          ports:
            - name: health
              containerPort: 8081
            - name: metrics
              containerPort: 8080
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 20m
              memory: 64Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError

---
# Source: cassandra-operator/templates/deletion-protection.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: cassandra-operator.cassandra
  labels:
    app.kubernetes.io/instance: cassandra-operator
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/version: 0.2.0
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [cassandra.datastax.com]
        apiVersions: ["*"]
        operations: [DELETE]
        resources: [cassandradatacenters]
  validations:
    # Refusing a namespace's own clean-up would save nothing, and would leave it terminating for ever.
    - expression: >-
        oldObject.metadata.?annotations[?'cassandra.datastax.com/deletion-protection'].orValue('') != 'true'
        || has(namespaceObject.metadata.deletionTimestamp)
      message: this datacenter is protected; to delete it, remove the annotation cassandra.datastax.com/deletion-protection
      reason: Forbidden
---
# Source: cassandra-operator/templates/deletion-protection.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: cassandra-operator.cassandra
  labels:
    app.kubernetes.io/instance: cassandra-operator
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/version: 0.2.0
spec:
  policyName: cassandra-operator.cassandra
  validationActions: [Deny]
  matchResources:
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values: ["cassandra"]
