import { describe, expect, test } from 'vitest';
import { answer } from '../../base/question.ts';
import { nodeGroupId } from '../../cluster/node-groups.ts';
import { node, pod, taint, viewOf, workload } from '../../testing/index.ts';
import { withPlan } from '../../testing/plans.ts';
import { csvOf, matrixDetail, matrixWindow, search, fullMatrixOf } from './index.ts';

const ALL = { start: 0, count: 100 };
const same = (view) => ({ current: view, planned: view });
const windowOf = (views, request = {}) =>
  answer(matrixWindow(views, { rows: ALL, columns: ALL, ...request }));
const cellsOf = ({ cells, distinctCells }) => cells.map((row) => row.map((number) => distinctCells[number]));
const detailOf = (objects, request) => answer(matrixDetail(same(viewOf(objects)), request));

describe('rows', () => {
  test('a workload has a row for each variant, whose ID outlasts its pods', () => {
    const replica = (name, cpu) => pod(name, { owner: 'StatefulSet/db', requests: { cpu } });
    const before = windowOf(same(viewOf([replica('db-0', '1'), replica('db-1', '2')]))).rows.items;
    const after = windowOf(same(viewOf([replica('db-1', '2'), replica('db-2', '1')]))).rows.items;
    expect(before.map(({ variant }) => variant)).toEqual([1, 2]);
    expect(after.map(({ id }) => id)).toEqual(before.map(({ id }) => id).toReversed());
  });

  test('a workload with no pods is judged by its template, with what admission would add', () => {
    const objects = [
      node('a', { taints: ['node.kubernetes.io/not-ready:NoExecute'] }),
      workload('Deployment', 'web'),
    ];
    const { row, cell } = detailOf(objects, { row: 'Deployment/default/web', column: 'node/a' });
    expect(cell).toMatchObject({ verdict: 'timed', seconds: 300 });
    expect(row.tolerations[cell.pairings.items[0].pairs[0].match].addedBy).toBe('DefaultTolerationSeconds');
  });

  test("a control plane's static pod is not marked as running against its node's NoSchedule taint", () => {
    const view = viewOf([
      node('a', { taints: ['role:NoSchedule'] }),
      pod('etcd-a', { owner: 'Node/a', node: 'a' }),
    ]);
    expect(cellsOf(windowOf(same(view)))).toEqual([[{ verdict: 'blocked', pods: 1 }]]);
  });

  test('a window follows its first surviving anchor when rows appear above it', () => {
    const view = viewOf([node('a'), ...['a', 'b', 'c', 'x', 'y'].map((name) => pod(name))]);
    const anchors = [
      { id: 'Pod/default/gone', index: 0 },
      { id: 'Pod/default/y', index: 1 },
    ];
    const { rows } = windowOf(same(view), { rows: { start: 0, count: 2, anchors } });
    expect(rows).toMatchObject({ start: 3, shift: 3, items: [{ name: 'x' }, { name: 'y' }] });
  });
});

describe('all scheduling rules', () => {
  test('a DaemonSet fits where its pod is or could be, though each pod is pinned and holds a host port', () => {
    const ports = [{ hostPort: 9100 }];
    const terms = [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['a'] }] }];
    const affinity = {
      nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: terms } },
    };
    const view = viewOf([
      ...['a', 'b'].map((name) => node(name, { labels: { os: 'linux' } })),
      node('c'),
      workload('DaemonSet', 'agent', { ports, nodeSelector: { os: 'linux' } }),
      pod('agent-1', { owner: 'DaemonSet/agent', node: 'a', ports, affinity }),
    ]);
    expect(cellsOf(windowOf(same(view), { allRules: true }))).toEqual([
      [{ verdict: 'untainted', fit: 2, pods: 1 }],
    ]);
  });

  test('the panel counts the nodes that each obstacle rules out', () => {
    const nodes = ['1', '2', '8'].map((cpu) => node(`n${cpu}`, { allocatable: { cpu } }));
    const request = { row: 'Pod/default/big', column: 'no-pool', groupBy: 'pool', allRules: true };
    const { cell } = detailOf([...nodes, pod('big', { requests: { cpu: '4' } })], request);
    expect(cell.fit).toBe(1);
    expect(cell.rules.obstacles).toEqual([{ detail: expect.stringContaining('cpu'), nodes: 2 }]);
  });
});

