import { describe, expect, it } from 'vitest';
import { node, NOW, pod, workload } from '../../../testing/objects.ts';
import { explained } from '../testing/explained.ts';
import { claimAt, event, MOUNTS_DATA, refused, secondsAgo, ZONE } from '../testing/objects.ts';

const waiting = (reason) => ({
  phase: 'Pending',
  containerStatuses: [{ name: 'main', state: { waiting: { reason } } }],
});
const live = { metadata: { uid: 'uid-app' } };

describe('a pod that waits for something else than a node', () => {
  const victim = pod('old', {
    node: 'a',
    requests: { cpu: '4' },
    metadata: { deletionTimestamp: secondsAgo(-30) },
  });

  it.each([
    [
      'gated',
      'gated',
      'held by the scheduling gate example.com/quota',
      [pod('app', { schedulingGates: [{ name: 'example.com/quota' }] })],
    ],
    [
      'schedulable',
      'scheduler',
      'waits for the scheduler batch, which has not answered',
      [pod('app', { schedulerName: 'batch' })],
    ],
    [
      'schedulable',
      'scheduler',
      'the scheduler has not answered in 5m',
      [pod('app', { metadata: { creationTimestamp: secondsAgo(300) } })],
    ],
    [
      'unschedulable',
      'nominated',
      'nominated to a and waits for 1 victim of preemption to leave: default/old',
      [victim, pod('app', { priority: 10, requests: { cpu: '1' }, status: { nominatedNodeName: 'a' } })],
    ],
    [
      'bound',
      'image',
      'container main waits for its image (ImagePullBackOff)',
      [pod('app', { node: 'a', status: waiting('ImagePullBackOff') })],
    ],
    [
      'bound',
      'starting',
      'cannot start (CreateContainerConfigError)',
      [pod('app', { node: 'a', status: waiting('CreateContainerConfigError') })],
    ],
    [
      'bound',
      'mount',
      'waits for a volume (FailedMount: timed out)',
      [
        pod('app', { node: 'a', status: waiting('ContainerCreating') }),
        event('Pod', 'app', 'FailedMount', 'timed out'),
      ],
    ],
  ])('is %s, for the cause %s: %s', (state, type, words, objects) => {
    expect(explained([node('a'), ...objects], 'app')).toMatchObject({
      state,
      cause: { type },
      summary: expect.stringContaining(words),
    });
  });

  it('points at a DaemonSet that a taint keeps off its node', () => {
    const app = pod('app', {
      node: 'held',
      status: waiting('ContainerCreating'),
      tolerations: [{ key: 'hold', operator: 'Exists' }],
    });
    const answer = explained(
      [node('held', { taints: ['hold=on:NoSchedule'] }), workload('DaemonSet', 'storage'), app],
      'app',
    );
    expect(answer.summary).toContain('DaemonSet default/storage has no pod on that node');
    expect(answer.advice[0]).toContain('does not tolerate hold=on:NoSchedule');
  });
});

describe('a workload with no pods', () => {
  const app = workload('StatefulSet', 'app', live);

  it('is told why the API refused them', () => {
    const conditions = [{ type: 'ReplicaFailure', status: 'True', message: 'exceeded quota: compute' }];
    const deployment = { ...workload('Deployment', 'app', live), status: { conditions } };
    for (const [name, ...objects] of [
      ['deploy/app', deployment],
      ['sts/app', app, event('StatefulSet', 'app', 'FailedCreate', 'exceeded quota: compute')],
    ]) {
      expect(explained([node('a'), ...objects], name)).toMatchObject({
        state: 'invalid',
        check: 'fail',
        summary: expect.stringContaining('exceeded quota: compute'),
      });
    }
  });

  it('is told of each invalid field, and gets no fix', () => {
    const tolerations = [{ key: 'pool', operator: 'EQUAL', value: 'x', effect: 'NO_SCHEDULE' }];
    const answer = explained(
      [node('a', { taints: ['pool=x:NoSchedule'] }), workload('StatefulSet', 'app', { tolerations })],
      'sts/app',
    );
    expect(answer).toMatchObject({ state: 'invalid', fixes: [] });
    expect(answer.advice.slice(0, 2)).toEqual([
      expect.stringMatching(/\[0]\.operator: .*Equal/),
      expect.stringMatching(/\[0]\.effect: .*NoSchedule/),
    ]);
  });

  it('is told when nothing shows why', () => {
    expect(explained([node('a'), app], 'sts/app').summary).toBe(
      'No pod has been created, although it fits on 1 of 1 node (a).',
    );
  });
});

