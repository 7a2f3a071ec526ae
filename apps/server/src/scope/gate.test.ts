import { UserError } from '@taintmap/core';
import { pod, viewOf } from '@taintmap/core/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import * as z from 'zod';
import { send } from '../testing/every-route.ts';
import { fixedSource } from '../testing/fixed-source.ts';
import { startScopedServer } from '../testing/scoped-server.ts';

const scope = 'namespaces';
const SENTENCE = 'It waits for ml/train and shop/web.';
const HIDDEN = 'It waits for [hidden] and shop/web.';
const named = z.object({ namespace: z.string(), name: z.string() });

/** Each handler forgets its audience. */
const routes = {
  'GET /new': { response: z.string() },
  'GET /record': { scope, response: z.object({ pods: z.array(named) }) },
  'GET /text': { scope, response: z.object({ detail: z.string() }) },
  'GET /stream': { scope, response: z.string(), stream: true },
  'GET /download': { scope, response: z.string(), download: 'text/plain' },
  'GET /error': { scope, response: z.string() },
};
const handlers = {
  'GET /new': () => 'anything',
  'GET /record': ({ view }) => ({ pods: [...view().pods()] }),
  'GET /text': () => ({ detail: SENTENCE }),
  'GET /stream': async ({ signal }, emit) => {
    await emit(SENTENCE);
    await new Promise((resolve) => signal.addEventListener('abort', resolve));
  },
  'GET /download': () => ({ filename: 'a.txt', content: [SENTENCE] }),
  'GET /error': () => Promise.reject(new UserError('conflict', SENTENCE, 'Wait.')),
};

let server;
beforeAll(async () => {
  const view = viewOf([pod('web', { namespace: 'shop' }), pod('train', { namespace: 'ml' })]);
  server = await startScopedServer(fixedSource(view), { routes, handlers });
});
afterAll(() => server.close());

const get = (path, namespaces = ['shop']) => send(server.clientFor(namespaces), `GET /api/v1${path}`);

test('a route that does not say how it is scoped is closed', async () => {
  expect((await get('/new')).status).toBe(403);
});

test('an answer that holds a record of another namespace is not sent', async () => {
  expect(await get('/record')).toEqual({ status: 500, text: expect.not.stringContaining('train') });
  expect(await get('/record', ['shop', 'ml'])).toEqual({
    status: 200,
    text: expect.stringContaining('train'),
  });
});

test.each(['/text', '/stream', '/download', '/error'])('a name is taken out of %s', async (path) => {
  expect((await get(path)).text).toContain(HIDDEN);
  expect((await get(path, 'all')).text).toContain(SENTENCE);
});

test('a stream ends with the right that it was opened under', async () => {
  const right = new AbortController();
  const { origin, token } = server.clientFor(['shop'], right.signal);
  const response = await fetch(`${origin}/api/v1/stream`, { headers: { authorization: `Bearer ${token}` } });
  right.abort();
  await expect(response.text()).rejects.toThrow('terminated');
});