describe('the panel', () => {
  test('sets each taint beside its match or its nearest miss, the untolerated first', () => {
    const tolerations = [
      { key: 'spot', operator: 'Exists' },
      { key: 'gpu', value: 'True' },
    ];
    const objects = [
      node('a', { taints: ['spot:NoSchedule', 'gpu=true:NoSchedule'] }),
      pod('p', { tolerations }),
    ];
    const { cell } = detailOf(objects, { row: 'Pod/default/p', column: 'node/a' });
    expect(cell.pairings.items[0].pairs).toMatchObject([
      {
        taint: { key: 'gpu' },
        nearMiss: { index: 1, differences: [{ field: 'value', how: 'letter-case' }] },
      },
      { taint: { key: 'spot' }, match: 0 },
    ]);
  });

  test('an edit from a filtered column names only the nodes that are shown', () => {
    const view = viewOf([node('a', { labels: { zone: 'p' } }), node('b')]);
    const column = nodeGroupId(view.node('a'));
    const choiceWith = (spec) => answer(matrixDetail(same(view), { ...spec, column })).column.choice;
    expect(choiceWith({})).toEqual({ by: 'group', id: column });
    expect(choiceWith({ nodeSelector: 'zone=p' })).toEqual({ by: 'names', names: ['a'] });
  });

  test('tells what is gone from what the filters hide', () => {
    const { row, column } = detailOf([node('a'), pod('p')], {
      row: 'Pod/default/p',
      column: 'node/b',
      text: 'zzz',
    });
    expect(row).toMatchObject({ name: 'p', index: undefined });
    expect(column).toBeUndefined();
  });

  test("follows a group through a plan that changes its taints, and marks the plan's changes", () => {
    const current = viewOf([node('a', { taints: ['old:PreferNoSchedule'] }), pod('p', { node: 'a' })]);
    const changes = [
      { type: 'remove', key: 'old' },
      { type: 'add', taint: taint('new:NoSchedule') },
    ];
    const planned = withPlan(current, {
      version: 1,
      cluster: '',
      edits: [{ nodes: [current.node('a')], changes }],
    });
    const request = { row: 'Pod/default/p', column: nodeGroupId(current.node('a')) };
    const { column, cell } = answer(matrixDetail({ current, planned }, request));
    expect(column.id).toBe(nodeGroupId(planned.node('a')));
    expect(column.taints.map((it) => `${it.staged} ${it.taint.key}`)).toEqual(['added new', 'removed old']);
    expect(cell).toMatchObject({ verdict: 'blocked', was: 'avoided', misplaced: 1 });
  });
});

describe('CSV', () => {
  test.each([
    ['=1+1', "'=1+1"],
    ['+1', "'+1"],
    ['-1', "'-1"],
    ['@SUM(A1)', "'@SUM(A1)"],
    ['  =1', "'  =1"],
    ['\t=1', String.raw`\u0009=1`],
    ['a\n=1', String.raw`a\u000a=1`],
    ['a;=1', `"a;'=1"`],
    ['a,"=1', `"a,'""=1"`],
    ['web-0', 'web-0'],
  ])('writes the name %j as text', (name, written) => {
    const [, line] = csvOf(answer(fullMatrixOf(same(viewOf([node('a'), pod(name)])), {})));
    expect(line).toBe(`Pod,default,${written},,1,untainted\n`);
  });

  test('guards the headings too', () => {
    const [heading] = csvOf(
      answer(fullMatrixOf(same(viewOf([node('a', { taints: ['@x:NoSchedule'] })])), {})),
    );
    expect(heading).toBe("kind,namespace,name,variant,pods,'@x:NoSchedule\n");
  });
});

test('search ranks a whole name before a start before a part, and counts what it leaves out', () => {
  const view = viewOf([
    node('web-node', { taints: ['Web=1:NoSchedule'] }),
    ...['a-web', 'web-2', 'web-1', 'web', 'other'].map((name) => pod(name, { owner: 'StatefulSet/web' })),
  ]);
  expect(answer(search(view, 'default web', 3)).pods).toMatchObject({
    total: 4,
    items: [{ name: 'web' }, { name: 'web-1' }, { name: 'web-2' }],
  });
  expect(answer(search(view, 'WEB', 3))).toMatchObject({
    workloads: { items: [{ kind: 'StatefulSet', pods: 5 }] },
    nodes: { items: [{ name: 'web-node' }] },
    taints: { items: [{ taint: 'Web=1:NoSchedule', nodes: 1 }] },
  });
  expect(answer(search(view, 'default/oth', 3)).pods.items).toMatchObject([{ name: 'other' }]);
});
