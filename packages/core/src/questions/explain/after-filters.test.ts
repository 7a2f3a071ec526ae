import { describe, expect, it } from 'vitest';
import { toMarkdown } from '../../reports/document/markdown.ts';
import { explanationDoc } from '../../reports/explanation/document.ts';
import { explanationReportOf } from '../../reports/explanation/report.ts';
import { node, pod, viewOf, workload } from '../../testing/objects.ts';
import { explained } from './testing/explained.ts';

const filling = (name, on, priority = 0) => pod(name, { node: on, priority, requests: { cpu: '4' } });
const waiting = (more) => pod('new', { requests: { cpu: '1' }, ...more });
const textOf = (objects) =>
  toMarkdown(explanationDoc(explanationReportOf(viewOf(objects), explained(objects, 'new'))));

describe('ranking', () => {
  const objects = [node('a', { taints: ['spot:PreferNoSchedule'] }), node('b'), waiting()];

  it('has the best node first, with each weighted score', () => {
    expect(explained(objects, 'new').ranking).toMatchObject([
      { node: 'b', score: 473, plugins: { TaintToleration: 300, NodeResourcesFit: 86 } },
      { node: 'a', score: 173, plugins: { TaintToleration: 0 } },
    ]);
  });

  it('says where the pod would go, and why', () => {
    expect(textOf(objects)).toMatch(
      /Most likely .b.+leads .a. by 300 points, above all for fewer PreferNoSchedule taints/,
    );
    expect(textOf([node('a'), node('b'), waiting()])).toContain('They score the same, so chance decides');
  });

  it('is left out where there is no choice', () => {
    expect(explained([node('a'), waiting()], 'new').ranking).toBeUndefined();
    const nominated = waiting({ status: { nominatedNodeName: 'a' } });
    expect(explained([node('a'), node('b'), nominated], 'new').ranking).toBeUndefined();
  });
});

describe('preemption', () => {
  const full = [node('a'), node('b'), filling('x', 'a', 5), filling('y', 'b')];

  it('names the victims and the chosen node, and the pod stays unschedulable', () => {
    const { state, preemption } = explained(
      [...full, waiting({ priority: 9, priorityClassName: 'high' })],
      'new',
    );
    expect(state).toBe('unschedulable');
    expect(preemption).toEqual({
      candidates: [
        { node: 'b', victims: [{ namespace: 'default', name: 'y' }], budgetViolations: 0 },
        { node: 'a', victims: [{ namespace: 'default', name: 'x' }], budgetViolations: 0 },
      ],
      chosen: 'b',
      detail: 'It will preempt default/y on b, as its priority is 9 (PriorityClass high).',
    });
  });

  it("leads with the scheduler's word where it found no victims", () => {
    const message = '0/2 nodes are available: 2 Insufficient cpu. preemption: 0/2 nodes are available.';
    const status = { conditions: [{ type: 'PodScheduled', status: 'False', message }] };
    expect(explained([...full, waiting({ priority: 9, status })], 'new').preemption.detail).toMatch(
      /^The scheduler found no victims at its last try\. It would preempt/,
    );
  });

  it.each([
    [{}, 'no pod on a node that it could use has a lower one'],
    [{ priority: 9, preemptionPolicy: 'Never' }, 'its preemptionPolicy is Never'],
    [{ priority: 9, nodeSelector: { pool: 'gone' } }, 'deleting other pods would not lift'],
  ])('says why a pod with %j cannot', (spec, why) => {
    const { preemption } = explained([...full, waiting(spec)], 'new');
    expect(preemption).toMatchObject({ candidates: [], detail: expect.stringContaining(why) });
  });
});

describe("a DaemonSet's pod on a full node", () => {
  const matchFields = [{ key: 'metadata.name', operator: 'In', values: ['a'] }];
  const nodeAffinity = {
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchFields }] },
  };
  const daemonPod = (more) => waiting({ owner: 'DaemonSet/agent', affinity: { nodeAffinity }, ...more });
  const priorityClass = (name, value) => ({ kind: 'PriorityClass', metadata: { name }, value });
  const full = [node('a'), filling('x', 'a', 5)];
  const classes = [priorityClass('low', 5), priorityClass('enough', 6), priorityClass('high', 99)];

  it('is advised the lowest class that is enough, and no new node', () => {
    const { advice } = explained([...full, ...classes, daemonPod()], 'new');
    expect(advice[0]).toMatch(/priorityClassName: enough.+preempt default\/x/);
    expect(advice.join()).not.toContain('Add a node');
  });

  it('is advised a new class where none is enough, and so is its template', () => {
    const template = workload('DaemonSet', 'agent', { requests: { cpu: '1' } });
    expect(explained([...full, template], 'ds/agent').advice[0]).toContain('a PriorityClass above 5');
  });

  it('is not said to stay Pending where it would preempt', () => {
    const template = workload('DaemonSet', 'agent', { requests: { cpu: '1' }, priorityClassName: 'high' });
    expect(explained([...full, ...classes, template], 'ds/agent').summary).toContain(
      'would preempt other pods',
    );
  });

  it.each([
    ['it preempts already', { priority: 9 }],
    ['the node is too small', { requests: { cpu: '5' } }],
  ])('is not where %s', (_, spec) => {
    expect(explained([...full, ...classes, daemonPod(spec)], 'new').advice.join()).not.toMatch(/priority/i);
  });
});

describe("a victim's replacement", () => {
  const displacedOf = (owner, victim, time, more) => {
    const event = {
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { name: 'e' },
      reason: 'Preempted',
      involvedObject: { kind: 'Pod', name: victim, uid: 'old' },
      message: 'Preempted by pod uid-big on node a',
      lastTimestamp: `2026-01-01T${time}Z`,
      ...more,
    };
    const replacement = waiting({ owner, metadata: { creationTimestamp: '2026-01-01T11:00:00Z' } });
    return explained([node('a'), filling('big', 'a'), replacement, event], 'new').displaced?.detail;
  };

  it.each([
    ['ReplicaSet/web', 'web-abcde', '11:00:01', 'It was made after default/big preempted web-abcde on a.'],
    [
      'StatefulSet/db',
      'new',
      '10:58:00',
      'It was made after default/big preempted an earlier pod of this name on a.',
    ],
    ['ReplicaSet/web', 'web-abcde', '10:50:00', undefined],
    ['ReplicaSet/web', 'web-api-abcde', '11:00:01', undefined],
    ['StatefulSet/db', 'db-1', '11:00:01', undefined],
  ])('of %s, after the preemption of %s at %s', (owner, victim, time, expected) => {
    expect(displacedOf(owner, victim, time)).toBe(expected);
  });

  it('is told of a preemptor that has gone since', () => {
    const related = { kind: 'Pod', namespace: 'ml', name: 'train' };
    expect(displacedOf('ReplicaSet/web', 'web-abcde', '11:00:01', { related })).toContain(
      'ml/train preempted',
    );
  });
});
