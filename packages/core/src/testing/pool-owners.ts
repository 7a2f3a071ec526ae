import { node, taint } from './objects.ts';

const PREFIX = 'cluster.x-k8s.io/';

export const always = (text) => ({ ...taint(text), propagation: 'Always' });
export const once = (text) => ({ ...taint(text), propagation: 'OnInitialization' });

/** An object of the cluster `prod`, in the namespace `fleet`. `owner` is `Kind/name`. */
export function capi(kind, name, spec, { owner, labels, version = 'v1beta2', ...rest } = {}) {
  const [ownerKind, ownerName] = owner?.split('/') ?? [];
  const group = kind.startsWith('Kubeadm') ? `controlplane.${PREFIX}` : PREFIX;
  const reference = { apiVersion: `${PREFIX}${version}`, kind: ownerKind, name: ownerName, controller: true };
  return {
    apiVersion: `${group}${version}`,
    kind,
    metadata: {
      name,
      namespace: 'fleet',
      labels: { [`${PREFIX}cluster-name`]: 'prod', ...labels },
      ownerReferences: owner && [reference],
    },
    spec,
    ...rest,
  };
}

/** A node as Cluster API annotates it once its taints are initialised. */
export function machineNode(name, owner, taints) {
  const [kind, ownerName] = owner.split('/');
  const owned = taints.filter(({ propagation }) => propagation === 'Always');
  const annotations = Object.entries({
    machine: name,
    'cluster-name': 'prod',
    'cluster-namespace': 'fleet',
    'owner-kind': kind,
    'owner-name': ownerName,
    'taints-from-machine': owned.map(({ key, effect }) => `${key}:${effect}`).join(','),
  });
  return node(name, {
    taints: taints.map(({ propagation: _, ...rest }) => rest),
    metadata: { annotations: Object.fromEntries(annotations.map(([key, value]) => [PREFIX + key, value])) },
  });
}

/** The MachineDeployment `name`, of the topology's entry `name`, with the nodes `name-1` and `name-2`. */
export function machineDeployment(name, taints) {
  const listed = taints.length > 0 ? taints : undefined;
  const spec = { clusterName: 'prod', template: { spec: { version: 'v1.34.3', taints: listed } } };
  const labels = { [`topology.${PREFIX}deployment-name`]: name };
  const names = [`${name}-1`, `${name}-2`];
  const owner = `MachineSet/${name}-x7`;
  return {
    nodes: names.map((each) => machineNode(each, owner, taints)),
    owners: [
      capi('MachineDeployment', name, spec, { owner: 'Cluster/prod', labels }),
      capi('MachineSet', `${name}-x7`, spec, { owner: `MachineDeployment/${name}` }),
      ...names.map((each) =>
        capi(
          'Machine',
          each,
          { clusterName: 'prod', taints: listed },
          { owner, status: { nodeRef: { name: each } } },
        ),
      ),
    ],
  };
}

/** The Cluster `prod`, of the ClusterClass `standard`. */
export function topology(workers, controlPlane = { replicas: 3 }) {
  return capi('Cluster', 'prod', { topology: { classRef: { name: 'standard' }, controlPlane, workers } });
}

export function nodePool(name, spec) {
  return {
    apiVersion: 'karpenter.sh/v1',
    kind: 'NodePool',
    metadata: { name },
    spec: { template: { spec } },
  };
}

/** cluster-autoscaler's status. Each group is `[name, target, max, scaleUp]`. */
export function autoscalerStatus(...groups) {
  const entries = groups.map(
    ([name, target, max, scaleUp = 'NoActivity']) => `- name: ${name}
  health:
    status: Healthy
    nodeCounts:
      registered:
        total: ${target}
    cloudProviderTarget: ${target}
    minSize: 0
    maxSize: ${max}
    lastProbeTime: "2026-01-01T11:59:55Z"
  scaleUp:
    status: ${scaleUp}
`,
  );
  return {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'cluster-autoscaler-status', namespace: 'kube-system' },
    data: {
      status: `autoscalerStatus: Running\nclusterWide:\n  health:\n    status: Healthy\nnodeGroups:\n${entries.join('')}`,
    },
  };
}
