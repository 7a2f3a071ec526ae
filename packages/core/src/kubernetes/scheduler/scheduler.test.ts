import { expect, test } from 'vitest';
import { seededRandom } from '../../base/random.ts';
import { node, viewOf } from '../../testing/objects.ts';
import { nodesToFind, searchOrder } from './sampling.ts';
import { Scheduler } from './scheduler.ts';
import { HOST, web, webTerm, zoned } from './testing/objects.ts';

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

function schedulerOn(view, seed = 1) {
  return new Scheduler(view.draft(), seededRandom(seed), {
    candidates: (all) => all,
    disruptionsAllowed: () => 0,
  });
}

test('the share of nodes that is scored falls as the cluster grows', () => {
  expect([50, 200, 1000, 5000, 10_000].map(nodesToFind)).toEqual([100, 100, 420, 500, 500]);
});

test('the search takes the zones in turn', () => {
  const { nodes } = viewOf([zoned('a', '1'), zoned('b', '1'), zoned('c', '1'), zoned('d', '2')]);
  expect([...searchOrder(nodes).places.keys()]).toEqual(['a', 'd', 'b', 'c']);
});

test.each([
  [100, true],
  [200, false],
])('whether the best of %i nodes is always found', (count, isAlwaysFound) => {
  const view = viewOf(
    times(count, (index) => node(`n${index}`, { taints: index ? ['t:PreferNoSchedule'] : [] })),
  );
  const [pod] = viewOf([web('p')]).pendingPods;
  const found = times(20, (seed) => schedulerOn(view, seed).schedule(pod).node === 'n0');
  expect([found.some(Boolean), found.every(Boolean)]).toEqual([true, isAlwaysFound]);
});

test('chance breaks a tie, and a nominated node comes before a better one', () => {
  const view = viewOf([node('a'), node('b'), node('c', { taints: ['t:PreferNoSchedule'] })]);
  const [plain, nominated] = viewOf([
    web('p'),
    web('q', undefined, { status: { nominatedNodeName: 'c' } }),
  ]).pendingPods;
  expect(new Set(times(20, (seed) => schedulerOn(view, seed).schedule(plain).node))).toEqual(
    new Set(['a', 'b']),
  );
  expect(schedulerOn(view).schedule(nominated).node).toBe('c');
});

test("a StatefulSet's pods share one prepared state, so the placed ones are not read again for each", () => {
  const terms = [{ ...webTerm, topologyKey: HOST }];
  const replica = (index) =>
    web(`web-${index}`, undefined, {
      owner: 'StatefulSet/web',
      labels: { app: 'web', 'statefulset.kubernetes.io/pod-name': `web-${index}` },
      affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } },
    });
  const draft = viewOf(times(200, (index) => node(`n${index}`))).draft();
  let lookups = 0;
  const nodeNamed = draft.node.bind(draft);
  draft.node = (name) => {
    lookups++;
    return nodeNamed(name);
  };
  const scheduler = new Scheduler(draft, seededRandom(1), {
    candidates: (all) => all,
    disruptionsAllowed: () => 0,
  });
  const nodes = viewOf(times(201, replica)).pendingPods.map((pod) => scheduler.schedule(pod).node);
  expect([new Set(nodes).size, nodes.at(-1)]).toEqual([201, undefined]);
  expect(lookups).toBeLessThan(1000);
});
