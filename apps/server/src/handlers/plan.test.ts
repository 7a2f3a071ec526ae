import { changesOf } from '@taintmap/core/testing';
import { openDemo } from '@taintmap/sources/demo';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startTestServer } from '../testing/test-server.ts';

let server, plan;

beforeAll(async () => {
  server = await startTestServer(openDemo());
  const { nodes } = await server.json('/sources/demo/plan/targets', {
    choice: { by: 'names', names: ['general-01'] },
  });
  const { cluster } = await server.json('/status');
  plan = { version: 1, cluster, edits: [{ nodes, changes: changesOf('x:PreferNoSchedule') }] };
});

afterAll(() => server.close());

async function lastEventOfApply(key) {
  const text = await (await server.request('/sources/demo/plan/apply', { plan, key })).text();
  return JSON.parse(text.split('data:').at(-1));
}

it.each([
  ['cancel', { id: 'cancel' }],
  ['outcome', { key: 'outcome' }],
])('writes nothing for an Apply that plan/%s overtook', async (route, body) => {
  await server.json(`/sources/demo/plan/${route}`, body);
  expect(await lastEventOfApply(route)).toMatchObject({ id: null, outcome: 'cancelled' });
});

it('applies a request that comes twice only once, and gives the same outcome to each who asks', async () => {
  const [first, second] = await Promise.all([lastEventOfApply('twice'), lastEventOfApply('twice')]);
  expect(first).toMatchObject({ outcome: 'applied', results: [{ status: 'changed' }] });
  expect([second, await server.json('/sources/demo/plan/outcome', { key: 'twice' })]).toEqual([first, first]);
  expect((await server.json('/sources/demo/history')).total).toBe(1);
});
