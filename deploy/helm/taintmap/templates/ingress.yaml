{{- if .Values.ingress.enabled }}
{{- $host := required "ingress.host is needed when ingress.enabled is true" .Values.ingress.host }}
{{- $mode := include "taintmap.authMode" . }}
{{- if not (or (eq $mode "token") .Values.ingress.tlsSecret .Values.ingress.externalTls) }}
{{- fail (printf "With auth.mode=%s, an Ingress without TLS would carry people's credentials in the clear. Set ingress.tlsSecret, or ingress.externalTls=true if the controller has the certificate. auth.mode=token keeps the one shared token." $mode) }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "taintmap.metadata" . | nindent 2 }}
  {{- with .Values.ingress.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - hosts: [{{ $host | quote }}]
      secretName: {{ . | quote }}
  {{- end }}
  rules:
    - host: {{ $host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "taintmap.name" . }}
                port:
                  name: http
{{- end }}
