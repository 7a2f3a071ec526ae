{{- $secret := ((include "taintmap.oidc" . | fromJson).secrets).TAINTMAP_COOKIE_SECRET }}
{{- if and $secret (not (.Values.auth.oidc.cookieSecret).existingSecret) }}
{{- $former := lookup "v1" "Secret" .Release.Namespace $secret.name | default dict }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $secret.name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "taintmap.labels" . | nindent 4 }}
data:
  {{ $secret.key | quote }}: {{ dig "data" $secret.key (randAlphaNum 48 | b64enc) $former | quote }}
{{- end }}
