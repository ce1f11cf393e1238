# The chart fills in JOB, MAX_BACKUP_HOURS, MAX_VERIFIED_DAYS and MAX_REPAIR_DAYS. Each rule drops the labels of the
# operator's own pod, so that a change of leader does not start its wait anew, and `last_over_time` bridges a scrape
# with no leader.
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
        expr: sum by (job) (increase(cass_operator_reconcile_errors_total{job="JOB"}[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Calls of the operator have been failing for 15 minutes.
          description: Its log names the datacenter and the cause.
      - alert: CassandraNodeDown
        expr: |-
          max by (namespace, cluster, datacenter, pod) (last_over_time(cass_operator_node_up{job="JOB"}[2m])) == 0
          unless on (namespace, cluster, datacenter) cass_operator_datacenter_status{condition=~"Stopped|Restoring"} == 1
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: The node in {{ $labels.namespace }}/{{ $labels.pod }} has been down for 10 minutes.
          description: kubectl get cassdc -n {{ $labels.namespace }} -o wide gives the cause, which may be a rollout.
      - alert: CassandraNodeFlapping
        expr: sum by (namespace, cluster, datacenter, pod) (changes(cass_operator_node_up{job="JOB"}[1h])) >= 7
        labels: {severity: critical}
        annotations:
          summary: The node in {{ $labels.namespace }}/{{ $labels.pod }} has gone down four times within an hour.
          description: It may be running out of memory. kubectl describe pod and Cassandra's log say why.
      - alert: CassandraPodFailing
        expr: |-
          max by (namespace, cluster, datacenter, rack, pod, status) (
            cass_operator_datacenter_pods_status{job="JOB", status="error"}
          ) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Cassandra cannot run in {{ $labels.namespace }}/{{ $labels.pod }}.
          description: kubectl get cassdc -n {{ $labels.namespace }} -o wide gives the cause.
      - alert: CassandraSpecRefused
        expr: max by (namespace, cluster, datacenter) (cass_operator_datacenter_status{job="JOB", condition="Valid"}) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The spec of {{ $labels.datacenter }} in {{ $labels.namespace }} is refused.
          description: kubectl get cassdc -n {{ $labels.namespace }} -o wide names the field and the remedy.
      - alert: CassandraRolledBack
        expr: |-
          max by (namespace, cluster, datacenter) (
            last_over_time(cass_operator_datacenter_status{job="JOB", condition="RolledBack"}[2m])
          ) == 1
        labels: {severity: warning}
        annotations:
          summary: An edit of {{ $labels.datacenter }} in {{ $labels.namespace }} has failed, and was rolled back.
          description: kubectl get cassdc -n {{ $labels.namespace }} -o wide gives the cause.
      - alert: CassandraNeedsAttention
        expr: |-
          max by (namespace, cluster, datacenter) (
            cass_operator_datacenter_status{job="JOB", condition="NeedsAttention"}
          ) == 1
          unless on (namespace, cluster, datacenter) cass_operator_datacenter_status{condition="Valid"} == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The operator cannot go on with {{ $labels.datacenter }} in {{ $labels.namespace }} without help.
          description: kubectl get cassdc -n {{ $labels.namespace }} -o wide gives the cause and the remedy.
      - alert: CassandraDatacenterNotReady
        expr: |-
          max by (namespace, cluster, datacenter) (
            last_over_time(cass_operator_datacenter_status{job="JOB", condition="Ready"}[2m])
          ) == 0
          unless on (namespace, cluster, datacenter) cass_operator_datacenter_status{condition=~"Stopped|Paused"} == 1
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: Datacenter {{ $labels.datacenter }} in {{ $labels.namespace }} has not been Ready for 6 hours.
          description: kubectl get cassdc -n {{ $labels.namespace }} -o wide says what it waits for.
      - alert: CassandraMixedVersions
        expr: |-
          count by (namespace, cluster) (
            count by (namespace, cluster, version) (last_over_time(cass_operator_node_info{job="JOB"}[2m]))
          ) > 1
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: The nodes of {{ $labels.cluster }} in {{ $labels.namespace }} have differed in version for 6 hours.
          description: Finish the upgrade. kubectl get cassdc -n {{ $labels.namespace }} shows the versions.
      - alert: CassandraDiskFilling
        expr: |-
          max by (namespace, cluster, datacenter, pod) (
            cass_operator_node_load_bytes{job="JOB"} / cass_operator_node_capacity_bytes
          ) > 0.7
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: SSTables fill {{ $value | humanizePercentage }} of the volume of {{ $labels.namespace }}/{{ $labels.pod }}.
          description: Compaction needs free space. Grow the volumes, or add nodes.
      - alert: CassandraDiskAlmostFull
        expr: |-
          max by (namespace, cluster, datacenter, pod) (
            cass_operator_node_load_bytes{job="JOB"} / cass_operator_node_capacity_bytes
          ) > 0.85
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: SSTables fill {{ $value | humanizePercentage }} of the volume of {{ $labels.namespace }}/{{ $labels.pod }}.
          description: The node stops when its volume is full. Grow the volumes now.
      - alert: CassandraBackupTooOld
        expr: |-
          time() - max by (namespace, cluster, datacenter) (
            cass_operator_datacenter_last_backup_timestamp_seconds{job="JOB"} > 0
            or (cass_operator_datacenter_created_timestamp_seconds{job="JOB"}
              and cass_operator_datacenter_last_backup_timestamp_seconds)
          ) > MAX_BACKUP_HOURS * 3600
          unless on (namespace, cluster, datacenter) cass_operator_datacenter_status{condition="Stopped"} == 1
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: Datacenter {{ $labels.datacenter }} in {{ $labels.namespace }} has had no backup for {{ $value | humanizeDuration }}.
          description: kubectl get medusabackupschedules,medusabackupjobs -n {{ $labels.namespace }} -o wide says why.
      - alert: CassandraVerifiedBackupTooOld
        expr: |-
          time() - max by (namespace, cluster, datacenter) (
            cass_operator_datacenter_last_verified_backup_timestamp_seconds{job="JOB"}
          ) > MAX_VERIFIED_DAYS * 86400
          unless on (namespace, cluster, datacenter) cass_operator_datacenter_status{condition="Stopped"} == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The last verified backup of {{ $labels.datacenter }} in {{ $labels.namespace }} is {{ $value | humanizeDuration }} old.
          description: kubectl get medusabackupverifications -n {{ $labels.namespace }} -o wide says why.
      - alert: CassandraRepairTooOld
        expr: |-
          time() - max by (namespace, cluster, datacenter) (
            cass_operator_datacenter_last_repair_timestamp_seconds{job="JOB"} > 0
            or cass_operator_datacenter_created_timestamp_seconds{job="JOB"}
          ) > MAX_REPAIR_DAYS * 86400
          unless on (namespace, cluster, datacenter) cass_operator_datacenter_status{condition="Stopped"} == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Datacenter {{ $labels.datacenter }} in {{ $labels.namespace }} has had no complete repair for {{ $value | humanizeDuration }}.
          description: Deleted data can come back after gc_grace_seconds. Run kubectl cassandra repair.
      - alert: CassandraCertificateExpiring
        expr: |-
          min by (namespace, cluster, datacenter, secret) (
            last_over_time(cass_operator_certificate_expiry_timestamp_seconds{job="JOB"}[2m])
          ) - time() < 14 * 86400
        labels: {severity: warning}
        annotations:
          summary: A certificate in Secret {{ $labels.secret }} in {{ $labels.namespace }} expires within 14 days.
          description: kubectl cassandra status {{ $labels.datacenter }} -n {{ $labels.namespace }} gives the time.
      - alert: CassandraJobFailed
        expr: time() - max by (namespace, kind, name) (cass_operator_job_failure_timestamp_seconds{job="JOB"}) < 86400
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} has failed."
          description: kubectl get {{ $labels.kind }} {{ $labels.name }} -n {{ $labels.namespace }} -o wide says why.
      - alert: CassandraScheduleFailing
        expr: |-
          max by (namespace, kind, name) (
            cass_operator_resource_ready{job="JOB", kind=~"ScheduledTask|MedusaBackupSchedule"}
          ) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} cannot run, or its last run failed."
          description: kubectl get {{ $labels.kind }} {{ $labels.name }} -n {{ $labels.namespace }} -o wide says why.
      - alert: CassandraWorkHeldUp
        expr: |-
          count by (namespace, kind, name) (
            last_over_time(cass_operator_resource_ready{job="JOB", reason=~"Postponed|Repairing"}[2m])
          )
        for: 12h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} has waited for a job for 12 hours."
          description: kubectl get {{ $labels.kind }} {{ $labels.name }} -n {{ $labels.namespace }} -o wide names the job.
      - alert: CassandraRoleOrKeyspaceNotReady
        expr: |-
          max by (namespace, kind, name) (
            cass_operator_resource_ready{job="JOB", kind=~"CassandraRole|CassandraKeyspace", reason!~"Paused|Repairing"}
          ) == 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} has not been Ready for 30 minutes."
          description: kubectl get {{ $labels.kind }} {{ $labels.name }} -n {{ $labels.namespace }} -o wide says why.
