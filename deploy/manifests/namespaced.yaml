---
# Source: cassandra-operator/templates/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cassandra-operator
  namespace: "cassandra"
  labels:
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/instance: "cassandra-operator"
    app.kubernetes.io/version: "0.1.0"
---
# Source: cassandra-operator/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/instance: cassandra-operator
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/version: 0.1.0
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
    app.kubernetes.io/version: 0.1.0
  name: cassandra-operator.cassandra
  namespace: cassandra
rules:
  - apiGroups: [cassandra.datastax.com]
    resources: [cassandradatacenters]
    verbs: [get, list, watch]
  - apiGroups: [cassandra.datastax.com]
    resources: [cassandradatacenters/status]
    verbs: [patch]
  # Some clusters ask for this before an owner reference may block its owner's deletion.
  - apiGroups: [cassandra.datastax.com]
    resources: [cassandradatacenters/finalizers]
    verbs: [update]
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [services, secrets]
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
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, patch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create]
---
# Source: cassandra-operator/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: cassandra-operator
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/version: 0.1.0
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
    app.kubernetes.io/version: 0.1.0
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
    app.kubernetes.io/version: 0.1.0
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
    app.kubernetes.io/name: cassandra-operator
    app.kubernetes.io/instance: "cassandra-operator"
    app.kubernetes.io/version: "0.1.0"
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: cassandra-operator
      app.kubernetes.io/instance: "cassandra-operator"
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: cassandra-operator
        app.kubernetes.io/name: cassandra-operator
        app.kubernetes.io/version: 0.1.0
    spec:
      serviceAccountName: cassandra-operator
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: operator
          image: "cassandra-operator:0.1.0"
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
