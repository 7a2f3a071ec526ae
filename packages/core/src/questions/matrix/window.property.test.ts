import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answer } from '../../base/question.ts';
import { withTaints } from '../../cluster/projection/project-node.ts';
import { project } from '../../cluster/projection/project.ts';
import { judge } from '../../kubernetes/scheduler/judge.ts';
import { verdictOf, VERDICTS } from '../../model/taints/verdict.ts';
import { clusterOf, node, pod } from '../../testing/index.ts';
import { matrixDetail, matrixPicture, matrixWindow } from './index.ts';

const one = fc.constantFrom;
const maybe = (arbitrary, freq = 2) => fc.option(arbitrary, { nil: undefined, freq });
const rarely = (arbitrary) => fc.oneof({ arbitrary: one(undefined), weight: 4 }, { arbitrary, weight: 1 });
const STAMPED = 'ToBeDeletedByClusterAutoscaler';
const key = one('a', 'b', STAMPED);
const value = one(undefined, '1', '2');
const effect = one('NoSchedule', 'PreferNoSchedule', 'NoExecute');
const taints = fc.uniqueArray(fc.record({ key, value, effect }), {
  maxLength: 3,
  selector: (taint) => taint.key + taint.effect,
});
const toleration = fc.record({
  key: maybe(key, 5),
  operator: one(undefined, 'Equal', 'Exists', 'Exists', 'Gt'),
  value,
  effect: maybe(effect),
  tolerationSeconds: one(undefined, undefined, 0, 60),
});
const podSeed = fc.record({
  owner: one(undefined, 'StatefulSet/db', 'Job/sync', 'Job/sync'),
  namespace: one('x', 'y'),
  node: maybe(fc.nat(8), 4),
  list: fc.nat(3),
});
const range = fc.record({ start: fc.nat(4), count: fc.integer({ min: 1, max: 14 }) });
const scenario = fc.record({
  nodes: fc.array(fc.record({ taints, zone: one(undefined, 'p', 'q'), planned: rarely(taints) }), {
    minLength: 1,
    maxLength: 8,
  }),
  lists: fc.array(fc.array(toleration, { maxLength: 3 }), { minLength: 4, maxLength: 4 }),
  pods: fc.array(podSeed, { minLength: 3, maxLength: 14 }),
  later: fc.array(podSeed, { maxLength: 3 }),
  request: fc.record({
    text: rarely(one('sync', 'p-1', 'job p-0', 'x/p-0', 'DB')),
    namespace: rarely(one('x')),
    verdict: maybe(one(...VERDICTS)),
    pendingOnly: rarely(one(true)),
    nodeSelector: rarely(one('zone=p', '!zone')),
    taint: rarely(one('a', 'b=1', 'a:NoExecute', ':NoSchedule')),
    groupBy: one(undefined, 'label:zone', 'pool'),
    expand: rarely(one(true)),
    allRules: fc.boolean(),
    openRows: fc.subarray(['StatefulSet/x/db', 'Job/x/sync', 'Job/y/sync']),
    openColumns: fc.subarray(['label/p', 'no-label', 'no-pool', 'pool/label/zone=q']),
    rows: range,
    columns: range,
  }),
});

const sortedBy = (items, keyOf) =>
  items.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));

function split(items, keyOf) {
  return [...new Set(items.map(keyOf))].map((wanted) => items.filter((item) => keyOf(item) === wanted));
}

function naiveColumns(view, { nodeSelector, taint, groupBy, expand, openColumns }) {
  const taintTests = {
    a: (it) => it.key === 'a',
    'b=1': (it) => it.key === 'b' && it.value === '1',
    'a:NoExecute': (it) => it.key === 'a' && it.effect === 'NoExecute',
    ':NoSchedule': (it) => it.effect === 'NoSchedule',
  };
  const shown = view.nodes
    .filter(({ labels }) => !nodeSelector || labels.zone === (nodeSelector === 'zone=p' ? 'p' : undefined))
    .filter((each) => !taint || each.taints.some(taintTests[taint]));
  const taintText = (it) => `${it.key}${it.value && it.key !== STAMPED ? `=${it.value}` : ''}:${it.effect}`;
  const keyOf = (each) =>
    groupBy ? (each.labels.zone ?? 'z') : each.taints.map(taintText).toSorted().join();
  const idOf = ({ labels: { zone } }) =>
    ({
      pool: zone ? `pool/label/zone=${zone}` : 'no-pool',
      'label:zone': zone ? `label/${zone}` : 'no-label',
    })[groupBy];
  return split(sortedBy(shown, keyOf), keyOf).flatMap((nodes) => [
    ...(expand ? [] : [{ nodes }]),
    ...(expand || openColumns.includes(idOf(nodes[0]))
      ? nodes.map((each) => ({ node: each.name, nodes: [each] }))
      : []),
  ]);
}

