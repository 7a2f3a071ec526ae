import { ROUTES } from '@taintmap/api';
import { node, pod, viewOf } from '@taintmap/core/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fixedSource } from '../testing/fixed-source.ts';
import { startTestServer } from '../testing/test-server.ts';

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const view = viewOf([
  ...many(2001, (index) => node(`n${index}`, { taints: index < 150 ? [`own=${index}:NoSchedule`] : [] })),
  ...many(2500, (index) =>
    pod(`web-${index}`, { owner: 'Job/web', node: 'n0', tolerations: [{ key: 'own', value: 'x' }] }),
  ),
]);

let server;
let base;
beforeAll(async () => {
  server = await startTestServer(fixedSource(view));
  base = `/sources/${(await server.json('/status')).id}`;
});
afterAll(() => server.close());

test.each([
  ['matrix', {}],
  ['matrix', { expand: true, allRules: true, rows: { start: 2400 } }],
  ['matrix/detail', { row: 'Job/default/web', column: 'no-pool', groupBy: 'pool', allRules: true }],
  ['matrix/detail', { column: 'node/n0', moreColumns: ['node/n1'], audit: true }],
  ['matrix/picture', { sort: 'alike', groupBy: 'auto' }],
  ['matrix/attention', {}],
  ['matrix/values', { of: 'taint' }],
  ['search', { text: '1' }],
])('%s answers %j with exactly the fields of its schema', async (path, body) => {
  const answer = await server.json(`${base}/${path}`, body);
  expect(ROUTES[`POST /sources/:source/${path}`].response.parse(answer)).toEqual(answer);
});

test('a long list of values is cut short, with its count', async () => {
  const { total, items } = await server.json(`${base}/matrix/values`, { of: 'taint', text: 'OWN' });
  expect([total, items.length]).toEqual([150, 100]);
});

test.each([
  [{ nodeSelector: 'a in (' }, 'a in ('],
  [{ groupBy: 'colour' }, 'colour'],
  [{ rows: { count: 1e6 } }, 'rows.count'],
])('refuses %j, naming the cause', async (body, cause) => {
  const response = await server.request(`${base}/matrix`, body);
  expect([response.status, (await response.json()).error.message]).toEqual([
    400,
    expect.stringContaining(cause),
  ]);
});

test('the CSV is a download, unless it is too large for a browser', async () => {
  const small = await server.request(`${base}/matrix/csv`, { taint: 'own=0' });
  expect(small.headers.get('content-type')).toContain('text/csv');
  expect(await small.text()).toBe(
    'kind,namespace,name,variant,pods,own=0:NoSchedule\nJob,default,web,,2500,blocked\n',
  );

  const { error } = await server.json(`${base}/matrix/csv`, { expand: true });
  expect(error).toMatchObject({ code: 'too-large', next: expect.stringContaining('taintmap matrix -o csv') });
});
