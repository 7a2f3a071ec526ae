rule_files: [helm/taintmap/files/alerts.yaml]
tests:
  - name: evictions by a taint raise an alert from the first scrape that has them, but those from a lost node do not
    interval: 1m
    input_series:
      - { series: 'taintmap_taint_evictions_total{key="maint", instance="a"}', values: _x20 200x19 201x20 }
      - { series: 'taintmap_taint_evictions_total{key="node.kubernetes.io/unreachable"}', values: 0+5x60 }
    alert_rule_test:
      - { alertname: TaintmapPodsDeletedByTaint, eval_time: 15m }
      - alertname: TaintmapPodsDeletedByTaint
        eval_time: 21m
        exp_alerts: &deleted
          - exp_labels: { key: maint, severity: warning }
            exp_annotations:
              summary: The taint maint has deleted pods.
              description: '`taintmap timeline` names its writer, its nodes and the pods.'
      - { alertname: TaintmapPodsDeletedByTaint, eval_time: 35m }
      - { alertname: TaintmapPodsDeletedByTaint, eval_time: 42m, exp_alerts: *deleted }
      - { alertname: TaintmapPodsDeletedByTaint, eval_time: 55m }

  - name: two replicas raise one alert for an impaired volume, and it clears
    interval: 1m
    input_series:
      - series: taintmap_findings{rule="impaired-volumes", severity="error", instance="a", pod="a"}
        values: 0x9 1x20 0x10
      - series: taintmap_findings{rule="impaired-volumes", severity="error", instance="b", pod="b"}
        values: 0x9 1x20 0x10
    alert_rule_test:
      - { alertname: TaintmapImpairedVolumes, eval_time: 12m }
      - alertname: TaintmapImpairedVolumes
        eval_time: 16m
        exp_alerts:
          - exp_labels: { rule: impaired-volumes, severity: critical }
            exp_annotations:
              summary: A node has the NodeWithImpairedVolumes taint.
              description: An EBS volume is stuck attaching. Reboot or replace the node. `taintmap lint` names it.
      - { alertname: TaintmapImpairedVolumes, eval_time: 35m }

  - name: each finding raises its own alert, and one of severity info raises none
    interval: 1m
    input_series:
      - { series: 'taintmap_findings{rule="eviction-loop", severity="error"}', values: 2x30 }
      - { series: 'taintmap_findings{rule="stuck-startup-taint", severity="warning"}', values: 1x30 }
      - { series: 'taintmap_findings{rule="stuck-disruption", severity="info"}', values: 1x30 }
      - { series: 'taintmap_findings{rule="node-shutdown", severity="warning"}', values: 0x30 }
    alert_rule_test:
      - { alertname: TaintmapImpairedVolumes, eval_time: 20m }
      - { alertname: TaintmapEvictionLoop, eval_time: 10m }
      - alertname: TaintmapEvictionLoop
        eval_time: 20m
        exp_alerts:
          - exp_labels: { rule: eviction-loop, severity: critical }
            exp_annotations:
              summary: Pods are deleted by a NoExecute taint and placed on it again.
              description: '`taintmap lint` names the workload, the taint and the fix.'
      - alertname: TaintmapNodeStuck
        eval_time: 20m
        exp_alerts:
          - exp_labels: { rule: stuck-startup-taint, severity: warning }
            exp_annotations:
              summary: A node is stuck (stuck-startup-taint).
              description: '`taintmap lint` names the node and the fix.'

  - name: pods that stay behind a taint raise an alert, and a short drain does not
    interval: 1m
    input_series:
      - { series: 'taintmap_pending_pods{cause="taint", instance="a"}', values: 4x40 }
      - { series: 'taintmap_pending_pods{cause="cordon", instance="a"}', values: 0x20 9x20 }
      - { series: 'taintmap_pending_pods{cause="image", instance="a"}', values: 1x40 }
    alert_rule_test:
      - alertname: TaintmapPodsBlockedByTaint
        eval_time: 35m
        exp_alerts:
          - exp_labels: { cause: taint, severity: warning }
            exp_annotations:
              summary: Pods are Pending because of a taint.
              description: 'Pending now: 4. `taintmap explain` names the pods and the fix.'

  - name: with the namespace label, each team gets one alert of its own
    interval: 1m
    input_series:
      - { series: 'taintmap_pending_pods{cause="taint", namespace="shop", instance="a"}', values: 4x40 }
      - { series: 'taintmap_pending_pods{cause="taint", namespace="shop", instance="b"}', values: 4x40 }
      - { series: 'taintmap_pending_pods{cause="taint", namespace="ml", instance="a"}', values: 1x40 }
    alert_rule_test:
      - alertname: TaintmapPodsBlockedByTaint
        eval_time: 35m
        exp_alerts:
          - exp_labels: { cause: taint, namespace: shop, severity: warning }
            exp_annotations:
              summary: Pods are Pending because of a taint.
              description: 'Pending now: 4. `taintmap explain` names the pods and the fix.'
          - exp_labels: { cause: taint, namespace: ml, severity: warning }
            exp_annotations:
              summary: Pods are Pending because of a taint.
              description: 'Pending now: 1. `taintmap explain` names the pods and the fix.'

  - name: a replica that lost the cluster and one that never read it are named
    interval: 1m
    input_series:
      - { series: 'taintmap_data_age_seconds{instance="lost"}', values: 0+60x30 }
      - { series: 'taintmap_ready{instance="lost"}', values: 1x30 }
      - { series: 'taintmap_ready{instance="never"}', values: 0x30 }
      - { series: 'taintmap_data_age_seconds{instance="well"}', values: 0x30 }
      - { series: 'taintmap_ready{instance="well"}', values: 0 1x30 }
    alert_rule_test:
      - { alertname: TaintmapDataStale, eval_time: 9m }
      - alertname: TaintmapDataStale
        eval_time: 20m
        exp_alerts:
          - exp_labels: { instance: lost, severity: warning }
            exp_annotations:
              summary: taintmap cannot read the cluster.
              description: Its other alerts may be missing or out of date. The log of lost gives the cause.
          - exp_labels: { instance: never, severity: warning }
            exp_annotations:
              summary: taintmap cannot read the cluster.
              description: Its other alerts may be missing or out of date. The log of never gives the cause.

  - name: a kind that cannot be read is named
    interval: 1m
    input_series:
      - { series: 'taintmap_kind_complete{kind="VolumeAttachment"}', values: 0x40 }
      - { series: 'taintmap_kind_complete{kind="Pod"}', values: 1x40 }
    alert_rule_test:
      - alertname: TaintmapKindUnreadable
        eval_time: 35m
        exp_alerts:
          - exp_labels: { kind: VolumeAttachment, severity: info }
            exp_annotations:
              summary: taintmap cannot read every VolumeAttachment.
              description: Findings and causes that depend on them are left out. Its log names the missing permission.