function naiveRows(view, columns, { text = '', namespace, verdict, pendingOnly, expand, openRows }) {
  const top = (each) => each.owner ?? each;
  const keyOf = (each) => `${top(each).kind}/${each.namespace}/${top(each).name}`;
  const nodes = columns.flatMap((column) => column.nodes);
  const isShown = (each) =>
    (!namespace || each.namespace === namespace) &&
    (!pendingOnly || !each.nodeName) &&
    (!verdict || nodes.some((it) => verdictOf(each.spec.tolerations, it.taints).verdict === verdict)) &&
    text
      .toLowerCase()
      .split(' ')
      .every((word) => `${keyOf(each)} ${each.namespace}/${each.name}`.toLowerCase().includes(word));
  const all = sortedBy([...view.pods()], (each) => `${each.namespace} ${top(each).name} ${each.name}`);
  return split(all, (each) => keyOf(each) + JSON.stringify(each.spec.tolerations))
    .map((pods) => pods.filter(isShown))
    .filter((pods) => pods.length > 0)
    .flatMap((pods) => {
      const own = pods.map((each) => ({ name: each.name, pods: [each] }));
      if (expand || !pods[0].owner) return own;
      return [{ name: pods[0].owner.name, pods }, ...(openRows.includes(keyOf(pods[0])) ? own : [])];
    });
}

function naiveCell({ current, planned }, { pods }, { nodes }, allRules) {
  const on = (each) => verdictOf(pods[0].spec.tolerations, each.taints);
  const worst = (found) => VERDICTS.find((verdict) => found.some((each) => each.verdict === verdict));
  const isOut = (each) => ['evicted', 'blocked'].includes(on(each).verdict);
  const isOpenButForStamp = ({ taints }) =>
    !['evicted', 'blocked'].includes(
      verdictOf(
        pods[0].spec.tolerations,
        taints.filter((it) => it.key !== STAMPED),
      ).verdict,
    );
  const verdict = worst(nodes.map(on));
  const hosts = pods.flatMap(({ nodeName }) => nodes.filter(({ name }) => name === nodeName));
  const changed = nodes.filter((it) => JSON.stringify(on(it)) !== JSON.stringify(on(current.node(it.name))));
  const feasible = judge(planned, pods.find(({ nodeName }) => !nodeName) ?? pods[0]).feasibleNodes;
  const isMixed = nodes.some((each) => on(each).verdict !== verdict);
  return {
    verdict,
    seconds: verdict === 'timed' ? Math.min(...nodes.map((each) => on(each).seconds ?? Infinity)) : undefined,
    admitted: isMixed ? nodes.filter((each) => !isOut(each)).length : undefined,
    typical: isMixed ? expect.any(String) : undefined,
    transient:
      hosts.filter((each) => on(each).verdict === 'blocked' && isOpenButForStamp(each)).length || undefined,
    fit: allRules ? nodes.filter((each) => feasible.includes(each)).length : undefined,
    pods: hosts.length || undefined,
    misplaced: hosts.filter(isOut).length || undefined,
    was: worst(changed.map(({ name }) => on(current.node(name)))),
  };
}

