/** The bulk of a real pod, which taintmap has to skip: about 7 KB of JSON in all. */

export type Json = Readonly<Record<string, unknown>>;

export const CREATED = '2026-01-01T00:00:00Z';

const TOKEN_MOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';
const SETTINGS = [
  'LOG_LEVEL',
  'DATABASE_URL',
  'CACHE_URL',
  'QUEUE_URL',
  'TRACE_ENDPOINT',
  'FEATURE_FLAGS',
  'REGION',
  'MAX_WORKERS',
];

function probe(path: string): Json {
  return {
    httpGet: { path, port: 8080, scheme: 'HTTP' },
    timeoutSeconds: 1,
    periodSeconds: 10,
    successThreshold: 1,
    failureThreshold: 3,
  };
}

function imageOf(app: string): string {
  return `registry.example/platform/${app}:2026.1.14`;
}

export function container(app: string, requests: Json, memoryLimit = '1Gi'): Json {
  return {
    name: 'main',
    image: imageOf(app),
    args: ['serve', '--port=8080', `--config=/etc/${app}/config.yaml`],
    ports: [{ name: 'http', containerPort: 8080, protocol: 'TCP' }],
    env: SETTINGS.map((name) => ({ name, value: `${name.toLowerCase()}.${app}.svc.cluster.local` })),
    resources: { limits: { memory: memoryLimit }, requests },
    volumeMounts: [{ name: 'config', mountPath: `/etc/${app}` }],
    livenessProbe: probe('/healthz'),
    readinessProbe: probe('/readyz'),
    terminationMessagePath: '/dev/termination-log',
    terminationMessagePolicy: 'File',
    imagePullPolicy: 'IfNotPresent',
  };
}

/** Admission gives each pod a token volume with a name of its own, so no two pods' specs are the same bytes. */
export function withTokenVolume(spec: Json, suffix: string): Json {
  const name = `kube-api-access-${suffix}`;
  const sources = [
    { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
    { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
    {
      downwardAPI: {
        items: [{ path: 'namespace', fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.namespace' } }],
      },
    },
  ];
  const containers = (spec.containers as readonly Json[]).map((each) => ({
    ...each,
    volumeMounts: [
      ...(each.volumeMounts as readonly Json[]),
      { name, readOnly: true, mountPath: TOKEN_MOUNT },
    ],
  }));
  return {
    ...spec,
    containers,
    volumes: [...(spec.volumes as readonly Json[]), { name, projected: { sources, defaultMode: 420 } }],
  };
}

function fieldSet(value: unknown): Json {
  if (Array.isArray(value)) {
    const keyed = (value as Json[]).filter((item) => item.name ?? item.type);
    return Object.fromEntries(
      keyed.map((item) => [
        `k:${JSON.stringify({ name: item.name, type: item.type })}`,
        { '.': {}, ...fieldSet(item) },
      ]),
    );
  }
  if (typeof value !== 'object' || value === null) return {};
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [`f:${key}`, fieldSet(each)]));
}

export function managedFields(manager: string, fields: Json): Json {
  return {
    manager,
    operation: 'Update',
    apiVersion: 'v1',
    time: CREATED,
    fieldsType: 'FieldsV1',
    fieldsV1: fieldSet(fields),
  };
}

/** A time of its own for each object, as in a real cluster. */
export function timeOf(serial: number): string {
  return new Date(Date.parse(CREATED) + serial * 1000).toISOString().replace('.000', '');
}

export function runningStatus(app: string, requests: Json, serial: number): Json {
  const address = `10.${(serial >> 16) & 255}.${(serial >> 8) & 255}.${serial & 255}`;
  const digest = serial.toString(16).padStart(64, 'c');
  const since = timeOf(serial);
  const types = ['PodReadyToStartContainers', 'Initialized', 'Ready', 'ContainersReady', 'PodScheduled'];
  const status = {
    name: 'main',
    state: { running: { startedAt: since } },
    ready: true,
    restartCount: 0,
    image: imageOf(app),
    imageID: `registry.example/platform/${app}@sha256:${digest}`,
    containerID: `containerd://${digest}`,
    started: true,
    allocatedResources: requests,
    resources: { limits: { memory: '1Gi' }, requests },
  };
  return {
    phase: 'Running',
    conditions: types.map((type) => ({ type, status: 'True', lastTransitionTime: since })),
    hostIP: address,
    podIP: address,
    podIPs: [{ ip: address }],
    startTime: since,
    containerStatuses: [status],
    qosClass: 'Burstable',
  };
}
