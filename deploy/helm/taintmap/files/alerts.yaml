# Replicas report the same cluster, so each rule drops the labels that tell them apart.
groups:
  - name: taintmap
    rules:
      - alert: TaintmapImpairedVolumes
        expr: max without (instance, pod, severity) (taintmap_findings{rule="impaired-volumes"}) > 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: A node has the NodeWithImpairedVolumes taint.
          description: An EBS volume is stuck attaching. Reboot or replace the node. `taintmap lint` names it.

      - alert: TaintmapEvictionLoop
        expr: max without (instance, pod, severity) (taintmap_findings{rule="eviction-loop"}) > 0
        for: 15m
        labels:
          severity: critical
        annotations:
          summary: Pods are deleted by a NoExecute taint and placed on it again.
          description: '`taintmap lint` names the workload, the taint and the fix.'

      # A key's series begins with its first evictions, which increase() alone would miss.
      - alert: TaintmapPodsDeletedByTaint
        expr: >-
          max without (instance, pod) (
            (taintmap_taint_evictions_total{key!~"node.kubernetes.io/(not-ready|unreachable)"}
              unless taintmap_taint_evictions_total offset 10m)
            or increase(taintmap_taint_evictions_total{key!~"node.kubernetes.io/(not-ready|unreachable)"}[10m])
          ) > 0
        labels:
          severity: warning
        annotations:
          summary: The taint {{ $labels.key }} has deleted pods.
          description: '`taintmap timeline` names its writer, its nodes and the pods.'

      - alert: TaintmapNodeStuck
        expr: >-
          max without (instance, pod, severity) (
            taintmap_findings{
              rule=~"stuck-volume-attachment|stuck-startup-taint|stuck-disruption|node-shutdown|condition-taint-mismatch",
              severity!="info"
            }
          ) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A node is stuck ({{ $labels.rule }}).
          description: '`taintmap lint` names the node and the fix.'

      # With --metrics-namespace-label this fires once for each namespace, so Alertmanager can route it to a team.
      - alert: TaintmapPodsBlockedByTaint
        expr: max without (instance, pod) (taintmap_pending_pods{cause=~"taint|cordon"}) > 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: Pods are Pending because of a {{ $labels.cause }}.
          description: 'Pending now: {{ $value }}. `taintmap explain` names the pods and the fix.'

      - alert: TaintmapDataStale
        expr: taintmap_data_age_seconds > 300 or taintmap_ready == 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: taintmap cannot read the cluster.
          description: Its other alerts may be missing or out of date. The log of {{ $labels.instance }} gives the cause.

      - alert: TaintmapKindUnreadable
        expr: max without (instance, pod) (taintmap_kind_complete) == 0
        for: 30m
        labels:
          severity: info
        annotations:
          summary: taintmap cannot read every {{ $labels.kind }}.
          description: Findings and causes that depend on them are left out. Its log names the missing permission.
