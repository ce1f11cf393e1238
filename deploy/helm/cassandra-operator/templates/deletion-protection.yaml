{{- if .Values.deletionProtection.enabled }}
{{- $name := include "operator.clusterScopedName" . }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}
  labels: {{- include "operator.labels" . | nindent 4 }}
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
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}
  labels: {{- include "operator.labels" . | nindent 4 }}
spec:
  policyName: {{ $name }}
  validationActions: [Deny]
  {{- with include "operator.namespaces" . }}
  matchResources:
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values: {{ splitList "," . | toJson }}
  {{- end }}
{{- end }}
