import { describe, expect, test } from 'vitest';
import { answer } from '../../base/question.ts';
import { withTaints } from '../../cluster/projection/project-node.ts';
import { node, nodePool, pod, taint, viewOf } from '../../testing/index.ts';
import {
  attentionOf,
  describeCell,
  describeColumn,
  matrixDetail,
  matrixPicture,
  matrixWindow,
} from './index.ts';

const ALL = { start: 0, count: 100 };
const PAGE = { groupBy: 'auto', sort: 'alike', fold: 'alike', textIn: 'any' };
const CORDON = 'node.kubernetes.io/unschedulable:NoSchedule';
const same = (view) => ({ current: view, planned: view });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const inPool = (pool, name, ...taints) =>
  node(name, { labels: { 'eks.amazonaws.com/nodegroup': pool }, taints });
const tolerating = (key) => ({ tolerations: [{ key, operator: 'Exists' }] });

function shown(objects, request = {}, views = same(viewOf(objects))) {
  const { rows, columns, cells, distinctCells, counts } = answer(
    matrixWindow(views, { ...PAGE, rows: ALL, columns: ALL, ...request }),
  );
  return {
    counts,
    rows: rows.items,
    names: rows.items.map(({ name }) => name),
    columns: columns.items,
    titles: columns.items.map((column) => column.node ?? column.name),
    cells: cells.map((line) =>
      line.map((number, at) => describeCell(distinctCells[number], columns.items[at].nodes)),
    ),
  };
}

describe('columns', () => {
  const nodes = [
    ...many(2, (index) => inPool('db-10', `x${index}`, 'db=10:NoSchedule')),
    ...many(2, (index) => inPool('db-9', `y${index}`, 'db=9:NoSchedule')),
    inPool('db-9', 'drifted'),
    inPool('web', 'w0'),
    inPool('web', 'w1', CORDON),
    inPool('web', 'w2', 'DeletionCandidateOfClusterAutoscaler=1:PreferNoSchedule'),
    nodePool('arm', { taints: [taint('arm:NoSchedule')] }),
  ];

  test('are open pools, reserved pools, odd nodes and empty pools, and no transient taint splits one', () => {
    const { titles, columns, cells } = shown([...nodes, pod('p', { node: 'w1', ...tolerating('arm') })]);
    expect(titles).toEqual(['web', 'db-9', 'db-10', 'drifted', 'arm']);
    expect(describeColumn(columns[0])).toMatch(/^web, 3 nodes \(1 cordoned, 1 marked by an autoscaler\)/);
    expect(cells[0]).toEqual([
      'mixed, 2 of 3 let it in, at worst blocked, 1 pod here, 1 on a node that takes no new pods',
      'blocked',
      'blocked',
      'untainted',
      'tolerated',
    ]);
  });

  test('open into their nodes with transient taints alone, and another node still counts as folded', () => {
    const request = { ...PAGE, openColumns: ['transient:pool/eks/web'] };
    expect(shown(nodes, request).titles.slice(0, 4)).toEqual(['web', 'w1', 'w2', 'db-9']);
    const { column } = answer(matrixDetail(same(viewOf(nodes)), { ...request, column: 'node/w0' }));
    expect(column).toMatchObject({ index: 0, isFolded: true });
  });

  test.each([
    ['a label that names them', { team: 'search', disk: 'ssd' }, [], 'search'],
    ['a role', { 'node-role.kubernetes.io/infra': '' }, [], 'infra'],
    ['a label that no other node has', { 'example.com/disk': 'ssd' }, [], 'disk=ssd'],
    [
      'their taint, and never their zone',
      { 'topology.kubernetes.io/zone': 'a' },
      ['for=batch:NoSchedule'],
      'batch',
    ],
  ])('with no pool are named by %s', (_, labels, taints, name) => {
    const alike = many(2, (index) => node(`n${index}`, { labels, taints }));
    expect(shown([...alike, node('other', { taints: ['z:NoSchedule'] })]).titles).toEqual([name, 'other']);
  });

  test('keep a pool whole when each of its nodes has a taint of its own', () => {
    expect(
      shown(many(9, (index) => inPool('slots', `n${index}`, `slot=${index}:NoSchedule`))).titles,
    ).toEqual(['slots']);
  });

  test('show a node that a plan sets apart beside its pool', () => {
    const current = viewOf(nodes);
    const planned = current.with({ nodes: [withTaints(current.node('w0'), [taint('z:NoSchedule')])] });
    expect(shown([], {}, { current, planned }).titles.slice(0, 3)).toEqual(['web', 'w0', 'db-9']);
  });

  test('stay in place when a plan reserves a pool', () => {
    const current = viewOf([inPool('z', 'z0'), inPool('a', 'a0', 'a:NoSchedule')]);
    const planned = current.with({ nodes: [withTaints(current.node('z0'), [taint('z:NoSchedule')])] });
    expect(shown([], {}, { current, planned }).titles).toEqual(['z', 'a']);
  });
});

