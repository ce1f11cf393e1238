{{- if (.Values.networkPolicy).enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "operator.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "operator.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "operator.selector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- /* The probes need no rule, since no policy applies to a pod's own Kubernetes node. */}}
  {{- if .Values.metrics.enabled }}
  ingress:
    - ports:
        - port: metrics
      {{- with .Values.networkPolicy.metricsFrom }}
      from: {{- toYaml . | nindent 8 }}
      {{- end }}
  {{- end }}
  egress: {{- .Values.networkPolicy.egress | default (list dict) | toYaml | nindent 4 }}
{{- end }}
