import { machineOwnerOf, nodeCreated } from './nodes.ts';
import { DAY, head, timestamp, type DemoObject } from './object.ts';
import { AGENT_NOT_READY, CLUSTER, nodeNamesOf, ODD_NODES, POOLS, type DemoPool } from './pools.ts';

const CLUSTER_API = 'cluster.x-k8s.io/v1beta2';
const KARPENTER = 'karpenter.sh/v1';

function clusterApiObjects(pool: DemoPool, cluster: DemoObject, created: number): DemoObject[] {
  const { name: clusterName, namespace } = CLUSTER;
  const labels = {
    'cluster.x-k8s.io/cluster-name': clusterName,
    ...(pool.maker === 'KubeadmControlPlane' && { 'cluster.x-k8s.io/control-plane': '' }),
  };
  const common = { namespace, labels, created };
  // Cluster API refuses an empty list of taints.
  const machineSpec = { clusterName, ...(pool.taints.length > 0 && { taints: pool.taints }) };
  const machines = (owner: DemoObject): DemoObject[] =>
    nodeNamesOf(pool).map((name) => ({
      ...head(CLUSTER_API, 'Machine', { ...common, name, owner }),
      spec: machineSpec,
      status: { nodeRef: { name }, phase: 'Running' },
    }));
  const top = { ...common, name: pool.name, owner: cluster };
  if (pool.maker === 'KubeadmControlPlane') {
    const controlPlane = {
      ...head(`controlplane.${CLUSTER_API}`, pool.maker, top),
      spec: { replicas: pool.size, version: 'v1.34.3', machineTemplate: { spec: { taints: pool.taints } } },
    };
    return [controlPlane, ...machines(controlPlane)];
  }
  const configRef = {
    apiGroup: 'bootstrap.cluster.x-k8s.io',
    kind: 'KubeadmConfigTemplate',
    name: pool.name,
  };
  const taints = pool.joinsWith;
  const config = {
    ...head(`bootstrap.${CLUSTER_API}`, configRef.kind, top),
    spec: { template: { spec: { joinConfiguration: { nodeRegistration: { taints } } } } },
  };
  const spec = {
    clusterName,
    replicas: pool.size,
    template: { spec: { ...machineSpec, bootstrap: { configRef } } },
  };
  const deployment = { ...head(CLUSTER_API, 'MachineDeployment', top), spec };
  const { kind, name } = machineOwnerOf(pool);
  const set = { ...head(CLUSTER_API, kind, { ...common, name, owner: deployment }), spec };
  return [config, deployment, set, ...machines(set)];
}

function karpenterObjects(pool: DemoPool, now: number): DemoObject[] {
  const wanted = { 'kubernetes.io/arch': 'amd64', 'kubernetes.io/os': 'linux', ...pool.labels };
  const spec = {
    nodeClassRef: { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: 'default' },
    requirements: Object.entries(wanted).map(([key, value]) => ({ key, operator: 'In', values: [value] })),
    taints: pool.taints,
    startupTaints: [AGENT_NOT_READY],
  };
  const condition = (type: string, isTrue: boolean, since: number): object => ({
    type,
    status: isTrue ? 'True' : 'Unknown',
    reason: isTrue ? type : 'StartupTaintsExist',
    lastTransitionTime: timestamp(since),
  });
  const created = now - 90 * DAY;
  const nodePool = {
    ...head(KARPENTER, 'NodePool', { name: pool.name, created }),
    spec: { template: { metadata: { labels: { pool: pool.name } }, spec }, limits: { cpu: '480' } },
    status: {
      resources: { cpu: `${pool.size * pool.cpu}` },
      conditions: [condition('Ready', true, created)],
    },
  };
  const claims = nodeNamesOf(pool).map((name) => {
    const since = nodeCreated(name, now);
    const labels = { 'karpenter.sh/nodepool': pool.name, pool: pool.name, ...wanted };
    const conditions = [
      ...['Launched', 'Registered'].map((type) => condition(type, true, since)),
      ...['Initialized', 'Ready'].map((type) => condition(type, name !== ODD_NODES.stuckStarting, since)),
    ];
    return {
      ...head(KARPENTER, 'NodeClaim', { name, labels, created: since, owner: nodePool }),
      spec,
      status: { nodeName: name, conditions },
    };
  });
  return [nodePool, ...claims];
}

/** cluster-autoscaler has the pools of workers that are not Karpenter's, and each is at its maximum. */
function autoscalerStatus(created: number): DemoObject {
  const groups = POOLS.filter(({ maker }) => maker === 'MachineDeployment' || maker === 'nodegroup').map(
    ({ name, maker, size }) =>
      [
        `- name: ${maker === 'nodegroup' ? name : `${maker}/${CLUSTER.namespace}/${name}`}`,
        '  health:',
        '    status: Healthy',
        `    cloudProviderTarget: ${size}`,
        '    minSize: 1',
        `    maxSize: ${size}`,
      ].join('\n'),
  );
  return {
    ...head('v1', 'ConfigMap', { name: 'cluster-autoscaler-status', namespace: 'kube-system', created }),
    data: { status: ['autoscalerStatus: Running', 'nodeGroups:', ...groups].join('\n') },
  };
}

/** The Cluster API, Karpenter and autoscaler objects behind the pools, owners first. */
export function poolOwners(now: number): DemoObject[] {
  const created = now - 41 * DAY;
  const cluster = { ...head(CLUSTER_API, 'Cluster', { ...CLUSTER, created }), spec: { paused: false } };
  const owners = POOLS.flatMap((pool) => {
    if (pool.maker === 'nodegroup') return [];
    return pool.maker === 'NodePool'
      ? karpenterObjects(pool, now)
      : clusterApiObjects(pool, cluster, created);
  });
  return [cluster, ...owners, autoscalerStatus(created)];
}
