import { formatTaint } from '@taintmap/core';
import { applyChanges, intentsOf, isSameState } from '@taintmap/core/plan';
import { node, planOf, taint, viewOf } from '@taintmap/core/testing';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { History } from './history.ts';
import { cordonedBy, retryOf, undoOf } from './index.ts';
import { memoryStore } from './store.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => void vi.useRealTimers());

/** Three nodes, and the history of their edits. */
function start(taints = []) {
  const history = new History(memoryStore());
  const nodes = Object.fromEntries(
    ['a', 'b', 'c'].map((name) => [name, { taints: taints.map(taint), unschedulable: false }]),
  );
  const get = (id) => history.get(id, 'test');
  const view = () => viewOf(Object.entries(nodes).map(([name, it]) => node(name, { taints: it.taints })));
  /** With `killedAt`, the process dies after that node's write has landed, and before its answer. */
  async function apply(plan, killedAt?) {
    vi.advanceTimersByTime(1000);
    const journal = await history.begin({ context: 'c', user: 'u', reason: '', plan });
    for (const { name, uid, changes } of intentsOf(plan)) {
      const before = nodes[name];
      const after = (nodes[name] = applyChanges(before, changes));
      const line = { name, uid, before, after };
      const status = isSameState(before, after) ? 'unchanged' : 'changed';
      if (name === killedAt) {
        await journal.append({ type: 'write', time: new Date().toISOString(), ...line, evictions: [] });
        break;
      }
      await journal.append({ type: 'result', status, ...line });
    }
    if (!killedAt) await journal.append({ type: 'end' });
    await journal.close();
    return journal.id;
  }
  return {
    nodes,
    get,
    apply,
    taints: () => Object.values(nodes).map((it) => it.taints.map(formatTaint).join()),
    states: (...ids) => Promise.all(ids.map(async (id) => (await get(id)).state)),
    undoOf: async (id) => undoOf(view(), await get(id)),
    undo: async (id, killedAt?) => apply(undoOf(view(), await get(id)).plan, killedAt),
    retry: async (id, killedAt?) => apply(retryOf(await get(id)).plan, killedAt),
  };
}

describe('an edit is undone only while its effect is gone', () => {
  it.each([
    ['team=a:NoSchedule', 'team=b:NoSchedule'],
    ['team=a:NoSchedule', 'team-'],
    ['old-', 'old=2:NoSchedule'],
    ['cordon', 'uncordon'],
  ])('%s stands again when the undo of %s brings it back', async (first, second) => {
    const { apply, undo, undoOf, states, nodes } = start(['old:NoSchedule']);
    const [a, b] = [await apply(planOf(['a', first])), await apply(planOf(['a', second]))];
    await undo(a);
    expect((await undoOf(b)).notes.join()).toContain(`brings back what edit ${a} did`);
    await undo(b);
    expect(await states(a, b)).toEqual(['applied', 'undone']);
    await undo(a);
    expect([await states(a, b), nodes.a]).toEqual([['undone', 'undone'], nodes.b]);
  });

  it('whatever the order, undoing until every edit is undone restores the node', async () => {
    const spec = fc.constantFrom(
      'x=1:NoSchedule',
      'x=2:NoSchedule',
      'x=3:NoSchedule',
      'x-',
      'cordon',
      'uncordon',
    );
    const order = fc.infiniteStream(fc.nat());
    const property = fc.asyncProperty(fc.array(spec, { maxLength: 5 }), order, async (specs, picks) => {
      const { apply, undo, states, nodes } = start(['x=1:NoSchedule']);
      const ids = [];
      for (const each of specs) ids.push(await apply(planOf(['a', each])));
      for (const pick of picks.take(100)) {
        const now = await states(...ids);
        const standing = ids.filter((_, index) => now[index] !== 'undone');
        if (standing.length === 0) break;
        await undo(standing[pick % standing.length]);
      }
      expect([await states(...ids), nodes.a]).toEqual([ids.map(() => 'undone'), nodes.b]);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('takes undos that still stand and cover every node, whatever the clock did', async () => {
    const { apply, undo, states } = start();
    const id = await apply(planOf(['a b', 'x:NoSchedule']));
    await apply({ ...planOf(['a', 'x-'], ['b', 'other-']), undoes: id });
    expect(await states(id)).toEqual(['applied']);
    vi.setSystemTime(0);
    const second = await undo(id);
    expect(await states(id)).toEqual(['undone']);
    await undo(second);
    expect(await states(id)).toEqual(['applied']);
  });

  it('names our own later edit, and someone else only where none left that value', async () => {
    const { apply, undoOf, nodes } = start();
    const id = await apply(planOf(['a b', 'x=1:NoSchedule']));
    const later = await apply(planOf(['a b', 'x=2:NoSchedule']));
    nodes.b = { taints: [taint('x=3:NoSchedule')], unschedulable: false };
    expect((await undoOf(id)).notes.slice(1)).toEqual([
      `Edit ${later} has given the taint another value on a, and that is kept.`,
      'Someone has given the taint another value on b, and that is kept.',
    ]);
  });
});

describe('a retry', () => {
  const plan = planOf(['a b c', 'x:NoSchedule']);

  it('completes its edit, and the undo of either reverses both', async () => {
    const { apply, retry, undo, get, states, taints } = start();
    const id = await apply(plan, 'b');
    await apply(planOf(['a', 'y:NoSchedule']));
    expect(await states(id)).toEqual(['interrupted']);
    const again = await retry(id);
    expect(await get(id)).toMatchObject({ state: 'applied', retriedBy: again });
    expect(await get(again)).toMatchObject({ state: 'applied', retries: id });
    await undo(again);
    expect([await states(id, again), taints()]).toEqual([
      ['undone', 'undone'],
      ['y:NoSchedule', '', ''],
    ]);
  });

  it('is also the same plan run again, but not one that asks for less or for more', async () => {
    const retried = async (next) => {
      const { apply, get } = start();
      await apply(plan, 'b');
      return (await get(await apply(next))).retries !== undefined;
    };
    const others = [planOf(['c', 'x:NoSchedule']), planOf(['b c', 'x:NoSchedule y:NoSchedule'])];
    const plans = [plan, planOf(['b c', 'x:NoSchedule']), ...others];
    expect(await Promise.all(plans.map(retried))).toEqual([true, true, false, false]);
  });

  it('of an undo finishes that undo', async () => {
    const { apply, retry, undo, states, taints } = start();
    const id = await apply(plan);
    const half = await undo(id, 'b');
    expect(await states(id, half)).toEqual(['applied', 'interrupted']);
    await retry(half);
    expect([await states(id, half), taints()]).toEqual([
      ['undone', 'applied'],
      ['', '', ''],
    ]);
  });

  it('leaves every chosen node to be drained, also one that was cordoned before', async () => {
    const { apply, retry, get, nodes } = start();
    nodes.a = { taints: [], unschedulable: true };
    const again = await retry(await apply(planOf(['a b c', 'cordon']), 'b'));
    expect(cordonedBy(await get(again))).toEqual(['a', 'b', 'c']);
  });
});