describe('rows', () => {
  const objects = [
    inPool('open', 'open-0'),
    inPool('a', 'a-0', 'a:NoSchedule'),
    inPool('b', 'b-0', 'b:NoSchedule'),
    ...many(20, (index) => pod(`plain-${index}`, { node: index === 7 ? 'a-0' : 'open-0' })),
    ...many(3, (index) => pod(`big-${index}`, { owner: 'Job/big', node: 'b-0', ...tolerating('b') })),
    pod('waiting', { namespace: 'other', ...tolerating('a') }),
  ];

  test('with the same verdicts fold into one line that hides no misplaced pod', () => {
    const { names, rows, cells } = shown(objects);
    expect(names).toEqual(['20 workloads with no toleration', 'waiting', 'big']);
    expect(cells[0]).toEqual([
      'untainted, 19 pods here',
      'blocked, 1 pod here, 1 despite a taint',
      'blocked',
    ]);
    expect(shown(objects, { openRows: [rows[0].id] }).names).toHaveLength(23);
    const detailOf = (request) => answer(matrixDetail(same(viewOf(objects)), { ...PAGE, ...request }));
    expect(detailOf({ row: 'Pod/default/plain-3' }).row).toMatchObject({
      index: 0,
      isFolded: true,
      block: rows[0].id,
    });
    expect(detailOf({ at: { row: 0, column: 1 } }).cell.running.items).toMatchObject([{ name: 'plain-7' }]);
  });

  test('of a namespace fold into a line that says how many of them may enter', () => {
    const { names, cells } = shown(objects, { fold: 'namespace' });
    expect(names).toEqual(['default', 'other']);
    expect(cells[0][2]).toBe('mixed, 1 workload let in, at worst blocked, 3 pods here');
  });

  test.each([
    ['name', ['a-small', 'big']],
    ['size', ['big', 'a-small']],
    ['problems', ['plain-7', 'waiting']],
  ])('sort by %s', (sort, first) => {
    const { names } = shown([pod('a-small', { node: 'open-0' }), ...objects], { sort, fold: 'none' });
    expect(names.slice(0, 2)).toEqual(first);
  });

  test('and columns narrow to what the plan changes', () => {
    const current = viewOf(objects);
    const planned = current.with({
      nodes: [withTaints(current.node('b-0'), [taint('b:NoSchedule'), taint('c:NoSchedule')])],
    });
    expect(shown([], { changedOnly: true }, { current, planned })).toMatchObject({
      names: ['big'],
      titles: ['b'],
    });
  });
});

