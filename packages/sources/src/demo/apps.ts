import type { Labels, Toleration } from '@taintmap/core';
import { CONTROL_PLANE, ODD_NODES } from './pools.ts';

/** One workload of the demo. */
export interface App {
  readonly kind: 'Deployment' | 'StatefulSet' | 'DaemonSet' | 'CronJob' | 'Job' | 'Pod';
  readonly namespace: string;
  readonly name: string;
  readonly replicas: number;
  readonly cpu: string;
  readonly memory: string;
  readonly gpus?: number;
  readonly hostPort?: number;
  readonly tolerations?: readonly Toleration[];
  readonly nodeSelector?: Labels;
  /** More fields of the pod's spec. */
  readonly spec?: object;
  readonly annotations?: Labels;
  readonly labels?: Labels;
  /** Where its first pods run. They arrived before any taint that would now keep them out. */
  readonly firstOn?: readonly string[];
  /** A StatefulSet's volumes: zonal disks, or disks inside these nodes. */
  readonly localDisksOn?: readonly string[];
  readonly budget?: { readonly minAvailable: number } | { readonly maxUnavailable: number };
  readonly helm?: boolean;
  /** The volume whose size limit each of its pods soon outgrows. */
  readonly overfills?: { readonly name: string; readonly sizeLimit: string };
}

type More = Partial<App>;

function app(kind: App['kind'], path: string, replicas: number, size: string, more: More = {}): App {
  const [namespace = '', name = ''] = path.split('/');
  const [cpu = '', memory = ''] = size.split(' ');
  return { kind, namespace, name, replicas, cpu, memory, ...more };
}

const deployment = (path: string, replicas: number, size: string, more?: More): App =>
  app('Deployment', path, replicas, size, more);
const daemon = (path: string, size: string, more: More): App => app('DaemonSet', path, 0, size, more);

const equal = (key: string, value: string, effect = 'NoSchedule'): Toleration => ({
  key,
  operator: 'Equal',
  value,
  effect,
});
const exists = (key: string, effect = 'NoSchedule'): Toleration => ({ key, operator: 'Exists', effect });
const inPool = (pool: string, ...tolerations: Toleration[]): More => ({
  nodeSelector: { pool },
  tolerations,
});

const EVERYWHERE: More = { tolerations: [{ operator: 'Exists' }] };
const SPOT = equal('capacity', 'spot');
const ON_SPOT = inPool('spot', SPOT);
const ON_GPU = inPool('gpu', exists('nvidia.com/gpu'));
const ON_DATABASE = inPool('database', equal('dedicated', 'database'));
const ON_INGRESS = inPool('ingress', equal('dedicated', 'ingress', 'NoExecute'));
const SCRATCH = { volumes: [{ name: 'scratch', emptyDir: {} }] };

function acrossZones(name: string): object {
  const constraint = {
    maxSkew: 1,
    topologyKey: 'topology.kubernetes.io/zone',
    whenUnsatisfiable: 'DoNotSchedule',
    labelSelector: { matchLabels: { app: name } },
  };
  return { topologySpreadConstraints: [constraint] };
}

function oneToANode(name: string): object {
  const term = { topologyKey: 'kubernetes.io/hostname', labelSelector: { matchLabels: { app: name } } };
  return { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } };
}

export const NETWORK_AGENT = 'cilium';

const AGENTS: readonly App[] = [
  daemon(`kube-system/${NETWORK_AGENT}`, '100m 256Mi', {
    ...EVERYWHERE,
    spec: { hostNetwork: true },
    helm: true,
  }),
  daemon('kube-system/kube-proxy', '100m 64Mi', { ...EVERYWHERE, spec: { hostNetwork: true } }),
  daemon('kube-system/ebs-csi-node', '30m 120Mi', EVERYWHERE),
  daemon('kube-system/nvidia-device-plugin', '50m 64Mi', ON_GPU),
  daemon('monitoring/node-exporter', '50m 64Mi', { ...EVERYWHERE, hostPort: 9100, helm: true }),
  // It misses the GPU pool, whose logs therefore go nowhere.
  daemon('monitoring/fluent-bit', '100m 128Mi', {
    tolerations: [SPOT, { key: 'dedicated', operator: 'Exists' }],
    helm: true,
  }),
];

