apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "operator.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "operator.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "operator.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "operator.labelsWith" (list . .Values.podLabels) | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "operator.serviceAccount" . }}
      securityContext: {{- toYaml .Values.podSecurityContext | nindent 8 }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- /* Preferred, so that both replicas start where there is only one Kubernetes node. */}}
      {{- $term := dict "topologyKey" "kubernetes.io/hostname" "labelSelector" (dict "matchLabels" (include "operator.selector" . | fromYaml)) }}
      {{- $apart := dict "preferredDuringSchedulingIgnoredDuringExecution" (list (dict "weight" 100 "podAffinityTerm" $term)) }}
      {{- $affinity := deepCopy (.Values.affinity | default dict) }}
      {{- if not (hasKey $affinity "podAntiAffinity") }}{{ $_ := set $affinity "podAntiAffinity" $apart }}{{ end }}
      affinity: {{- toYaml $affinity | nindent 8 }}
      {{- range $field := list "nodeSelector" "tolerations" "topologySpreadConstraints" "priorityClassName" }}
      {{- with get $.Values $field }}
      {{- dict $field . | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
      containers:
        - name: operator
          image: {{ include "operator.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - run
            - --watch-namespace={{ include "operator.namespaces" . }}
            {{- with .Values.cassOperatorNamespace }}
            - --cass-operator-namespace={{ . }}
            {{- end }}
            - --leader-elect
            {{- /* Not fullnameOverride: while a release is renamed, the old and new pods have to share one Lease. */}}
            - --leader-election-id={{ include "operator.defaultName" . }}
            - --health-probe-bind-address=:8081
            - --metrics-bind-address={{ ternary ":8080" "0" .Values.metrics.enabled }}
            - --log-format={{ .Values.log.format }}
            - --log-level={{ .Values.log.level }}
            - {{ join "," .Values.ignoredAnnotations | printf "--ignored-annotations=%s" | quote }}
            - {{ join "," .Values.restartAnnotations | printf "--restart-annotations=%s" | quote }}
            - --medusa-controllers={{ .Values.medusa.enabled }}
            - --default-resource-policy={{ .Values.defaultResourcePolicy }}
            {{- with .Values.defaultImages }}
            {{- range $flag, $value := dict
              "image-registry" .registry
              "image-pull-policy" .pullPolicy
              "image-pull-secrets" (join "," .pullSecrets)
              "cassandra-image" .cassandra
              "dse-image" .dse
              "hcd-image" .hcd
              "k8ssandra-client-image" .k8ssandraClient
              "config-builder-image" .configBuilder
              "medusa-image" .medusa
              "system-logger-image" .systemLogger
            }}
            {{- if $value }}
            - {{ printf "--%s=%s" $flag $value | quote }}
            {{- end }}
            {{- end }}
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          {{- with .Values.extraEnv }}
          env: {{- toYaml . | nindent 12 }}
          {{- end }}
          ports:
            - name: health
              containerPort: 8081
            {{- if .Values.metrics.enabled }}
            - name: metrics
              containerPort: 8080
            {{- end }}
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 2
            timeoutSeconds: 5
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext: {{- toYaml .Values.securityContext | nindent 12 }}
          terminationMessagePolicy: FallbackToLogsOnError
