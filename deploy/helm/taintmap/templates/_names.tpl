{{- define "taintmap.name" -}}
{{- ternary .Release.Name (printf "%s-taintmap" .Release.Name) (contains "taintmap" .Release.Name) | trunc 63 | trimSuffix "-" -}}
{{- end }}

{{/* Roles are cluster-wide, so two releases of one name must not share them. */}}
{{- define "taintmap.roleName" -}}
{{ include "taintmap.name" . }}-{{ .Release.Namespace }}
{{- end }}

{{- define "taintmap.secretName" -}}
{{ .Values.token.existingSecret | default (include "taintmap.name" .) }}
{{- end }}

{{- define "taintmap.selector" -}}
app.kubernetes.io/name: taintmap
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "taintmap.labels" -}}
{{ include "taintmap.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}
{{- end }}

{{- define "taintmap.metadata" -}}
name: {{ include "taintmap.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "taintmap.labels" . | nindent 2 }}
{{- end }}
