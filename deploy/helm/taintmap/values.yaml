image:
  # No image is published. Build deploy/Dockerfile and push it where your cluster can pull it.
  repository: taintmap
  # The chart's appVersion when empty.
  tag: ''
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Each replica keeps its own watch on the cluster, and any of them can answer any request.
replicas: 2

# The name of this cluster's context in your team's kubeconfigs. The header shows it, and copied commands give it to
# kubectl. When empty, they name no context and so go to the current one.
clusterName: ''

token:
  # A Secret of your own. When empty, the chart makes one with a random token and keeps it across upgrades.
  existingSecret: ''
  key: token

# Names by which browsers reach taintmap. The Service's names, the Ingress's host and localhost are always allowed.
allowedHosts: []

# Node labels that name your pools.
poolLabels: []

logFormat: json

# For up to 30,000 pods. At 150,000, request 600Mi and limit to 1Gi.
resources:
  requests:
    cpu: 100m
    memory: 256Mi
  limits:
    memory: 512Mi

service:
  type: ClusterIP
  port: 80

ingress:
  enabled: false
  className: ''
  host: ''
  # The Secret that holds the certificate. Without TLS the token crosses the network in the clear.
  tlsSecret: ''
  annotations: {}

# These two need the Prometheus Operator.
serviceMonitor:
  enabled: false
  interval: 60s
  labels: {}
alerts:
  enabled: false
  labels: {}

podAnnotations: {}
priorityClassName: ''
nodeSelector: {}
tolerations: []
affinity: {}