it.each([
  [60, 'Scheduled, starting'],
  [600, 'Scheduled, but not started'],
])('a pod that waited an hour for its node, and has had it for %d s, is "%s"', (seconds, title) => {
  const metadata = { creationTimestamp: new Date(NOW - 3_600_000).toISOString() };
  const status = { phase: 'Pending', startTime: new Date(NOW - seconds * 1000).toISOString() };
  const { cause } = explained([node('a'), pod('app', { node: 'a', metadata, status })], 'app');
  expect(cause).toEqual({ type: 'starting', title });
});

describe('where could this run', () => {
  it('judges a running pod as if it were taken off its node', () => {
    const answer = explained(
      [
        node('a'),
        node('b', { allocatable: { cpu: '1' } }),
        pod('app', { node: 'a', requests: { cpu: '4' } }),
      ],
      'app',
    );
    expect(answer).toMatchObject({ state: 'bound', node: 'a', feasibleNodes: ['a'] });
  });

  it('warns that a running pod could not come back', () => {
    expect(
      explained([node('a', { taints: ['hold:NoSchedule'] }), pod('app', { node: 'a' })], 'app'),
    ).toMatchObject({
      summary: 'It is on a; if it were made again, no node would take it.',
      details: ['On a, the taint hold:NoSchedule is not tolerated.'],
    });
  });

  it("counts a DaemonSet's nodes", () => {
    const objects = [node('a'), node('b', { taints: ['hold:NoSchedule'] }), workload('DaemonSet', 'logs')];
    expect(explained(objects, 'ds/logs')).toMatchObject({
      summary: 'On b, the taint hold:NoSchedule is not tolerated, so no pod is made there.',
      details: ['Its pods fit on 1 of the 2 nodes that it selects.'],
    });
  });

  it('advises a reordering, as no fix, where a timed toleration matches first', () => {
    const tolerations = [
      { operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 },
      { key: 'team', value: 'x', effect: 'NoExecute' },
    ];
    const answer = explained(
      [node('a', { taints: ['team=x:NoExecute'] }), pod('app', { node: 'a', tolerations })],
      'app',
    );
    expect(answer).toMatchObject({
      fixes: [],
      advice: [expect.stringMatching(/evicted after 5m.*reorder them/)],
    });
  });
});

