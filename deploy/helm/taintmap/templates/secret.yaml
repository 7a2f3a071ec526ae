{{- if not .Values.token.existingSecret }}
{{- $former := lookup "v1" "Secret" .Release.Namespace (include "taintmap.name" .) | default dict }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "taintmap.metadata" . | nindent 2 }}
data:
  {{ .Values.token.key | quote }}: {{ dig "data" .Values.token.key (randAlphaNum 32 | b64enc) $former | quote }}
{{- end }}
