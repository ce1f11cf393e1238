{{- /* These go with the CRDs, so that an install without cluster-wide rights has none. */ -}}
{{- if and .Values.crds.install .Values.rbac.create .Values.rbac.aggregate }}
{{- range $role := list "view" "edit" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "operator.clusterScopedName" $ }}-{{ $role }}
  {{- $aggregate := dict (printf "rbac.authorization.k8s.io/aggregate-to-%s" $role) "true" }}
  labels: {{- include "operator.labelsWith" (list $ $aggregate) | nindent 4 }}
{{- $verbs := ternary "[get, list, watch]" "[create, update, patch, delete, deletecollection]" (eq $role "view") }}
rules:
  - apiGroups: [cassandra.datastax.com]
    {{- /* Whoever writes a role or keyspace makes the operator connect to a host of their choice. */}}
    resources: [cassandradatacenters{{ if eq $role "view" }}, cassandraroles, cassandrakeyspaces{{ end }}]
    verbs: {{ $verbs }}
  - apiGroups: [control.k8ssandra.io]
    resources: [cassandratasks, scheduledtasks]
    verbs: {{ $verbs }}
  {{- if $.Values.medusa.enabled }}
  - apiGroups: [medusa.k8ssandra.io]
    resources: [medusabackups, medusabackupjobs, medusabackupschedules, medusabackupverifications, medusarestorejobs, medusatasks]
    verbs: {{ $verbs }}
  {{- end }}
{{- end }}
{{- end }}