function compare(views, request) {
  const columns = naiveColumns(views.planned, request);
  const rows = naiveRows(views.planned, columns, request);
  const window = answer(matrixWindow(views, request));
  const cut = (lines, { start, count }) =>
    start < lines.length ? lines.slice(start, start + count) : lines.slice(-count);
  const [down, across] = [cut(rows, request.rows), cut(columns, request.columns)];

  expect([window.rows.total, window.columns.total]).toEqual([rows.length, columns.length]);
  expect(window.rows.items.map(({ name, pods }) => [name, pods])).toEqual(
    down.map(({ name, pods }) => [name, pods.length]),
  );
  expect(window.columns.items.map((it) => [it.node, it.nodes])).toEqual(
    across.map((it) => [it.node, it.nodes.length]),
  );
  expect(window.cells.map((cells) => cells.map((number) => window.distinctCells[number]))).toEqual(
    down.map((row) => across.map((column) => naiveCell(views, row, column, request.allRules))),
  );
  expect(
    window.nodeColumns.flatMap(({ start, count }) => Array.from({ length: count }, (_, at) => start + at)),
  ).toEqual(columns.flatMap((column, index) => (column.node ? [index] : [])));

  const [row, column] = [window.rows.items.at(-1), window.columns.items.at(-1)];
  if (!row || !column) return 0;
  const detail = answer(matrixDetail(views, { ...request, row: row.id, column: column.id }));
  expect(detail.row.index).toBe(window.rows.start + down.length - 1);
  expect(detail.column.index).toBe(window.columns.start + across.length - 1);
  expect(detail.cell).toMatchObject(window.distinctCells[window.cells.at(-1).at(-1)]);
  return down.length * across.length;
}

/** The picture of pods by nodes against the window of the same, with strips that hold one line or several. */
function comparePicture(views, request) {
  const all = { start: 0, count: 99 };
  const spec = { ...request, sort: 'alike', groupBy: 'auto', expand: true, allRules: false };
  const { cells, distinctCells } = answer(matrixWindow(views, { ...spec, rows: all, columns: all }));
  const [rows, columns] = [request.rows, request.columns].map(({ count }) => ({ start: 0, strips: count }));
  const picture = answer(matrixPicture(views, { ...spec, rows, columns }));
  const stripOf = ({ classes, count }, line) => Math.floor((line * classes.length) / count);
  const placed = cells.flatMap((line, row) =>
    line.map((number, column) => ({
      ...distinctCells[number],
      y: stripOf(picture.rows, row),
      x: stripOf(picture.columns, column),
    })),
  );
  for (const together of split(placed, ({ y, x }) => `${y} ${x}`)) {
    const [{ y, x }] = together;
    const best = Math.max(...together.map(({ verdict }) => VERDICTS.indexOf(verdict)));
    const digit = together.some(({ was }) => was) ? 'abcdef'[best] : String(best);
    expect(picture.verdicts[picture.rows.classes[y]][picture.columns.classes[x]]).toBe(digit);
    expect(picture.running[y].includes(x)).toBe(together.some(({ pods }) => pods));
  }
  for (const { y, x, transient } of placed.filter(({ misplaced }) => misplaced)) {
    const isNear = ({ row, column, isTransient }) =>
      Math.abs(stripOf(picture.rows, row) - y) <= 1 &&
      Math.abs(stripOf(picture.columns, column) - x) <= 1 &&
      (transient || !isTransient);
    expect(picture.misplaced.some(isNear)).toBe(true);
  }
  for (const { row, column } of picture.misplaced)
    expect(distinctCells[cells[row][column]].misplaced).toBe(1);
}

test('a window equals the same part of a matrix judged pod by pod and node by node, and the picture agrees', () => {
  let cells = 0;
  fc.assert(
    fc.property(scenario, ({ nodes, lists, pods, later, request }) => {
      const podOf = ({ list, node: at, ...rest }, index) =>
        pod(`p-${String(index).padStart(2, '0')}`, {
          ...rest,
          node: at === undefined ? undefined : `n${at}`,
          tolerations: lists[list],
          requests: { cpu: '1500m' },
        });
      const cluster = clusterOf(
        [
          ...nodes.map((it, at) =>
            node(`n${at}`, { taints: it.taints, labels: it.zone && { zone: it.zone } }),
          ),
          ...pods.map(podOf),
        ],
        { poolLabels: ['zone'] },
      );
      const current = cluster.view();
      const changed = nodes.flatMap((it, at) =>
        it.planned ? withTaints(current.node(`n${at}`), it.planned) : [],
      );
      cells += compare({ current, planned: current.with({ nodes: changed }) }, request);
      comparePicture({ current, planned: current.with({ nodes: changed }) }, request);

      // What was remembered from the first revision must not show in the next.
      for (const each of later.map(podOf)) cluster.apply(project(each));
      if (later.length === 1) cluster.apply(project(node('n0', { taints: ['b=1:NoExecute'] })));
      cells += compare({ current: cluster.view(), planned: cluster.view() }, request);
    }),
    { seed: 20_260_101, numRuns: 300 },
  );
  expect(cells).toBeGreaterThan(1500);
}, 60_000);
