{{- if .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "operator.serviceAccount" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "operator.labels" . | nindent 4 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}

{{- /* A role and its binding; without a namespace, for the whole cluster. */}}
{{- define "operator.grant" }}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespace) }}
{{- $metadata := dict "name" .name "labels" (include "operator.labels" .root | fromYaml) }}
{{- if .namespace }}{{ $_ := set $metadata "namespace" .namespace }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- toYaml $metadata | nindent 2 }}
rules: {{- trim .rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ .name }}
subjects:
  - kind: ServiceAccount
    name: {{ include "operator.serviceAccount" .root }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end }}

{{- if .Values.rbac.create }}
{{- $lookout := .Files.Get "files/cass-operator-rules.yaml" }}
{{- with .Values.cassOperatorNamespace }}
{{- include "operator.grant" (dict "root" $ "name" (printf "%s-takeover" (include "operator.clusterScopedName" $)) "namespace" . "rules" $lookout) }}
{{- end }}
{{- $rules := print (.Files.Get "files/rules.yaml") $lookout (ternary (.Files.Get "files/medusa-rules.yaml") "" .Values.medusa.enabled) }}
{{- include "operator.grant" (dict "root" . "name" (printf "%s-lease" (include "operator.name" .)) "namespace" .Release.Namespace "rules" (.Files.Get "files/lease-rules.yaml")) }}
{{- range include "operator.namespaces" . | splitList "," }}
{{- include "operator.grant" (dict "root" $ "name" (include "operator.clusterScopedName" $) "namespace" . "rules" $rules) }}
{{- end }}
{{- end }}