test('each count of what needs a look is what its filter shows', () => {
  const objects = [
    node('lost', { taints: ['node.kubernetes.io/unreachable:NoSchedule'] }),
    node('closed', { taints: [CORDON] }),
    node('reserved', { taints: ['db:NoSchedule'] }),
    ...['lost', 'closed', 'reserved', undefined].map((name) => pod(`on-${name}`, { node: name })),
  ];
  expect(answer(attentionOf(same(viewOf(objects))))).toEqual({
    pendingPods: 1,
    despitePods: 1,
    failedNodes: 1,
    changedNodes: 0,
  });
  expect(shown(objects, { despiteOnly: true }).names).toEqual(['on-reserved']);
  expect(shown(objects, { failedOnly: true, expand: true }).titles).toEqual(['lost']);
});

describe('a word', () => {
  const objects = [inPool('gpu', 'n0'), inPool('web', 'n1', 'Spot:NoSchedule'), pod('web'), pod('train')];

  test.each([
    ['gpu', {}, ['train', 'web'], ['gpu']],
    ['n1', {}, ['train', 'web'], ['web']],
    ['spot train', {}, ['train'], ['web']],
    ['web', {}, ['web'], ['gpu', 'web']],
    ['web', { textIn: 'nodes' }, ['train', 'web'], ['web']],
    ['gpu', { textIn: undefined }, [], ['gpu', 'web']],
  ])('%j with %j keeps the rows %j and the columns %j', (text, request, names, titles) => {
    expect(shown(objects, { text, ...request })).toMatchObject({ names, titles });
  });

  test('that names workloads and nodes alike counts the nodes', () => {
    expect(shown(objects, { text: 'web' }).counts.alsoNodes).toBe(1);
  });
});

test('an audit tells who may enter and how, who is there, and who requests no accelerator', () => {
  const cpu = { cpu: '1' };
  const view = viewOf([
    node('gpu', { taints: ['gpu:NoSchedule', CORDON], allocatable: { cpu: '8', 'nvidia.com/gpu': '1' } }),
    pod('train', { node: 'gpu', requests: { ...cpu, 'nvidia.com/gpu': '1' }, ...tolerating('gpu') }),
    pod('could', tolerating('gpu')),
    pod('anywhere', { node: 'gpu', requests: cpu, ...tolerating(undefined) }),
    pod('stray', { node: 'gpu', requests: cpu }),
  ]);
  const { audit } = answer(matrixDetail(same(view), { column: 'node/gpu', audit: true, text: 'train' }));
  const names = ({ items }) => items.map(({ name }) => name);
  expect(
    audit.entries.items.map(({ tolerations, workloads }) => [tolerations[0].key, names(workloads)]),
  ).toEqual([
    ['gpu', ['train', 'could']],
    [undefined, ['anywhere']],
  ]);
  expect([audit.present, audit.despite, audit.withoutAccelerator].map(names)).toEqual([
    ['anywhere', 'stray', 'train'],
    ['stray'],
    ['anywhere', 'stray'],
  ]);
});

test('several columns are edited as exactly their nodes', () => {
  const view = viewOf([inPool('a', 'a0'), inPool('a', 'a1'), inPool('b', 'b0'), inPool('b', 'b1')]);
  const { column } = answer(
    matrixDetail(same(view), { ...PAGE, column: 'pool/eks/a', moreColumns: ['node/b1', 'node/a0'] }),
  );
  expect(column.choice).toEqual({ by: 'names', names: ['a0', 'a1', 'b1'] });
});

test('one misplaced pod among thousands keeps its own line in a picture of four strips', () => {
  const view = viewOf([
    ...many(50, (index) => node(`n${index + 10}`, { taints: index === 33 ? ['db:NoSchedule'] : [] })),
    ...many(2000, (index) =>
      pod(`p${index + 1000}`, { owner: 'Job/j', node: index === 1234 ? 'n43' : 'n10' }),
    ),
  ]);
  const strips = { start: 0, strips: 4 };
  const picture = answer(matrixPicture(same(view), { ...PAGE, rows: strips, columns: strips }));
  expect(picture.misplaced).toEqual([{ row: 1234, column: 49, isTransient: false }]);
  expect(picture.verdicts).toHaveLength(1);
});
