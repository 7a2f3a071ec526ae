{{/* `helm upgrade --reuse-values` leaves out values that the installed chart lacked, so any of these may be absent. */}}

{{- define "taintmap.authMode" -}}
{{ (.Values.auth).mode | default "kubernetes" }}
{{- end }}

{{- define "taintmap.publicUrl" -}}
{{- if (.Values.auth).publicUrl -}}
{{ trimSuffix "/" .Values.auth.publicUrl }}
{{- else if .Values.ingress.enabled -}}
http{{ if or .Values.ingress.tlsSecret .Values.ingress.externalTls }}s{{ end }}://{{ .Values.ingress.host }}
{{- end }}
{{- end }}

{{/* What the container needs for oidc, as JSON. It is empty in the other modes. */}}
{{- define "taintmap.oidc" -}}
{{- $needs := dict }}
{{- if eq (include "taintmap.authMode" .) "oidc" }}
{{- $oidc := .Values.auth.oidc | default dict }}
{{- $_ := required "auth.mode=oidc needs an Ingress or auth.publicUrl, the address to which the provider sends people back" (include "taintmap.publicUrl" .) }}
{{- $needs = dict
  "flags" (dict
    "issuer-url" (required "auth.mode=oidc needs auth.oidc.issuerUrl" $oidc.issuerUrl)
    "client-id" (required "auth.mode=oidc needs auth.oidc.clientId" $oidc.clientId)
    "username-claim" $oidc.usernameClaim
    "username-prefix" $oidc.usernamePrefix
    "groups-claim" $oidc.groupsClaim
    "groups-prefix" $oidc.groupsPrefix)
  "scopes" $oidc.scopes
  "secrets" (dict
    "TAINTMAP_OIDC_CLIENT_SECRET" (dict
      "name" ($oidc.clientSecret).existingSecret
      "key" (($oidc.clientSecret).key | default "client-secret"))
    "TAINTMAP_COOKIE_SECRET" (dict
      "name" (($oidc.cookieSecret).existingSecret | default (print (include "taintmap.name" .) "-cookie"))
      "key" (($oidc.cookieSecret).key | default "cookie-secret"))) }}
{{- with ($oidc.ca).existingConfigMap }}
{{- $_ := set $needs "ca" (dict "name" . "key" ($oidc.ca.key | default "ca.crt")) }}
{{- end }}
{{- end }}
{{- toJson $needs }}
{{- end }}
