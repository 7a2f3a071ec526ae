import {
  claimTemplate,
  FROM_TEMPLATE,
  GPU_CLASS,
  holder,
  node,
  NOW,
  pod,
  slice,
  workload,
} from '@taintmap/core/testing';

export const OWN = 'shop';

const HOSTNAME = 'kubernetes.io/hostname';
export const FOREIGN_UID = '0b5e55ed-1111-4222-8333-444455556666';
const DISK = { volumes: [{ name: 'disk', gcePersistentDisk: { pdName: 'shared' } }] };
const PORT = { ports: [{ containerPort: 443, hostPort: 443 }] };
const HIGH = { priority: 1000, priorityClassName: 'high' };

const object = (apiVersion, kind, namespace, name, fields = {}) => ({
  apiVersion,
  kind,
  ...fields,
  metadata: { namespace, name, ...fields.metadata },
});
const within = (namespace, each) => ({ ...each, metadata: { ...each.metadata, namespace } });
const repelling = (matchLabels) => ({
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { topologyKey: HOSTNAME, namespaceSelector: {}, labelSelector: { matchLabels } },
      ],
    },
  },
});

/**
 * A cluster in which the pods of `shop` wait for those of another team in every way that they can. All that is
 * the other team's has `mark` in it, but for the workloads that are named like one of `shop`, or like a word.
 */
