{{/* Leaves room for the longest suffix in a name of 63 characters. */}}
{{- define "operator.defaultName" -}}
{{- ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) (contains .Chart.Name .Release.Name) | trunc 53 | trimSuffix "-" -}}
{{- end }}

{{- define "operator.name" -}}
{{ .Values.fullnameOverride | default (include "operator.defaultName" .) }}
{{- end }}

{{/* Cluster-scoped objects of releases in different namespaces must not collide. */}}
{{- define "operator.clusterScopedName" -}}
{{ include "operator.name" . }}.{{ .Release.Namespace }}
{{- end }}

{{- define "operator.serviceAccount" -}}
{{ .Values.serviceAccount.name | default (include "operator.name" .) }}
{{- end }}

{{- define "operator.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "operator.labels" -}}
{{ include "operator.labelsWith" (list . dict) }}
{{- end }}

{{/* Takes the root and one object's labels. Those win over commonLabels, and neither can change the selector. */}}
{{- define "operator.labelsWith" -}}
{{- $root := first . -}}
{{- $ours := set (include "operator.selector" $root | fromYaml) "app.kubernetes.io/version" $root.Chart.AppVersion -}}
{{ mergeOverwrite dict ($root.Values.commonLabels | default dict) (last . | default dict) $ours | toYaml }}
{{- end }}

{{/* Separated by commas; empty for all. */}}
{{- define "operator.namespaces" -}}
{{- if and .Values.clusterWide .Values.watchNamespaces -}}
{{- fail "watchNamespaces: has no effect with clusterWide; set one of them" -}}
{{- else if not .Values.clusterWide -}}
{{- .Values.watchNamespaces | default (list .Release.Namespace) | join "," -}}
{{- end -}}
{{- end }}

{{- define "operator.image" -}}
{{- with .Values.image -}}
{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}
{{- end -}}
{{- end }}
