import { describe, expect, it } from 'vitest';
import { node, pod } from '../../../testing/objects.ts';
import { explained } from '../testing/explained.ts';
import { refused, secondsAgo } from '../testing/objects.ts';

const TAIL = ' preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.';
const tainted = node('b', { taints: ['hold:NoSchedule'] });

describe('a refusal that is not modelled', () => {
  it.each([
    [
      `0/2 nodes are available: 1 node(s) didn't match Pod's required features, 1 node(s) had untolerated taint(s).${TAIL}`,
      "node(s) didn't match Pod's required features",
    ],
    [
      "0/5 nodes are available: 1 node(s) didn't match scheduler-enforced node affinity, 4 node(s) were unschedulable.",
      "node(s) didn't match scheduler-enforced node affinity",
    ],
    [
      "0/2 nodes are available: 2 node(s) didn't satisfy plugin(s) [Topology].",
      "node(s) didn't satisfy plugin(s) [Topology]",
    ],
    [`0/2 nodes are available: not enough sibling pods.${TAIL}`, 'not enough sibling pods'],
    [
      'running PreBind plugin "VolumeBinding": timed out',
      'running PreBind plugin "VolumeBinding": timed out',
    ],
  ])('leads, and is never called outdated: %s', (message, words) => {
    expect(explained([node('a'), tainted, pod('app', { status: refused(message) })], 'app')).toMatchObject({
      state: 'unknown',
      check: 'unknown',
      summary: `The scheduler says "${words}", which taintmap does not model.`,
      schedulerMessage: { outdated: false },
    });
  });

  it('is not seen in a message of 1.31 that counts no node', () => {
    const terms = [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['gone'] }] }];
    const affinity = {
      nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: terms } },
    };
    const app = pod('app', { affinity, status: refused(`0/2 nodes are available:${TAIL}`) });
    expect(explained([node('a'), tainted, app], 'app', { kubernetesVersion: '1.31.4' })).toMatchObject({
      cause: { type: 'selector' },
      predictedMessage: '0/2 nodes are available:',
      schedulerMessage: { outdated: false },
    });
  });

  it('leads where the known rules refuse too, and those come second', () => {
    const app = pod('app', { status: refused('0/1 nodes are available: 1 licence server is full.') });
    expect(explained([tainted, app], 'app')).toMatchObject({
      state: 'unschedulable',
      summary: expect.stringContaining('licence server is full'),
      details: expect.arrayContaining([expect.stringContaining('hold:NoSchedule')]),
    });
  });

  it.each([
    ['1.37.1', 'schedulable', true, 'next try'],
    [
      '1.38.0',
      'unknown',
      false,
      'The scheduler says "0/1 nodes are available: 1 node(s) were unschedulable"',
    ],
  ])('may be any on a release that is too new: %s', (kubernetesVersion, state, outdated, words) => {
    const app = pod('app', { status: refused('0/1 nodes are available: 1 node(s) were unschedulable.') });
    expect(explained([node('a'), app], 'app', { kubernetesVersion })).toMatchObject({
      state,
      summary: expect.stringContaining(words),
      schedulerMessage: { outdated },
    });
  });
});

it.each([
  { schedulingGroup: { podGroupName: 'train' } },
  { workloadRef: { name: 'job', podGroup: 'train' } },
])('does not blame the scheduler for a pod that may wait for its group: %j', (spec) => {
  const app = pod('app', { ...spec, metadata: { creationTimestamp: secondsAgo(600) } });
  const { state, summary, advice } = explained([node('a'), app], 'app');
  expect([state, summary]).toEqual(['unknown', expect.stringContaining('scheduling group train')]);
  expect(advice.join()).not.toContain('kube-scheduler');
});

it.each([
  ['has room', node('a'), 'Being bound'],
  ['no longer takes it', node('a', { taints: ['hold:NoSchedule'] }), 'Taint hold:NoSchedule'],
])('speaks of no victims where there are none, and the nominated node %s', (_, nominated, title) => {
  const app = pod('app', { status: { nominatedNodeName: 'a' } });
  expect(explained([nominated, app], 'app').cause.title).toBe(title);
});

it('names the declared feature that a refusal is about, where it is known', () => {
  const status = refused("0/1 nodes are available: 1 node(s) didn't match Pod's required features.");
  const app = pod('app', { hostNetwork: true, hostUsers: false, status });
  expect(explained([node('a'), app], 'app', { kubernetesVersion: '1.36' })).toMatchObject({
    state: 'unschedulable',
    summary: expect.stringContaining('does not declare the feature UserNamespacesHostNetworkSupport'),
    schedulerMessage: { outdated: false },
  });
});
