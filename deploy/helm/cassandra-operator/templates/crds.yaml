{{- /* Helm never upgrades what is in a chart's crds/ folder, so the CRDs are templates. */ -}}
{{- if .Values.crds.install }}
{{- range $path, $_ := .Files.Glob "files/crds/*.yaml" }}
{{- range $.Files.Get $path | splitList "\n---\n" }}
{{- $crd := fromYaml . }}
{{- if or $.Values.medusa.enabled (ne $crd.spec.group "medusa.k8ssandra.io") }}
{{- /* Deleting a CRD deletes every object of its kind. */ -}}
{{- $_ := set $crd.metadata "annotations" (dict "helm.sh/resource-policy" "keep" "argocd.argoproj.io/sync-options" "Delete=false,Prune=false") }}
{{- with $.Values.commonLabels }}{{ $_ := set $crd.metadata "labels" . }}{{ end }}
---
{{ toYaml $crd }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
