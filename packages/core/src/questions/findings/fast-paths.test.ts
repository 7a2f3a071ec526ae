import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { answer } from '../../base/question.ts';
import { project } from '../../cluster/projection/project.ts';
import { evictionDelay } from '../../model/taints/eviction-delay.ts';
import { passesTaints } from '../../model/taints/matching.ts';
import { clusterOf, node, nodePool, taint, workload } from '../../testing/index.ts';
import { findingsOf } from './findings.ts';
import { lint } from './testing/lint.ts';

const slot = fc.integer({ min: 0, max: 11 }).map(String);
const effect = fc.constantFrom('NoSchedule', 'NoExecute');
const taints = fc
  .tuple(slot, effect, fc.subarray(['pool=a:NoSchedule', 'gpu:NoExecute'], { maxLength: 1 }))
  .map(([value, its, more]) => [{ key: 'slot', value, effect: its }, ...more.map(taint)]);
const toleration = fc.oneof(
  { weight: 10, arbitrary: slot.map((value) => ({ key: 'slot', value })) },
  {
    weight: 3,
    arbitrary: slot.map((value) => ({ key: 'slot', value, effect: 'NoExecute', tolerationSeconds: 60 })),
  },
  { weight: 3, arbitrary: fc.constantFrom({ key: 'pool', value: 'a' }, { key: 'gpu', operator: 'Exists' }) },
  {
    weight: 1,
    arbitrary: fc.constantFrom(
      { key: 'slot', operator: 'Exists' },
      { operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 60 },
    ),
  },
);

it('names the workloads and nodes that meeting each with each would name', () => {
  const sized = (item, length) => fc.array(item, { minLength: length, maxLength: length });
  const fired = new Set();
  const property = fc.property(
    sized(taints, 16),
    sized(fc.array(toleration, { maxLength: 2 }), 30),
    (nodes, lists) => {
      const findings = lint([
        ...nodes.map((each, index) => node(`n${index}`, { taints: each })),
        ...lists.map((tolerations, index) => workload('Deployment', `w${index}`, { tolerations })),
      ]);
      const named = (rule, kind) => {
        const objects = findings.filter((each) => each.rule === rule).flatMap((each) => each.objects);
        if (objects.length > 0) fired.add(rule);
        return new Set(objects.filter((each) => each.kind === kind).map(({ name }) => Number(name.slice(1))));
      };
      const where = (items, test) => new Set([...items.keys()].filter((index) => test(items[index])));
      const loops = (list, on) => passesTaints(list, on) && evictionDelay(list, on).type === 'timed';
      expect(named('no-place-to-run', 'Deployment')).toEqual(
        where(lists, (list) => !nodes.some((on) => passesTaints(list, on))),
      );
      expect(named('idle-tainted-nodes', 'Node')).toEqual(
        where(nodes, (on) => !lists.some((list) => passesTaints(list, on))),
      );
      expect(named('eviction-loop', 'Deployment')).toEqual(
        where(lists, (list) => nodes.some((on) => loops(list, on))),
      );
    },
  );
  fc.assert(property, { seed: 5, numRuns: 40 });
  expect(fired.size).toBe(3);
});

it('groups the nodes afresh when a NodePool changes what their taints mean', () => {
  const labels = { 'karpenter.sh/nodepool': 'general' };
  const cluster = clusterOf([node('a', { labels, taints: ['warming:NoSchedule'] })]);
  const isIdle = () => answer(findingsOf(cluster.view())).some(({ rule }) => rule === 'idle-tainted-nodes');
  expect(isIdle()).toBe(true);
  cluster.apply(project(nodePool('general', { startupTaints: [taint('warming:NoSchedule')] })));
  expect(isIdle()).toBe(false);
});