describe('the first sentence', () => {
  it('names the zone of a volume, and leads with the nodes there', () => {
    const nodes = [
      node('a', { labels: { [ZONE]: 'eu-1a' } }),
      node('b', { labels: { [ZONE]: 'eu-1b' }, unschedulable: true }),
    ];
    expect(
      explained([...nodes, ...claimAt(ZONE, 'eu-1b'), pod('app', { volumes: MOUNTS_DATA })], 'app'),
    ).toMatchObject({
      summary: 'On b, a cordon keeps new pods out.',
      details: [`The volume of claim data ties the pod to ${ZONE}=eu-1b.`],
    });
  });

  it('gives one cause on the pool that has the device, and the rest below', () => {
    const labels = { 'eks.amazonaws.com/nodegroup': 'ml' };
    const gpu = { labels, taints: ['gpu:NoSchedule'], allocatable: { 'nvidia.com/gpu': '4' } };
    const objects = [
      node('a'),
      node('gpu-01', gpu),
      node('gpu-02', gpu),
      pod('job', { node: 'gpu-01', requests: { 'nvidia.com/gpu': '4' } }),
      pod('app', { requests: { 'nvidia.com/gpu': '1' } }),
    ];
    expect(explained(objects, 'app')).toMatchObject({
      summary: 'On the 2 nodes of pool ml, the taint gpu:NoSchedule is not tolerated.',
      details: ['gpu-01 has no free GPU (4 of 4 are requested).'],
    });
  });

  it.each([
    [['3'], '2', "n0 has too little free cpu (the pod requests 2, and other pods' requests leave 1 of 4)."],
    [
      ['3', '4'],
      '2',
      "n0 and n1 have too little free cpu (the pod requests 2, and other pods' requests leave at most 1).",
    ],
    [['5'], '1', 'n0 has no free cpu (5 of 4 are requested).'],
    [['1'], '8', 'n0 has too little cpu (the pod requests 8, and only 4 is allocatable).'],
  ])('says what nodes with %j of 4 CPUs in use lack for %s more', (used, cpu, summary) => {
    const objects = used.flatMap((amount, index) => [
      node(`n${index}`, { allocatable: { cpu: '4' } }),
      pod(`busy-${index}`, { node: `n${index}`, requests: { cpu: amount } }),
    ]);
    expect(explained([...objects, pod('app', { requests: { cpu } })], 'app').summary).toBe(summary);
  });

  it('says what could not be checked, and promises nothing against the scheduler', () => {
    const app = pod('app', {
      resourceClaims: [{ name: 'gpu' }],
      status: refused('0/1 nodes are available: 1 cannot allocate all claims.'),
    });
    expect(explained([node('a'), app], 'app')).toMatchObject({
      summary:
        'It fits, as far as could be checked, on 1 of 1 node (a), but the scheduler refused it at its last try.',
      state: 'unknown',
      check: 'unknown',
      notChecked: [expect.stringContaining('Devices for gpu')],
      schedulerMessage: { outdated: false },
    });
  });

  it.each([
    ['unknown', "1 node(s) didn't satisfy a rule of a newer release"],
    ['unknown', '1 Insufficient cpu'],
    ['schedulable', '1 node(s) had untolerated taint(s)'],
    ['schedulable', '1 node(s) were unschedulable'],
  ])('is %s where a plain node fits, and the scheduler said: %s', (state, reason) => {
    const app = pod('app', { status: refused(`0/1 nodes are available: ${reason}.`) });
    expect(explained([node('a'), app], 'app')).toMatchObject({ state, feasibleNodes: ['a'] });
  });

  it('does not guess without nodes', () => {
    expect(explained([pod('app')], 'app')).toMatchObject({
      state: 'unknown',
      check: 'unknown',
      predictedMessage: null,
    });
  });
});

describe("the scheduler's message", () => {
  const tainted = node('a', { taints: ['hold:NoSchedule'] });
  const today =
    '0/1 nodes are available: 1 node(s) had untolerated taint(s). no new claims to deallocate, preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.';
  const older =
    '0/1 nodes are available: 1 node(s) had untolerated taint {hold: }. preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling..';

  it.each([
    ['holds while nothing has changed', today, [tainted], false],
    ["holds in an older version's words", older, [tainted], false],
    ['is outdated once the taint is gone', today, [node('a')], true],
    [
      'is outdated once there is another node',
      today,
      [tainted, node('b', { taints: ['hold:NoSchedule'] })],
      true,
    ],
  ])('%s', (_, message, nodes, outdated) => {
    const answer = explained([...nodes, pod('app', { status: refused(message) })], 'app');
    expect(answer.schedulerMessage).toEqual({ message, ageSeconds: 120, outdated });
  });

  it('is as old as its last event', () => {
    const objects = [
      tainted,
      pod('app', { status: refused(today) }),
      event('Pod', 'app', 'FailedScheduling', today, 7),
    ];
    expect(explained(objects, 'app').schedulerMessage.ageSeconds).toBe(7);
  });
});
