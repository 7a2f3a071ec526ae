import { describe, expect, it } from 'vitest';
import { formatTaint } from '../model/taints/identity.ts';
import { node, pod, viewOf } from '../testing/objects.ts';
import { planOf, withPlan } from '../testing/plans.ts';
import { nodeChangesOf } from './plan/node-changes.ts';

const namesOn = (view, name) => view.podsOn(name).map((each) => each.name);

describe('the view under a plan', () => {
  const view = viewOf([
    node('a'),
    node('b'),
    pod('web', { node: 'a', owner: 'ReplicaSet/web' }),
    pod('big', { node: 'a', owner: 'ReplicaSet/big', requests: { cpu: '3' } }),
    pod('bare', { node: 'a' }),
    pod('other', { node: 'b', requests: { cpu: '3' } }),
  ]);

  it('moves replacements, leaves Pending those with no room, and changes nothing underneath', () => {
    const planned = withPlan(view, planOf(['a', 'x:NoExecute']));
    expect(namesOn(planned, 'a')).toEqual([]);
    expect(namesOn(planned, 'b')).toEqual(['other', 'web']);
    expect(planned.pendingPods.map(({ name }) => name)).toEqual(['big']);
    expect(namesOn(view, 'a')).toHaveLength(3);
  });

  it('shows the taint that a cordon brings', () => {
    expect(
      withPlan(view, planOf(['a', 'cordon']))
        .node('a')
        .taints.map(formatTaint),
    ).toEqual(['node.kubernetes.io/unschedulable:NoSchedule']);
  });

  it('is the same view where later edits cancel earlier ones', () => {
    expect(withPlan(view, planOf(['a', 'x:NoExecute'], ['a', 'x-']))).toBe(view);
  });

  it('skips a node that is gone, and a new node that has the name of the old', () => {
    const replaced = viewOf([node('a', { metadata: { uid: 'new' } })]);
    expect(nodeChangesOf(replaced, planOf(['a b', 'x:NoExecute']))).toMatchObject({
      changes: [],
      skipped: [
        { node: 'a', why: 'replaced' },
        { node: 'b', why: 'gone' },
      ],
    });
  });
});
