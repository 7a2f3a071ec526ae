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
import { node, pod, taint } from '../../testing/objects.ts';

const full = node('full', { allocatable: { pods: '0' } });
const zones = (...values) => [{ key: ZONE, operator: 'In', values }];

function pool({ labels, limits, status, ...spec } = {}) {
  return object(
    'karpenter.sh/v1',
    'NodePool',
    { name: 'main' },
    { spec: { limits, template: { metadata: { labels }, spec } }, status },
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
    const detail = 'NodePool main could make a node for it. Instance sizes were not checked.';
    expect(ask([pool(settings)], spec)).toMatchObject({
      check: 'pass',
      newNode: { status: 'possible', pools: ['main'], detail },
    });
  });

  it.each([
    ['its taint gpu:NoSchedule is not tolerated', { taints: [taint('gpu:NoSchedule')] }, {}],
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

describe('a NodeClaim', () => {
  const nominated = event('Pod', 'app', 'Nominated', 'Pod should schedule on: nodeclaim/main-x1');

  it.each([
    ['coming', 'suits the pod', [claim()]],
    ['coming', 'was nominated', [claim({ age: 2000 }), nominated]],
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
    ['no-pool-matches', 'fail', said('NotTriggerScaleUp', "pod didn't trigger scale-up: 1 Insufficient cpu")],
    [
      'unknown',
      'unknown',
      said('NotTriggerScaleUp', "pod didn't trigger scale-up: 1 in backoff after failed scale-up"),
    ],
  ])('gives %s (case %#)', (status, check, objects) => {
    const answer = ask(objects);
    expect(answer).toMatchObject({ check, newNode: { status } });
    expect(answer.newNode.detail).toContain(
      objects[1]?.message ?? 'node groups are not in the Kubernetes API',
    );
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