export function twoTeams(mark, now = NOW) {
  const namespace = `${mark}-ns`;
  const ago = (minutes) => new Date(now - minutes * 60_000).toISOString().replace(/\.\d+/, '');
  const labels = { team: `${mark}-label`, [`${mark}-key`]: 'yes' };
  const host = (name, options = {}) => node(name, { labels: { role: name }, ...options });
  const own = (name, role, options = {}) =>
    pod(name, { namespace: OWN, nodeSelector: { role }, labels: { app: name }, ...options });
  const marked = (each) =>
    JSON.parse(JSON.stringify(within(namespace, each)).replaceAll('app:1', `${mark}-image:1`));
  const theirs = (name, nodeName, options = {}) =>
    marked(pod(`${mark}-${name}`, { node: nodeName, labels, ...options }));
  const replicated = (name, nodes, options = {}) => [
    marked(
      workload('ReplicaSet', `${mark}-${name}`, {
        labels: { ...labels, name },
        replicas: nodes.length,
        ...options,
      }),
    ),
    ...nodes.map((nodeName, index) =>
      theirs(`${name}-${index}`, nodeName, {
        labels: { ...labels, name },
        owner: `ReplicaSet/${mark}-${name}`,
        ...options,
      }),
    ),
  ];
  const event = (about, name, reason, message, fields = {}) =>
    object('v1', 'Event', about, `${name}.${reason.toLowerCase()}`, {
      involvedObject: { kind: 'Pod', namespace: about, name },
      reason,
      message,
      lastTimestamp: ago(0),
      ...fields,
    });
  const gossip = `pod ${namespace}/${mark}-gone (${FOREIGN_UID}), ${mark}-port and claim "${mark}-data" in namespace ${namespace}, ${mark}-port_${namespace}(1), at ${mark}-service.${namespace}.svc`;
  const refusal = (message) => ({
    conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message }],
  });
  const storage = { accessModes: ['ReadWriteOnce'], storageClassName: '' };
  const holding = (name, nodeName) => {
    const [user, claim] = holder(`${mark}-${name}`, nodeName, [0]);
    const reservedFor = [{ resource: 'pods', name: `${mark}-${name}`, uid: FOREIGN_UID }];
    return [marked(user), marked({ ...claim, status: { ...claim.status, reservedFor } })];
  };

  return [
    object('v1', 'Namespace', undefined, OWN),
    object('v1', 'Namespace', undefined, namespace, { metadata: { labels } }),
    object('scheduling.k8s.io/v1', 'PriorityClass', undefined, 'high', { value: 1000 }),
    ...['ports', 'full', 'repel', 'disks', 'gpus', 'leaving', 'open'].map((name) => host(name)),
    ...['pair-1', 'pair-2'].map((name) => host(name, { labels: { role: 'pair' } })),
    host('reserved', { taints: ['dedicated=batch:NoSchedule', 'level=5:NoSchedule'] }),
    host('faulty', {
      taints: [
        'NodeWithImpairedVolumes=true:NoSchedule',
        'node.cloudprovider.kubernetes.io/shutdown:NoSchedule',
      ],
    }),

    own('port', 'ports', {
      ...PORT,
      status: refusal("0/11 nodes are available: 1 node(s) didn't match pod anti-affinity rules."),
    }),
    theirs('port', 'ports', PORT),
    workload('ReplicaSet', 'proxy', {
      namespace: OWN,
      replicas: 1,
      nodeSelector: { role: 'ports' },
      ...PORT,
    }),
    own('urgent', 'full', { ...HIGH, requests: { cpu: '4' } }),
    ...replicated('filler', ['full', 'full'], { requests: { cpu: '2' }, nodeSelector: { role: 'full' } }),
    object('policy/v1', 'PodDisruptionBudget', namespace, `${mark}-budget`, {
      spec: { maxUnavailable: 0, selector: { matchLabels: labels } },
      status: { disruptionsAllowed: 0, currentHealthy: 2, desiredHealthy: 2, expectedPods: 2 },
    }),
    own('repelled', 'repel'),
    own('shy', 'repel', repelling({ tier: 'db' })),
    theirs('loner', 'repel', { ...repelling({ app: 'repelled' }), labels: { ...labels, tier: 'db' } }),
    own('disk', 'disks', DISK),
    ...replicated('disk', ['disks'], { ...DISK, nodeSelector: { role: 'disks' } }),

    GPU_CLASS,
    slice('gpus', [{}]),
    slice('open', ['unhealthy:NoSchedule']),
    within(OWN, claimTemplate()),
    own('trainer', 'gpus', FROM_TEMPLATE),
    own('driverless', 'ports', FROM_TEMPLATE),
    ...holding('trainer', 'gpus'),
    ...holding('unlucky', 'open'),
    marked(workload('DaemonSet', `${mark}-gpu-driver`, { labels })),

    own('nominated', 'leaving', {
      ...HIGH,
      requests: { cpu: '4' },
      status: { nominatedNodeName: 'leaving' },
    }),
    theirs('victim', 'leaving', { requests: { cpu: '4' }, metadata: { deletionTimestamp: ago(-60) } }),
    own('mounting', 'reserved', {
      node: 'reserved',
      tolerations: [{ operator: 'Exists' }],
      status: { phase: 'Pending' },
    }),
    event(OWN, 'mounting', 'FailedAttachVolume', `Multi-Attach error: the volume is used by ${gossip}`),
    own('vetoed', 'open', {
      status: refusal(`0/11 nodes are available: 11 an extender keeps room for ${gossip}.`),
    }),

    // When pair-1 is emptied, its pod preempts that of shop.
    workload('ReplicaSet', 'web', {
      namespace: OWN,
      replicas: 2,
      requests: { cpu: '3' },
      nodeSelector: { role: 'pair' },
    }),
    own('web-aaaaa', 'pair', {
      node: 'pair-2',
      labels: { app: 'web' },
      owner: 'ReplicaSet/web',
      requests: { cpu: '3' },
    }),
    own('web-bbbbb', 'pair', {
      labels: { app: 'web' },
      owner: 'ReplicaSet/web',
      requests: { cpu: '3' },
      metadata: { creationTimestamp: ago(0) },
    }),
    event(OWN, 'web-ccccc', 'Preempted', `Preempted by pod ${FOREIGN_UID} on node pair-1`, {
      related: { kind: 'Pod', namespace, name: `${mark}-bully-0`, uid: FOREIGN_UID },
    }),
    ...replicated('bully', ['pair-1'], { ...HIGH, requests: { cpu: '3' }, nodeSelector: { role: 'pair' } }),
    event(
      namespace,
      `${mark}-evicted`,
      'TaintManagerEviction',
      `Marking for deletion Pod ${namespace}/${mark}-evicted`,
    ),

    theirs('stateful', 'faulty', {
      volumes: [
        { name: 'data', persistentVolumeClaim: { claimName: `${mark}-data` } },
        { name: 'scratch', emptyDir: {} },
      ],
      status: { phase: 'Pending' },
    }),
    object('v1', 'PersistentVolumeClaim', namespace, `${mark}-data`, {
      spec: { ...storage, volumeName: `${mark}-volume`, resources: { requests: { storage: '1Gi' } } },
      status: { phase: 'Bound' },
    }),
    object('v1', 'PersistentVolume', undefined, `${mark}-volume`, {
      spec: {
        ...storage,
        capacity: { storage: '1Gi' },
        csi: { driver: 'disk.example.com', volumeHandle: `${mark}-handle` },
        claimRef: { namespace, name: `${mark}-data` },
      },
    }),
    object('storage.k8s.io/v1', 'VolumeAttachment', undefined, 'csi-1', {
      spec: {
        attacher: 'disk.example.com',
        nodeName: 'faulty',
        source: { persistentVolumeName: `${mark}-volume` },
      },
      status: { attached: false, attachError: { message: `it is held by ${gossip}` } },
    }),
    object('v1', 'Service', namespace, `${mark}-service`, {
      spec: { selector: labels, ports: [{ port: 80 }] },
    }),
    ...replicated('batch', ['reserved'], {
      tolerations: [
        { key: 'dedicated', operator: 'Exists' },
        { key: 'level', value: `${mark}-value`, effect: 'NoSchedule' },
      ],
    }),
    theirs('waiting', undefined, { nodeSelector: { role: `${mark}-selector` } }),
    theirs('timed', 'open', {
      tolerations: [{ key: 'hold', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 60 }],
    }),
    ...['web', 'node', 'anti-affinity'].map((name) =>
      marked(workload('Deployment', name, { labels, replicas: 1 })),
    ),
  ];
}

export const MARKED = new RegExp(`marked-|${FOREIGN_UID}`);

/** These answer only with counts here, to an administrator too. */
export const NAMELESS = /(status|changes|attention|timeline|incidents)$/;

export function ownQuestions() {
  const subjects = twoTeams('marked')
    .filter(({ kind, metadata }) => metadata.namespace === OWN && (kind === 'Pod' || kind === 'ReplicaSet'))
    .map(({ kind, metadata: { name } }) => ({ kind, namespace: OWN, name }));
  return { subjects, words: ['ark', 'web', 'port'], dedicated: 'ports' };
}

export function probes(mark) {
  const namespace = `${mark}-ns`;
  const subjects = [
    ['Pod', `${mark}-port`],
    ['Pod', `${mark}-waiting`],
    ['ReplicaSet', `${mark}-filler`],
    ['Deployment', 'web'],
  ].map(([kind, name]) => ({ kind, namespace, name }));
  return {
    subjects,
    words: [mark, `${mark}-label`, `${namespace}/${mark}-port`, `${namespace}/${mark}-evicted`],
  };
}
