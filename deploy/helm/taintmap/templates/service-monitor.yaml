{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "taintmap.metadata" . | nindent 2 }}
    {{- with .Values.serviceMonitor.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "taintmap.selector" . | nindent 6 }}
  endpoints:
    - port: http
      path: /metrics
      interval: {{ .Values.serviceMonitor.interval }}
      {{- if (.Values.metrics).namespaceLabel }}
      # Prometheus would otherwise rename the label, and put taintmap's own namespace in its place.
      honorLabels: true
      {{- end }}
      authorization:
        credentials:
          name: {{ include "taintmap.secretName" . }}
          key: {{ .Values.token.key | quote }}
{{- end }}
