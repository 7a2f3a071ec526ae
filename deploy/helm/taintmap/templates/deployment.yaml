{{- $name := include "taintmap.name" . }}
{{- $service := printf "%s.%s" $name .Release.Namespace }}
{{- $hosts := concat (list $name $service (print $service ".svc") (print $service ".svc.cluster.local")) .Values.allowedHosts }}
{{- if .Values.ingress.enabled }}{{ $hosts = append $hosts .Values.ingress.host }}{{ end }}
{{- $mode := include "taintmap.authMode" . }}
{{- $oidc := include "taintmap.oidc" . | fromJson }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "taintmap.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      {{- include "taintmap.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "taintmap.labels" . | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ $name }}
      # A Service named taintmap would otherwise fill the environment with TAINTMAP_ variables.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: taintmap
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - --host=0.0.0.0
            - --port=7373
            - --read-only
            - --no-uploads
            - --no-open
            - --log-format={{ .Values.logFormat }}
            {{- if ne $mode "token" }}
            - --auth={{ $mode }}
            {{- end }}
            {{- with include "taintmap.publicUrl" . }}
            {{- if or (ne $mode "token") ($.Values.auth).publicUrl }}
            - {{ print "--public-url=" . | quote }}
            {{- end }}
            {{- end }}
            {{- range $flag, $value := $oidc.flags }}
            {{- if $value }}
            - {{ printf "--oidc-%s=%s" $flag $value | quote }}
            {{- end }}
            {{- end }}
            {{- range $oidc.scopes }}
            - {{ print "--oidc-scope=" . | quote }}
            {{- end }}
            {{- if $oidc.ca }}
            - --oidc-ca-file=/etc/taintmap/oidc/ca.crt
            {{- end }}
            {{- if (.Values.metrics).namespaceLabel }}
            - --metrics-namespace-label
            {{- end }}
            {{- range $hosts }}
            - {{ print "--allowed-host=" . | quote }}
            {{- end }}
            {{- range .Values.poolLabels }}
            - {{ print "--pool-label=" . | quote }}
            {{- end }}
          env:
            - name: TAINTMAP_TOKEN
              valueFrom:
                secretKeyRef:
                  name: {{ include "taintmap.secretName" . }}
                  key: {{ .Values.token.key | quote }}
            {{- range $variable, $secret := $oidc.secrets }}
            {{- if $secret.name }}
            - name: {{ $variable }}
              valueFrom:
                secretKeyRef: {{ toJson $secret }}
            {{- end }}
            {{- end }}
            {{- with .Values.clusterName }}
            - name: TAINTMAP_CLUSTER_NAME
              value: {{ . | quote }}
            {{- end }}
          {{- if $oidc.ca }}
          volumeMounts:
            - { name: oidc-ca, mountPath: /etc/taintmap/oidc, readOnly: true }
          {{- end }}
          ports:
            - name: http
              containerPort: 7373
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 20
            timeoutSeconds: 10
          lifecycle:
            # A Service goes on sending requests for a moment after a pod is told to stop.
            preStop:
              exec:
                command: [sleep, "5"]
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
      {{- with $oidc.ca }}
      volumes:
        - name: oidc-ca
          configMap:
            name: {{ .name | quote }}
            items:
              - { key: {{ .key | quote }}, path: ca.crt }
      {{- end }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "taintmap.selector" . | nindent 14 }}
      {{- range $field := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $field }}
      {{- dict $field . | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
