import { describe, expect, test } from 'vitest';
import { node, pod } from '../../testing/objects.ts';
import { blockersOf, judged, mounting, webTerm, zoned } from './testing/objects.ts';

test.each([
  [
    'every blocker is found, not just the first',
    { nodeSelector: { pool: 'x' }, requests: { cpu: '5' } },
    [node('a', { unschedulable: true, taints: ['t:NoSchedule'] })],
    { a: ['cordoned', 'taint', 'node-selector', 'resource'] },
  ],
  [
    'a nominated pod of equal priority holds its room',
    { requests: { cpu: '2' } },
    [
      node('a'),
      node('b'),
      pod('x', { requests: { cpu: '3' }, status: { nominatedNodeName: 'a' } }),
      pod('y', { priority: -1, requests: { cpu: '3' }, status: { nominatedNodeName: 'b' } }),
    ],
    { a: ['resource'], b: [] },
  ],
  [
    'a bound pod is judged as if it were taken off its node',
    { node: 'a', requests: { cpu: '3' } },
    [node('a'), node('b')],
    { a: [], b: [] },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});

test("the message counts each node's first filter, and sorts the counts as text", () => {
  const tainted = Array.from({ length: 10 }, (_, index) => node(`t${index}`, { taints: ['t:NoSchedule'] }));
  const nodes = [...tainted, node('a'), node('b'), node('c', { unschedulable: true })];
  expect(judged({ requests: { cpu: '5', memory: '9Gi' } }, nodes).message).toBe(
    '0/13 nodes are available: 1 node(s) were unschedulable, 10 node(s) had untolerated taint(s), 2 Insufficient cpu, 2 Insufficient memory.',
  );
});

describe('input that could not be read rules out no node', () => {
  const unknown = { state: 'unknown', reason: 'listing them is forbidden' };

  test('a missing claim is a rejection only where all claims are known', () => {
    expect(judged(mounting('data'), [node('a')]).message).toBe(
      '0/1 nodes are available: persistentvolumeclaim "data" not found.',
    );
    const judgement = judged(mounting('data'), [node('a')], {
      coverage: { PersistentVolumeClaim: unknown },
    });
    expect(judgement.feasibleNodes).toHaveLength(1);
    expect(judgement.notChecked).toEqual([
      { type: 'unread', kind: 'PersistentVolumeClaim', rule: 'claim', claim: 'data' },
    ]);
  });

  test('pod affinity passes where its partners may be out of sight', () => {
    const spec = {
      affinity: {
        podAffinity: {
          requiredDuringSchedulingIgnoredDuringExecution: [{ ...webTerm, namespaces: ['other'] }],
        },
      },
    };
    const coverage = { Pod: { state: 'partial', reason: 'only some namespaces', namespaces: ['default'] } };
    expect(blockersOf(spec, [zoned('a', '1')])).toEqual({ a: ['pod-affinity'] });
    expect(blockersOf(spec, [zoned('a', '1')], { coverage })).toEqual({ a: [] });
  });
});
