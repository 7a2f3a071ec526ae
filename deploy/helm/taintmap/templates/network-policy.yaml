{{- if (.Values.networkPolicy).enabled }}
{{- $policy := .Values.networkPolicy }}
{{- if and (not $policy.from) (or .Values.ingress.enabled .Values.serviceMonitor.enabled) }}
{{- fail "The NetworkPolicy would shut out the Ingress controller and Prometheus. Name those that you use in networkPolicy.from." }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "taintmap.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "taintmap.selector" . | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  {{- /* A rule with no peers would let everyone in. */}}
  {{- with $policy.from }}
  ingress:
    - ports:
        - port: http
      from:
        {{- toYaml . | nindent 8 }}
  {{- end }}
  {{- with $policy.egress }}
  egress:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
