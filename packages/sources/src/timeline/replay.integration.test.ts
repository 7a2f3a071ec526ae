import { join } from 'node:path';
import { answer, formatTaint } from '@taintmap/core';
import { detailsOf } from '@taintmap/core/timeline';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { node, reach, useRig } from '../live/testing/rig.ts';
import { readTimeline, Recorder } from './index.ts';

const rig = useRig();

const NODES = Array.from({ length: 12 }, (_, index) => `n${index}`);
const MANAGERS = ['kubectl-taint', 'argocd', 'operator', 'karpenter'];

const change = fc.record({
  name: fc.constantFrom(...NODES),
  manager: fc.constantFrom(...MANAGERS),
  key: fc.constantFrom('a', 'b', 'c', 'karpenter.sh/disrupted', 'cordon'),
  value: fc.constantFrom('x', 'y'),
  effect: fc.constantFrom('NoSchedule', 'NoExecute'),
});

const partsOf = ({ taints = [], unschedulable }) => [
  ...taints.map(formatTaint),
  ...(unschedulable ? ['cordon'] : []),
];

async function realStates() {
  const { items } = await rig.cluster.api.get('/api/v1/nodes');
  return Object.fromEntries(items.map(({ metadata, spec }) => [metadata.name, partsOf(spec).toSorted()]));
}

/** Every change alters its node: it takes off the very same taint, and else puts it on. */
async function make(specs, { name, manager, key, value, effect }) {
  const { taints = [], unschedulable } = specs[name];
  const others = taints.filter((taint) => taint.key !== key || taint.effect !== effect);
  const isHeld = taints.some((taint) => formatTaint(taint) === formatTaint({ key, value, effect }));
  const spec =
    key === 'cordon'
      ? { unschedulable: !unschedulable }
      : { taints: isHeld ? others : [...others, { key, value, effect }] };
  specs[name] = (await rig.cluster.api.patch(`/api/v1/nodes/${name}?fieldManager=${manager}`, { spec })).spec;
}

/** Strict: an entry may add only what a node lacks, and remove only what it has, so a duplicate fails. */
function replay(start, { view, log }) {
  const { details } = answer(detailsOf(view, log, { from: 0, to: Infinity, routine: true }));
  const states = structuredClone(start);
  for (const { nodes, added, removed, cordoned } of details.toReversed()) {
    const [come, gone] = [
      partsOf({ taints: added, unschedulable: cordoned }),
      partsOf({ taints: removed, unschedulable: cordoned === false }),
    ];
    for (const name of nodes.names) {
      expect(states[name]).toEqual(expect.arrayContaining(gone));
      states[name] = [...states[name].filter((part) => !gone.includes(part)), ...come].toSorted();
    }
  }
  return { states, details };
}

test('after 1,000 changes by several writers, with watches cut and resumed, the timeline replays to the real taints', async () => {
  vi.stubEnv('XDG_STATE_HOME', join(rig.cluster.folder, 'state'));
  // The API server never tracks the managers of an object that was created with no field of its own.
  await rig.cluster.create(NODES.map((name) => node(name, { providerID: name })));
  for (const name of NODES) await rig.cluster.api.patch(`/api/v1/nodes/${name}`, { spec: { taints: null } });
  const start = await realStates();
  const specs = Object.fromEntries(NODES.map((name) => [name, {}]));
  const proxy = await rig.proxy();
  const record = async (kubeconfig) => {
    const source = await rig.load(kubeconfig, { kinds: ['Node', 'Pod'] });
    const recorder = new Recorder(source, source.changing.cluster);
    await expect.poll(() => recorder.read(), { timeout: 30_000 }).toBeDefined();
    return { source, recorder };
  };
  let main = await record(proxy.kubeconfig);
  let second;
  const cut = async () => {
    proxy.inject(
      () => true,
      (call) => call.cut(),
    );
    proxy.cutAll();
    await reach(main.source, 'stale');
  };
  const resume = async (isExpired) => {
    proxy.heal();
    if (isExpired)
      proxy.inject(
        (call) => call.isWatch && call.resource === 'nodes',
        (call) => call.answer(410),
        1,
      );
    await reach(main.source, 'live');
  };
  const turns = {
    100: cut,
    180: () => resume(false),
    260: cut,
    340: () => resume(true),
    420: async () => (second = await record(rig.cluster.kubeconfig)),
    500: cut,
    580: () => resume(true),
    660: () => second.recorder.close(),
    740: () => main.recorder.close(),
    820: async () => (main = await record(proxy.kubeconfig)),
    900: cut,
    960: () => resume(false),
  };
  for (const [index, each] of fc.sample(change, { seed: 15, numRuns: 1000 }).entries()) {
    await turns[index]?.();
    await make(specs, each);
  }
  await rig.expectCurrent(main.source, ['Node', 'Pod']);
  const real = await realStates();
  const reading = await main.recorder.read();
  const { states, details } = replay(start, reading);
  expect(states).toEqual(real);
  expect(reading.basis.gaps.length).toBeGreaterThanOrEqual(4);
  expect(details.filter(({ within }) => within).length).toBeGreaterThan(NODES.length);
  expect(new Set(details.flatMap(({ manager }) => manager ?? []))).toEqual(new Set(MANAGERS));

  await main.recorder.close();
  expect(replay(start, await readTimeline(await rig.load(rig.cluster.kubeconfig))).states).toEqual(real);
});
