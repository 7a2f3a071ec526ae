import { answer, UserError } from '@taintmap/core';
import { findingsOf } from '@taintmap/core/findings';
import { listPools, listTaints, nodeDetail, stagingOf } from '@taintmap/core/inventory';
import { always, machineDeployment, nodePool, taint, topology, workload } from '@taintmap/core/testing';
import { array, assert, asyncProperty, constantFrom, tuple } from 'fast-check';
import { expect, it } from 'vitest';
import { writeSnapshot } from './snapshot/write-snapshot.ts';
import { OBJECTS, read } from './testing/samples.ts';

const taints = [always('dedicated=db:NoSchedule')];
const { nodes, owners } = machineDeployment('data', taints);
const SAMPLE = JSON.stringify([
  ...OBJECTS,
  ...nodes,
  ...owners,
  topology({ machineDeployments: [{ name: 'data', taints }], machinePools: [{ name: 'batch', taints }] }),
  nodePool('spot', {
    taints: [taint('spot:NoSchedule')],
    requirements: [{ key: 'a', operator: 'In', values: ['b'] }],
  }),
  workload('DaemonSet', 'logs', {
    nodeSelector: { a: 'b' },
    tolerations: [{ key: 'hold', operator: 'Exists' }],
  }),
]);

function pathsIn(value, path = []) {
  const below = typeof value === 'object' && value ? Object.entries(value) : [];
  return below.flatMap(([key, child]) => [[...path, key], ...pathsIn(child, [...path, key])]);
}

const ODD = [
  null,
  true,
  -1,
  1e99,
  '',
  'constructor',
  '__proto__',
  '\u001B[2J',
  [],
  [null],
  [[]],
  {},
  { key: {} },
];
const changes = array(tuple(constantFrom(...pathsIn(JSON.parse(SAMPLE))), constantFrom(...ODD)), {
  minLength: 1,
  maxLength: 12,
});

it('answers or clearly refuses well-formed files with any value in any field', async () => {
  let answered = 0;
  const property = asyncProperty(changes, async (edits) => {
    const items = JSON.parse(SAMPLE);
    for (const [path, value] of edits) {
      const parent = path
        .slice(0, -1)
        .reduce((above, key) => (above && Object.hasOwn(above, key) ? above[key] : undefined), items);
      if (typeof parent === 'object' && parent) parent[path.at(-1)] = structuredClone(value);
    }
    const source = await read(JSON.stringify({ kind: 'List', items })).catch((error) => error);
    if (source instanceof UserError) return;
    if (source instanceof Error) throw source;
    const view = source.view();
    const [staging, range] = [stagingOf(view), { offset: 0, limit: 50 }];
    const answers = [
      answer(findingsOf(view)),
      answer(listTaints(staging, range)),
      listPools(staging, range),
      view.nodes.map(({ name }) => nodeDetail(staging, name)),
    ];
    expect(JSON.stringify(answers)).not.toMatch(/undefined|NaN|\[object /);
    await read([...(await writeSnapshot(source))].join(''));
    answered++;
  });
  await assert(property, { seed: 5, numRuns: 400 });
  expect(answered).toBeGreaterThan(100);
});
