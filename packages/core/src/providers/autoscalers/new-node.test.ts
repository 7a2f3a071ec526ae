import { describe, expect, it } from 'vitest';
import { explained } from '../../questions/explain/testing/explained.ts';
import {
  claimAt,
  event,
  HOSTNAME,
  MOUNTS_DATA,
  object,
  requiring,
  secondsAgo,
  ZONE,
} from '../../questions/explain/testing/objects.ts';
import { node, pod, taint, workload } from '../../testing/objects.ts';

const full = node('full', { allocatable: { pods: '0' } });
const AWS = { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: 'std' };
const AZURE = { group: 'karpenter.azure.com', kind: 'AKSNodeClass', name: 'std' };
const AUTO_MODE = { group: 'eks.amazonaws.com', kind: 'NodeClass', name: 'std' };
const zones = (...values) => [{ key: ZONE, operator: 'In', values }];

function pool({ labels, limits, replicas, status, ...spec } = {}) {
  return object(
    'karpenter.sh/v1',
    'NodePool',
    { name: 'main' },
    { spec: { limits, replicas, template: { metadata: { labels }, spec } }, status },
  );
}

function claim({ age = 40, status, ...spec } = {}) {
  const metadata = {
    name: 'main-x1',
    creationTimestamp: secondsAgo(age),
    labels: { 'karpenter.sh/nodepool': 'main' },
  };
  return object('karpenter.sh/v1', 'NodeClaim', metadata, { spec, status });
}

function ask(objects, spec = {}, options = {}) {
  return explained([full, ...objects, pod('app', spec)], 'app', options);
}

it('says nothing where there is no autoscaler, or where a node fits', () => {
  expect(ask([])).toMatchObject({ newNode: undefined, check: 'fail' });
  expect(ask([pool(), node('empty')])).toMatchObject({ newNode: undefined, check: 'pass' });
});

describe('a NodePool', () => {
  it.each([
    ['has nothing against the pod', {}, {}],
    ['has only a start-up taint', { startupTaints: [taint('warming:NoExecute')] }, {}],
    [
      'has a taint that is tolerated',
      { taints: [taint('gpu:NoSchedule')] },
      { tolerations: [{ key: 'gpu', operator: 'Exists' }] },
    ],
    ['gives the label', { labels: { team: 'ml' } }, { nodeSelector: { team: 'ml' } }],
    ['allows the zone', { requirements: zones('a', 'b') }, { nodeSelector: { [ZONE]: 'b' } }],
    [
      'has a cloud that gives the label',
      { nodeClassRef: AZURE },
      { nodeSelector: { 'kubernetes.azure.com/mode': 'user' } },
    ],
    [
      'has that node class',
      { nodeClassRef: AUTO_MODE },
      { nodeSelector: { 'eks.amazonaws.com/nodeclass': 'std' } },
    ],
    [
      'is in Auto Mode',
      { nodeClassRef: AUTO_MODE },
      { nodeSelector: { 'eks.amazonaws.com/compute-type': 'auto' } },
    ],
    [
      "allows the zone that Auto Mode's volumes name",
      { nodeClassRef: AUTO_MODE, requirements: zones('a') },
      { nodeSelector: { 'topology.ebs.csi.eks.amazonaws.com/zone': 'a' } },
    ],
    ['leaves the architecture open', {}, { nodeSelector: { 'kubernetes.io/arch': 'arm64' } }],
    [
      'overlaps a numeric range',
      { requirements: [{ key: 'size', operator: 'Gt', values: ['4'] }] },
      { affinity: requiring({ key: 'size', operator: 'Lt', values: ['6'] }) },
    ],
    [
      'has room under its limit',
      { limits: { cpu: '100' }, status: { resources: { cpu: '96' } } },
      { requests: { cpu: '2' } },
    ],
  ])('could make a node when it %s', (_, settings, spec) => {
    const detail = 'NodePool main could make a node for it.';
    expect(ask([pool(settings)], spec)).toMatchObject({
      check: 'pass',
      newNode: { status: 'possible', pools: ['main'], detail },
    });
  });

  it.each([
    ['its taint gpu:NoSchedule is not tolerated', { taints: [taint('gpu:NoSchedule')] }, {}],
    ['it is static', { replicas: 2 }, {}],
    [
      'it is not ready (Waiting)',
      { status: { conditions: [{ type: 'Ready', status: 'Unknown', reason: 'Waiting' }] } },
      {},
    ],
    ['a pod with device claims', {}, { resourceClaims: [{ name: 'gpu' }] }],
    ...[
      'karpenter.k8s.aws/instance-colour',
      'eks.amazonaws.com/compute-type',
      'karpenter.azure.com/sku-cpu',
    ].map((key) => [
      `it does not give the label ${key}=4`,
      { nodeClassRef: AWS },
      { nodeSelector: { [key]: '4' } },
    ]),
    [
      'it gives karpenter.k8s.aws/ec2nodeclass=std',
      { nodeClassRef: AWS },
      { nodeSelector: { 'karpenter.k8s.aws/ec2nodeclass': 'other' } },
    ],
    ['it does not give the label team=ml', {}, { nodeSelector: { team: 'ml' } }],
    [
      `it gives ${ZONE}=a, and the pod needs ${ZONE}=b`,
      { requirements: zones('a') },
      { nodeSelector: { [ZONE]: 'b' } },
    ],
    [`the pod needs ${ZONE}=c`, { requirements: zones('a') }, { volumes: MOUNTS_DATA }],
    [
      'it is not ready (no subnets)',
      { status: { conditions: [{ type: 'Ready', status: 'False', message: 'no subnets' }] } },
      {},
    ],
  ])('does not match because %s', (why, settings, spec) => {
    expect(ask([pool(settings), ...claimAt(ZONE, 'c')], spec)).toMatchObject({
      check: 'fail',
      newNode: { status: 'no-pool-matches', pools: [], detail: expect.stringContaining(why) },
    });
  });

  it('is at its limit when the request would pass it', () => {
    const answer = ask([pool({ limits: { cpu: '100' }, status: { resources: { cpu: '99' } } })], {
      requests: { cpu: '2' },
    });
    expect(answer).toMatchObject({ check: 'fail', newNode: { status: 'at-limit', pools: ['main'] } });
    expect(answer.newNode.detail).toContain('it uses 99 of its limit of 100 cpu, and the pod requests 2');
  });

  it('is unknown when it cannot be read', () => {
    const made = node('made', { allocatable: { pods: '0' }, labels: { 'karpenter.sh/nodepool': 'main' } });
    const coverage = { NodePool: { state: 'unknown', reason: 'forbidden' } };
    expect(ask([made], {}, { coverage })).toMatchObject({ check: 'unknown', newNode: { status: 'unknown' } });
  });
});

