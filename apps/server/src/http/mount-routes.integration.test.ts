import { getEventListeners, once } from 'node:events';
import { get } from 'node:http';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { openDemo } from '@taintmap/sources/demo';
import express from 'express';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { admit, TOKEN_HOLDER } from '../auth/viewer.ts';
import { Slicer } from '../slices.ts';
import { SourceRegistry } from '../sources/registry.ts';
import { failures } from './failure.ts';
import { mountRoutes } from './mount-routes.ts';

vi.mock('./end-of.ts', async (original) => ({ ...(await original()), STALLED_MS: 3000 }));

const PATIENCE = { timeout: 60_000 };
const BLOCK = 'x'.repeat(2 ** 16);
const seen = { steps: 0, blocks: 0, ended: [] };
/** Each ends a question that has begun. */
const held = [];

function* endless() {
  for (;;) yield void seen.steps++;
}

function* blocks() {
  try {
    for (;;) yield BLOCK;
  } finally {
    seen.ended.push('download');
  }
}

const routes = {
  'GET /long': { response: z.object({}) },
  'POST /held': { response: z.object({}), body: z.object({ plan: z.number().optional() }) },
  'GET /short': { response: z.object({ nodes: z.number() }) },
  'GET /broken': { response: z.object({}) },
  'GET /stream': { response: z.string(), stream: true },
  'GET /download': { response: z.unknown(), download: 'text/plain' },
};
const handlers = {
  'GET /long': ({ ask }) => ask(endless()).finally(() => seen.ended.push('long')),
  'POST /held': ({ body }) => (body.plan === undefined ? {} : new Promise((end) => held.push(() => end({})))),
  'GET /short': ({ view }) => ({ nodes: view().nodes.length }),
  'GET /broken': () => Promise.reject(new Error('a private detail')),
  'GET /stream': async ({ signal }, send) => {
    for (; !signal.aborted; seen.blocks++) await send(BLOCK);
    seen.ended.push('stream');
  },
  'GET /download': () => ({ filename: 'a.txt', content: blocks() }),
};

const log = vi.fn();
let server, origin;

beforeAll(async () => {
  const registry = new SourceRegistry({ initial: openDemo(), offers: () => [], readOnly: false });
  const services = { registry, settings: {}, log };
  const router = mountRoutes(routes, handlers, services, new Slicer(), new AbortController().signal);
  server = express()
    .use((_, response, next) => (admit(response, TOKEN_HOLDER), next()), router, failures(log))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  origin = `http://127.0.0.1:${server.address().port}`;
});

afterAll(() => {
  server.closeAllConnections();
  server.close();
});

/** Opens a connection that takes the headers and then nothing more. */
async function stall(path) {
  const [response] = await once(get(origin + path), 'response');
  response.on('error', () => undefined);
}

test('a question without end holds up no other, and stops when its client leaves', async () => {
  const client = new AbortController();
  const long = fetch(`${origin}/long`, { signal: client.signal }).catch(() => undefined);
  await expect.poll(() => seen.steps, PATIENCE).toBeGreaterThan(0);
  expect(await (await fetch(`${origin}/short`)).json()).toEqual({ nodes: 60 });
  client.abort();
  await long;
  await expect.poll(() => seen.ended, PATIENCE).toContain('long');
  const { steps } = seen;
  await fetch(`${origin}/short`);
  expect(seen.steps).toBe(steps);
  expect(log).not.toHaveBeenCalled();
});

test('questions under a plan take turns, and one too many is told when to return', async () => {
  const post = (body) => fetch(`${origin}/held`, { method: 'POST', body: JSON.stringify(body) });
  const crowd = Array.from({ length: 24 }, (_, plan) => post({ plan }));
  const refused = await Promise.race(crowd);
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '5']);
  expect((await refused.json()).error.code).toBe('busy');
  expect((await post({})).status).toBe(200);
  for (let ended = 0; ended < 23; ended++) {
    await expect.poll(() => held.length, PATIENCE).toBe(Math.min(3, 23 - ended));
    held.shift()();
  }
  expect((await Promise.all(crowd)).filter(({ ok }) => ok)).toHaveLength(23);
});

test('requests that outlast a garbage collection leave nothing on their viewer', async () => {
  setFlagsFromString('--expose-gc');
  const answers = [1, 2, 3].map((plan) =>
    fetch(`${origin}/held`, { method: 'POST', body: `{"plan":${plan}}` }),
  );
  await expect.poll(() => held.length, PATIENCE).toBe(3);
  runInNewContext('gc')();
  for (const end of held.splice(0)) end();
  await Promise.all(answers);
  await expect
    .poll(() => getEventListeners(TOKEN_HOLDER.outdated, 'abort').length, { timeout: 10_000 })
    .toBe(0);
});

test('a client that stops reading is sent no more than its socket holds, and is dropped', async () => {
  await Promise.all([stall('/stream'), stall('/download')]);
  await expect.poll(() => seen.ended, PATIENCE).toEqual(expect.arrayContaining(['stream', 'download']));
  expect(seen.blocks * BLOCK.length).toBeLessThan(64 * 2 ** 20);
});

test('a bug is logged, and the client learns only that it was one', async () => {
  const response = await fetch(`${origin}/broken`);
  expect(response.status).toBe(500);
  expect(await response.text()).not.toContain('private');
  expect(log).toHaveBeenCalledWith('error', expect.any(String), {
    error: expect.stringContaining('private'),
  });
});
