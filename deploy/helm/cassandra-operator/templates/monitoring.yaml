{{- $name := include "operator.name" . }}
{{- with .Values.metrics }}
{{- if .enabled }}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}-metrics
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "operator.labels" $ | nindent 4 }}
spec:
  selector: {{- include "operator.selector" $ | nindent 4 }}
  ports:
    - name: metrics
      port: 8080
      targetPort: metrics
{{- else if or .serviceMonitor.enabled .alerts.enabled .dashboard.enabled }}
{{- fail "metrics.enabled: the ServiceMonitor, the alerts and the dashboard need it; turn it on, or those off" }}
{{- end }}
{{- if .serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ $name }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "operator.labelsWith" (list $ .serviceMonitor.labels) | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "operator.selector" $ | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ .serviceMonitor.interval }}
      # The namespace and pod labels name Cassandra's, and must not be replaced by the operator's.
      honorLabels: true
      {{- with .serviceMonitor.relabelings }}
      relabelings: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .serviceMonitor.metricRelabelings }}
      metricRelabelings: {{- toYaml . | nindent 8 }}
      {{- end }}
{{- end }}
{{- if .alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "operator.labelsWith" (list $ .alerts.labels) | nindent 4 }}
{{- /* `helm upgrade --reuse-values` brings no defaults for values that the earlier release lacked. */}}
{{- $alerts := merge (deepCopy .alerts) (dict "disabled" list "maxBackupAgeHours" 36 "maxVerifiedBackupAgeDays" 9 "maxRepairAgeDays" 9) }}
{{- $text := $.Files.Get "files/alerts.yaml" | replace "JOB" (printf "%s-metrics" $name) }}
{{- $text = $text | replace "MAX_BACKUP_HOURS" (toString $alerts.maxBackupAgeHours) }}
{{- $text = $text | replace "MAX_VERIFIED_DAYS" (toString $alerts.maxVerifiedBackupAgeDays) }}
{{- $text = $text | replace "MAX_REPAIR_DAYS" (toString $alerts.maxRepairAgeDays) }}
{{- $group := first (fromYaml $text).groups }}
{{- $rules := list }}
{{- $unknown := $alerts.disabled }}
{{- range $group.rules }}
{{- $unknown = without $unknown .alert }}
{{- if $alerts.runbookUrl }}
{{- $_ := set .annotations "runbook_url" (printf "%s#%s" $alerts.runbookUrl (lower .alert)) }}
{{- end }}
{{- if not (has .alert $alerts.disabled) }}
{{- $rules = append $rules . }}
{{- end }}
{{- end }}
{{- if $unknown }}
{{- fail (printf "metrics.alerts.disabled: there is no alert %s; see files/alerts.yaml" (first $unknown)) }}
{{- end }}
spec:
  groups:
    - name: {{ $group.name }}
      rules: {{- toYaml $rules | nindent 8 }}
{{- end }}
{{- if .dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-dashboard
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "operator.labelsWith" (list $ .dashboard.labels) | nindent 4 }}
data:
  cassandra-operator.json: {{ $.Files.Get "files/dashboard.json" | quote }}
{{- end }}
{{- end }}
