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

auth:
  # kubernetes: each person gives their own Kubernetes token, and sees the namespaces in which they may list pods.
  # oidc: the same view, after a sign-in at your OpenID provider.
  # token: one shared token, which shows every namespace to whoever has it.
  mode: kubernetes
  # The address that browsers use. When empty, that of the Ingress. oidc needs the one or the other.
  publicUrl: ''
  oidc:
    issuerUrl: ''
    clientId: ''
    # A Secret of your own. Leave it empty for a public client.
    clientSecret:
      existingSecret: ''
      key: client-secret
    # Set these four as the API server's --oidc-* flags are set, so that RBAC knows each person by the same names.
    usernameClaim: ''
    usernamePrefix: ''
    groupsClaim: ''
    groupsPrefix: ''
    scopes: []
    # A ConfigMap with the certificate authority of a private provider.
    ca:
      existingConfigMap: ''
      key: ca.crt
    # Seals the cookie, so all replicas must share it. When empty, the chart makes one and keeps it across upgrades.
    cookieSecret:
      existingSecret: ''
      key: cookie-secret

# The server's own token. With sign-in it opens only /metrics.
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
  # The Secret that holds the certificate. Sign-in needs this or externalTls.
  tlsSecret: ''
  # The controller or its load balancer has the certificate, as an AWS ALB does.
  externalTls: false
  annotations: {}

networkPolicy:
  enabled: false
  # The peers that may connect, such as the Ingress controller and Prometheus. When empty, only a port-forward does.
  from: []
  # When empty, egress is not limited. Otherwise the rules must allow DNS, the API server and any OpenID provider.
  egress: []

metrics:
  # Gives taintmap_pending_pods, and so its alert, the pods' namespace.
  namespaceLabel: false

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