it('tries pools of equal weight by descending name', () => {
  const named = (name) => ({ ...pool(), metadata: { name } });
  expect(ask([named('a'), named('b')]).newNode.pools).toEqual(['b', 'a']);
});

describe('the size of a new node', () => {
  const TYPE = 'node.kubernetes.io/instance-type';
  const sized = (key, operator, ...values) =>
    pool({
      nodeClassRef: AWS,
      requirements: [{ key: key === TYPE ? key : `karpenter.k8s.aws/instance-${key}`, operator, values }],
    });
  const made = (type, cpu, name = 'main') =>
    node(type, {
      labels: { 'karpenter.sh/nodepool': name, [TYPE]: type },
      allocatable: { cpu },
      unschedulable: true,
    });
  const agent = workload('DaemonSet', 'agent', { requests: { cpu: '600m' } });
  const GPU = { 'nvidia.com/gpu': '1' };

  it.each([
    [
      'possible',
      'the pool has made one that holds the pod',
      [sized(TYPE, 'In', 'a'), made('a', '4')],
      { cpu: '3500m' },
    ],
    [
      'no-pool-matches',
      'DaemonSets leave too little of it',
      [sized(TYPE, 'In', 'a'), made('a', '4'), agent],
      { cpu: '3500m' },
    ],
    [
      'possible',
      'another pool has made that type',
      [sized(TYPE, 'In', 'a', 'b'), made('a', '2'), made('b', '8', 'other')],
      { cpu: '6' },
    ],
    ['unknown', 'one type has never been seen', [sized(TYPE, 'In', 'a', 'b'), made('a', '2')], { cpu: '6' }],
    [
      'unknown',
      'a family may end sooner',
      [sized('family', 'In', 't3'), made('t3.large', '2')],
      { cpu: '12' },
    ],
    ['possible', "a type's name tells its CPUs", [sized(TYPE, 'In', 'm5.4xlarge')], { cpu: '12' }],
    [
      'possible',
      'the pool leaves the size open',
      [sized('category', 'In', 'c', 'm'), made('a', '2')],
      { cpu: '12' },
    ],
    ['unknown', 'the pod is beyond ordinary machines', [pool(), made('a', '2')], { cpu: '500' }],
    ['no-pool-matches', 'the pool caps CPUs', [sized('cpu', 'Lt', '9')], { cpu: '8' }],
    ['possible', 'the pool lists enough CPUs', [sized('cpu', 'In', '4', '96')], { cpu: '64' }],
    ['no-pool-matches', 'the pool caps memory', [sized('memory', 'Lt', '8193')], { memory: '8Gi' }],
    ['no-pool-matches', 'its categories have no GPU', [sized('category', 'In', 'c', 'm')], GPU],
    ['no-pool-matches', 'it rules GPUs out', [sized('gpu-count', 'DoesNotExist')], GPU],
    ['possible', 'its family has GPUs', [sized('family', 'In', 'g5')], GPU],
    ['unknown', 'no node has shown the resource', [pool()], { 'example.com/fpga': '1' }],
  ])('gives %s where %s', (status, _, objects, requests) => {
    expect(ask(objects, { requests }).newNode.status).toBe(status);
  });

  it('is at the limit where the only instance would pass it', () => {
    const limited = sized(TYPE, 'In', 'a');
    limited.spec.limits = { cpu: '6' };
    expect(ask([limited, made('a', '3920m')], { requests: { cpu: '1' } }).newNode.detail).toContain(
      'a node for the pod has 4',
    );
  });

  it.each([
    ['no-pool-matches', 'no instance type has enough resources', 30, 'Allow larger instance types'],
    ['at-limit', 'all available instance types exceed limits for nodepool', 30, 'exceed limits'],
    ['possible', 'no instance type has enough resources', 7200, '2h ago'],
  ])('gives %s after Karpenter said "%s" %d s ago', (status, words, age, detail) => {
    const refusal = event('Pod', 'app', 'FailedScheduling', `Failed to schedule pod, ${words}`, age);
    expect(ask([pool(), refusal]).newNode).toMatchObject({ status, detail: expect.stringContaining(detail) });
  });
});

