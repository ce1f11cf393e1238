groups:
  - name: cassandra-operator
    rules:
      - alert: CassandraOperatorHasNoLeader
        expr: absent(cass_operator_leader{job="JOB"} == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No operator is acting, so a Cassandra pod that restarts stays down.
          description: Check the operator's pods and their logs.
      - alert: CassandraOperatorKeepsFailing
        expr: increase(cass_operator_reconcile_errors_total{job="JOB"}[5m]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Calls of the operator have been failing for 15 minutes.
          description: Its log names the datacenter and the cause.
      - alert: CassandraNodeDown
        expr: |-
          cass_operator_datacenter_status{job="JOB", condition="Healthy"} == 0
          and on (namespace, cluster, datacenter) cass_operator_datacenter_status{condition="Initialized"} == 1
          unless on (namespace, cluster, datacenter) cass_operator_datacenter_status{condition=~"Stopped|Updating"} == 1
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: A member of {{ $labels.datacenter }} in {{ $labels.namespace }} has been down for 15 minutes.
          description: kubectl get cassdc -n {{ $labels.namespace }} -o wide names it and the cause.
      - alert: CassandraPodFailing
        expr: cass_operator_datacenter_pods_status{job="JOB", status="error"} == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Cassandra cannot run in {{ $labels.namespace }}/{{ $labels.pod }}.
          description: kubectl get cassdc -n {{ $labels.namespace }} -o wide gives the cause.
      - alert: CassandraSpecRefused
        expr: cass_operator_datacenter_status{job="JOB", condition="Valid"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The spec of {{ $labels.datacenter }} in {{ $labels.namespace }} is refused.
          description: kubectl get cassdc -n {{ $labels.namespace }} -o wide names the field and the remedy.
      - alert: CassandraDatacenterNotReady
        expr: |-
          cass_operator_datacenter_status{job="JOB", condition="Ready"} == 0
          unless on (namespace, cluster, datacenter) cass_operator_datacenter_status{condition=~"Stopped|Paused"} == 1
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: Datacenter {{ $labels.datacenter }} in {{ $labels.namespace }} has not been Ready for 6 hours.
          description: kubectl get cassdc -n {{ $labels.namespace }} -o wide says what it waits for.