const RUNNING: readonly App[] = [
  deployment('kube-system/coredns', 4, '100m 70Mi', {
    tolerations: [exists(CONTROL_PLANE)],
    spec: oneToANode('coredns'),
    budget: { maxUnavailable: 1 },
  }),
  deployment('kube-system/karpenter', 2, '1 1Gi', {
    ...inPool('control-plane', exists(CONTROL_PLANE)),
    helm: true,
  }),
  deployment('kube-system/metrics-server', 2, '100m 200Mi', {
    tolerations: [exists('node-role.kubernetes.io/master')],
  }),
  app('StatefulSet', 'data/postgres', 3, '8 64Gi', {
    ...ON_DATABASE,
    spec: oneToANode('postgres'),
    budget: { minAvailable: 2 },
  }),
  app('StatefulSet', 'data/kafka', 6, '4 24Gi', {
    ...ON_DATABASE,
    spec: oneToANode('kafka'),
    budget: { maxUnavailable: 1 },
    helm: true,
  }),
  deployment('data/pgbouncer', 6, '500m 256Mi', { tolerations: ON_DATABASE.tolerations }),
  deployment('data/schema-registry', 2, '250m 1Gi', { firstOn: ['database-02'] }),
  app('StatefulSet', 'monitoring/prometheus', 2, '2 16Gi', { spec: oneToANode('prometheus'), helm: true }),
  deployment('monitoring/grafana', 2, '250m 512Mi', { spec: SCRATCH, helm: true }),
  deployment('monitoring/otel-collector', 18, '250m 512Mi'),
  deployment('monitoring/synthetic-probe', 2, '50m 64Mi', {
    ...EVERYWHERE,
    firstOn: ['general-02', 'general-03'],
  }),
  deployment('shop/storefront', 72, '500m 1Gi', {
    spec: acrossZones('storefront'),
    budget: { maxUnavailable: 4 },
    firstOn: [ODD_NODES.cordoned],
    helm: true,
  }),
  deployment('shop/catalog', 48, '400m 1Gi', { spec: acrossZones('catalog'), firstOn: [ODD_NODES.impaired] }),
  deployment('shop/cart', 36, '300m 768Mi', {
    tolerations: [{ ...exists('node.kubernetes.io/unreachable', 'NoExecute'), tolerationSeconds: 3600 }],
    firstOn: [ODD_NODES.failed, ODD_NODES.failed, ODD_NODES.cordoned],
  }),
  deployment('shop/checkout', 30, '500m 1Gi', {
    tolerations: [{ ...exists('maintenance', 'NoExecute'), tolerationSeconds: 120 }],
    budget: { minAvailable: 29 },
  }),
  deployment('shop/inventory', 24, '250m 512Mi', { firstOn: [ODD_NODES.cordoned, ODD_NODES.impaired] }),
  deployment('shop/reviews', 18, '200m 512Mi'),
  deployment('shop/recommendations', 42, '750m 1536Mi', { ...ON_SPOT, spec: SCRATCH }),
  app('StatefulSet', 'shop/redis', 6, '1 6Gi', { spec: oneToANode('redis'), budget: { maxUnavailable: 1 } }),
  deployment('payments/gateway', 24, '500m 1Gi', {
    spec: acrossZones('gateway'),
    budget: { maxUnavailable: 1 },
  }),
  deployment('payments/ledger', 12, '1 2Gi', {
    tolerations: [{ ...exists('maintenance', 'NoExecute'), tolerationSeconds: 600 }],
    annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' },
  }),
  deployment('payments/fraud-check', 18, '750m 2Gi'),
  deployment('platform/api-gateway', 45, '500m 512Mi', { spec: acrossZones('api-gateway') }),
  deployment('platform/auth', 27, '300m 512Mi', { budget: { maxUnavailable: 2 } }),
  deployment('platform/notifications', 21, '200m 384Mi'),
  deployment('platform/webhooks', 24, '150m 256Mi'),
  deployment('platform/image-resizer', 40, '500m 768Mi', ON_SPOT),
  app('Pod', 'platform/debug-shell', 1, '100m 128Mi', { firstOn: ['general-03'], spec: SCRATCH }),
  deployment('analytics/event-consumer', 64, '500m 1Gi', ON_SPOT),
  app('CronJob', 'analytics/hourly-rollup', 12, '1 2Gi', ON_SPOT),
  deployment('ci/runner', 40, '1 2Gi', { ...ON_SPOT, spec: SCRATCH }),
  deployment('ml/inference', 12, '6 24Gi', { ...ON_GPU, gpus: 1, budget: { minAvailable: 10 } }),
  app('Job', 'ml/train-ranker', 3, '12 64Gi', {
    ...ON_GPU,
    gpus: 2,
    annotations: { 'karpenter.sh/do-not-disrupt': 'true' },
  }),
  deployment('ml/feature-store', 9, '500m 2Gi'),
];

/** Some or all pods of each are Pending, each for a cause of its own. */
const TROUBLED: readonly App[] = [
  deployment('ml/embeddings', 3, '4 16Gi', { gpus: 1 }),
  deployment('data/reporting', 2, '1 4Gi', inPool('database', equal('dedicated', 'db'))),
  deployment('analytics/warehouse-loader', 1, '24 48Gi', inPool('general')),
  deployment('ingress/edge-proxy', 4, '2 2Gi', {
    ...ON_INGRESS,
    hostPort: 443,
    budget: { minAvailable: 2 },
    helm: true,
  }),
  app('StatefulSet', 'data/search', 3, '2 16Gi', {
    localDisksOn: ['general-10', 'general-11', ODD_NODES.cordoned],
  }),
  deployment('ci/arm-builder', 2, '4 8Gi', {
    nodeSelector: { 'kubernetes.io/arch': 'arm64' },
    tolerations: [equal('kubernetes.io/arch', 'arm64')],
  }),
  app('Job', 'ml/batch-scoring', 1, '4 16Gi', {
    ...ON_SPOT,
    labels: { 'kueue.x-k8s.io/queue-name': 'batch' },
    spec: { schedulingGates: [{ name: 'kueue.x-k8s.io/admission' }] },
  }),
];

const SPOOL = { name: 'spool', sizeLimit: '1Gi' };

/** It is never Pending: the kubelet evicts each pod, and the next one starts at once. */
const FAILING = deployment('platform/pdf-renderer', 1, '100m 128Mi', {
  spec: { volumes: [{ name: SPOOL.name, emptyDir: { sizeLimit: SPOOL.sizeLimit } }] },
  overfills: SPOOL,
});

export const APPS: readonly App[] = [...AGENTS, ...RUNNING, ...TROUBLED, FAILING];