describe('a NodeClaim', () => {
  const nominated = event('Pod', 'app', 'Nominated', 'Pod should schedule on: nodeclaim/main-x1');
  const launched = (reason) =>
    claim({ status: { conditions: [{ type: 'Launched', status: 'Unknown', reason }] } });

  it.each([
    ['coming', 'suits the pod', [claim()]],
    ['coming', 'was nominated', [claim({ taints: [taint('gpu:NoSchedule')] }), nominated]],
    ['possible', 'was nominated and never registered', [claim({ age: 2000 }), nominated]],
    ['coming', 'has not been tried yet', [launched('AwaitingReconciliation'), nominated]],
    ['launch-failed', 'was nominated and could not be launched', [launched('Unauthorized'), nominated]],
    ['launch-failed', "is the pool's latest, and could not be launched", [launched('Unauthorized')]],
    [
      'launch-failed',
      'registered and was never initialised',
      [claim({ age: 2000, status: { conditions: [{ type: 'Registered', status: 'True' }] } })],
    ],
    [
      'possible',
      'has a taint that the pod does not tolerate',
      [claim({ taints: [taint('gpu:NoSchedule')] })],
    ],
    ['possible', 'is too small', [claim({ status: { allocatable: { cpu: '500m' } } })]],
    ['possible', 'has been stuck for long', [claim({ age: 2000 })]],
    [
      'possible',
      'is in use already',
      [claim({ status: { conditions: [{ type: 'Initialized', status: 'True' }] } })],
    ],
    ['possible', 'was nominated and then deleted', [nominated]],
  ])('gives %s when it %s', (status, _, objects) => {
    expect(ask([pool(), ...objects], { requests: { cpu: '1' } }).newNode).toMatchObject({
      status,
      pools: ['main'],
    });
  });
});

describe('cluster-autoscaler', () => {
  const running = pod('cluster-autoscaler-1', { namespace: 'kube-system', node: 'full' });
  const said = (...words) => [running, event('Pod', 'app', ...words)];

  it.each([
    ['unknown', 'unknown', [running]],
    ['coming', 'pass', said('TriggeredScaleUp', 'pod triggered scale-up: [{main 3->4 (max: 9)}]')],
    ['unknown', 'unknown', said('TriggeredScaleUp', 'pod triggered scale-up: [{main 3->4 (max: 9)}]', 7200)],
    [
      'at-limit',
      'fail',
      said('NotTriggerScaleUp', "pod didn't trigger scale-up: 1 max node group size reached"),
    ],
    ['at-limit', 'fail', said('NotTriggerScaleUp', '1 exceeded quota: "all", resources: cpu')],
    ['no-pool-matches', 'fail', said('NotTriggerScaleUp', "pod didn't trigger scale-up: 1 Insufficient cpu")],
    [
      'unknown',
      'unknown',
      said('NotTriggerScaleUp', "pod didn't trigger scale-up: 1 in backoff after failed scale-up"),
    ],
  ])('gives %s (case %#)', (status, check, objects) => {
    const answer = ask(objects);
    expect(answer).toMatchObject({ check, newNode: { status } });
    expect(answer.newNode.detail).toContain(objects[1]?.message ?? 'its status ConfigMap was not read');
  });

  it.each([
    ['the pod is tied to node full', [], { nodeSelector: { [HOSTNAME]: 'full' } }],
    ['the volume of claim data is local to a node', claimAt(HOSTNAME, 'full'), { volumes: MOUNTS_DATA }],
    ['claim data does not exist', [], { volumes: MOUNTS_DATA }],
  ])('cannot help when %s', (why, objects, spec) => {
    expect(ask([running, ...objects], spec)).toMatchObject({
      check: 'fail',
      newNode: { status: 'no-pool-matches', detail: `A new node would not help: ${why}.` },
    });
  });
});

it.each([
  [['UserNamespacesHostNetworkSupport'], 'possible'],
  [['Other'], 'unknown'],
])('for a pod that needs a declared feature, a pool whose node has %j is %s', (declaredFeatures, status) => {
  const member = node('member', { labels: { 'karpenter.sh/nodepool': 'main' }, taints: ['hold:NoSchedule'] });
  const objects = [pool(), { ...member, status: { ...member.status, declaredFeatures } }];
  expect(ask(objects, { hostNetwork: true, hostUsers: false }).newNode.status).toBe(status);
});
