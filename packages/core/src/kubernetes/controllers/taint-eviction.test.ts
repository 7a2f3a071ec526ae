import { describe, expect, it } from 'vitest';
import { nodeChangesOf } from '../../simulation/plan/node-changes.ts';
import { node, NOW, pod, viewOf, workload } from '../../testing/objects.ts';
import { planOf } from '../../testing/plans.ts';
import { timersOf } from './taint-eviction.ts';

const tolerate = (key, tolerationSeconds?) => ({
  key,
  operator: 'Exists',
  effect: 'NoExecute',
  tolerationSeconds,
});
const ago = (seconds) => new Date(NOW - seconds * 1000).toISOString();

/** Such as `evictions 20`, or `nothing`. */
function outcomeOf(nodeOptions, podOptions, specs) {
  const view = viewOf([node('n', nodeOptions), pod('p', { node: 'n', ...podOptions })]);
  const timers = timersOf(view, nodeChangesOf(view, planOf(['n', specs])).changes);
  const found = Object.entries(timers).flatMap(([list, pods]) =>
    pods.map(({ afterSeconds }) => `${list} ${afterSeconds}`),
  );
  return found.join() || 'nothing';
}

describe('a new NoExecute taint', () => {
  it.each([
    ['deletes an intolerant pod at once', [], 'evictions 0'],
    ['spares a pod that tolerates it without limit', [tolerate('a')], 'nothing'],
    ['takes the first match, not the shortest', [tolerate('a', 20), tolerate('a', 5)], 'evictions 20'],
    ['spares a pod whose unlimited toleration is first', [tolerate('a'), tolerate('a', 5)], 'nothing'],
    ['ignores an unlimited toleration that comes later', [tolerate('', 300), tolerate('a')], 'evictions 300'],
    ['takes zero seconds as now', [tolerate('a', 0)], 'evictions 0'],
    ['takes negative seconds as now', [tolerate('a', -1)], 'evictions 0'],
  ])('%s', (_, tolerations, outcome) => {
    expect(outcomeOf({}, { tolerations }, 'a:NoExecute')).toBe(outcome);
  });

  it('takes the shortest time among several taints', () => {
    const tolerations = [tolerate('a', 60), tolerate('b'), tolerate('c', 30)];
    expect(outcomeOf({}, { tolerations }, 'a:NoExecute b:NoExecute c:NoExecute')).toBe('evictions 30');
  });

  it('leaves out a pod that is already terminating', () => {
    expect(outcomeOf({}, { metadata: { deletionTimestamp: ago(1) } }, 'a:NoExecute')).toBe('nothing');
  });

  it('evicts through a new value, which the toleration no longer matches', () => {
    const tolerations = [{ key: 'a', value: '1', effect: 'NoExecute' }];
    expect(outcomeOf({ taints: ['a=1:NoExecute'] }, { tolerations }, 'a=2:NoExecute')).toBe('evictions 0');
  });
});

it('counts a pod that its DaemonSet deletes, because only the pod has the toleration', () => {
  const agent = pod('p', { node: 'n', owner: 'DaemonSet/agent', tolerations: [tolerate('a')] });
  const view = viewOf([node('n'), workload('DaemonSet', 'agent'), agent]);
  const { changes } = nodeChangesOf(view, planOf(['n', 'a:NoExecute']));
  expect(timersOf(view, changes).evictions).toMatchObject([{ pod: { name: 'p' }, afterSeconds: 0 }]);
});

it.each(['a:NoSchedule', 'a:PreferNoSchedule', 'cordon'])('%s evicts nothing', (specs) => {
  expect(outcomeOf({}, {}, specs)).toBe('nothing');
});

describe('a timer with 200 of its 300 seconds left', () => {
  const counting = { taints: [{ key: 'a', effect: 'NoExecute', timeAdded: ago(100) }] };
  const tolerations = [tolerate('a', 300), tolerate('zero', 0), tolerate('long', 900), tolerate('ever')];

  it.each([
    ['keeps its deadline under a taint tolerated for 0 s', 'zero:NoExecute', 'alreadyCounting 200'],
    ['keeps its deadline when another timed taint takes over', 'a- long:NoExecute', 'alreadyCounting 200'],
    ['gives way to an untolerated taint', 'other:NoExecute', 'evictions 0'],
    ['is cancelled with the last NoExecute taint', 'a-', 'cancelled 200'],
    ['is cancelled when only unlimited taints are left', 'a- ever:NoExecute', 'cancelled 200'],
  ])('%s', (_, specs, outcome) => {
    expect(outcomeOf(counting, { tolerations }, specs)).toBe(outcome);
  });

  it('counts from the arrival of a pod that came after the taint', () => {
    const late = { tolerations, metadata: { creationTimestamp: ago(10) } };
    expect(outcomeOf(counting, late, 'b:NoSchedule')).toBe('alreadyCounting 290');
  });

  it('starts afresh when the node controller puts the taint back', () => {
    const key = 'node.kubernetes.io/unreachable';
    const lost = { conditions: { Ready: 'Unknown' }, taints: [{ ...counting.taints[0], key }] };
    expect(outcomeOf(lost, { tolerations: [tolerate(key, 300)] }, `${key}-`)).toBe('alreadyCounting 300');
  });
});
