import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROUTES } from '@taintmap/api';
import { openDemo } from '@taintmap/sources/demo';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startTestServer, TOKEN } from './testing/test-server.ts';

const authorization = `Bearer ${TOKEN}`;
const webRoot = mkdtempSync(join(tmpdir(), 'taintmap-web-'));
let server;
let ready = true;

/** Unlike fetch, this may set Host. */
function send(path, headers = {}, method = 'GET') {
  return new Promise((resolve, reject) => {
    const answer = (response) => {
      text(response).then(
        (body) => resolve({ status: response.statusCode, headers: response.headers, body }),
        reject,
      );
    };
    httpRequest(server.origin + path, { method, headers }, answer)
      .on('error', reject)
      .end();
  });
}

beforeAll(async () => {
  writeFileSync(join(webRoot, 'index.html'), '<title>page</title>');
  const demo = openDemo();
  const source = { ...demo, status: () => ({ ...demo.status(), ready }) };
  server = await startTestServer(source, { webRoot, allowedHosts: ['team.example'] });
});

afterAll(async () => {
  await server.close();
  rmSync(webRoot, { recursive: true });
});

describe('the token', () => {
  test('every route, known or not, needs it', async () => {
    const routes = Object.keys(ROUTES).map((key) => key.replace(' ', ' /api/v1').replaceAll(/:\w+/g, 'demo'));
    for (const route of [
      ...routes,
      'GET /metrics',
      'GET /api/v1/openapi.json',
      'GET /API/v1/status',
      'GET /api/x',
    ]) {
      const [method, path] = route.split(' ');
      expect((await send(path, {}, method)).status, route).toBe(401);
    }
  });

  test.each(['Bearer wrong', `Bearer ${TOKEN}x`, 'Bearer', TOKEN, `Basic ${TOKEN}`])(
    '"%s" is refused',
    async (given) => {
      expect((await send('/api/v1/status', { authorization: given })).status).toBe(401);
    },
  );

  test.each(['/healthz', '/readyz', '/'])('%s needs none', async (path) => {
    expect((await send(path)).status).toBe(200);
  });
});

describe('Host and Origin', () => {
  test.each(['localhost:1234', '[::1]:1234', 'team.example', 'TEAM.example:8443'])(
    'Host %s is served',
    async (host) => {
      expect((await send('/api/v1/status', { authorization, host })).status).toBe(200);
    },
  );

  test.each([
    { host: 'other.example' },
    { host: 'localhost.other.example' },
    { host: 'other.example@localhost' },
    { origin: 'https://other.example' },
    { origin: 'http://localhost:1' },
    { origin: 'null' },
  ])('%j is refused, and the flag is named', async (headers) => {
    for (const path of ['/api/v1/status', '/']) {
      const { status, body } = await send(path, { authorization, ...headers });
      expect([status, JSON.parse(body).error.message]).toEqual([
        403,
        expect.stringContaining('--allowed-host'),
      ]);
    }
  });

  test('the page itself, a forwarded port and an allowed host may call', async () => {
    const forwarded = { host: 'localhost:9000', origin: 'http://localhost:9000' };
    for (const headers of [{ origin: server.origin }, forwarded, { origin: 'https://team.example' }])
      expect((await send('/api/v1/status', { authorization, ...headers })).status).toBe(200);
  });

  test.each(['/healthz', '/readyz', '/metrics'])('%s is served to any Host', async (path) => {
    expect((await send(path, { authorization, host: 'pod-address.example:7373' })).status).toBe(200);
  });
});

test('/readyz follows the source, and /healthz does not', async () => {
  ready = false;
  const statuses = [(await send('/readyz')).status, (await send('/healthz')).status];
  ready = true;
  expect(statuses).toEqual([503, 200]);
});

test("the browser's own paths get the page, under a strict policy", async () => {
  const { body, headers } = await send('/some/screen?q=1');
  expect(body).toContain('<title>page');
  expect(headers['content-security-policy']).toContain("default-src 'none'");
  expect(headers['content-security-policy']).not.toMatch(/unsafe|\*/);
  expect((await send('/assets/gone.js')).status).toBe(404);
});

test.each([
  ['a limit that is no number', '/sources/demo/nodes?limit=many', undefined, 400, 'query.limit'],
  ['a broken selector', '/sources/demo/nodes?labelSelector=a%20in', undefined, 400, 'label requirement'],
  ['a made-up continue token', '/sources/demo/pods?continue=abc', undefined, 400, 'continue'],
  ['a broken escape', '/sources/%E0/nodes', undefined, 400, 'could not be read'],
  ['broken JSON', '/sources/demo/taints', '{', 400, 'could not be read'],
  ['a field of the wrong type', '/sources/demo/taints', '{"plan":1}', 400, 'body.plan'],
  ['a huge body', '/sources/demo/taints', `"${'x'.repeat(5e6)}"`, 413, 'too large'],
  ['an unknown source', '/sources/nowhere/nodes', undefined, 404, 'nowhere'],
  ["a path of the cluster's API", '/sources/demo/api/v1/secrets', undefined, 404, 'no route'],
])('%s gets an error that says so', async (_, path, body, status, words) => {
  const response = await server.request(path, undefined, body && { method: 'POST', body });
  expect(response.status).toBe(status);
  expect(await response.json()).toEqual({
    error: { code: expect.any(String), message: expect.stringContaining(words), next: expect.any(String) },
  });
});

test.each(['nodes', 'pods'])('the pages of %s add up to the count in the status', async (kind) => {
  const { response } = ROUTES[`GET /sources/:source/${kind}`];
  const uids = new Set();
  let page;
  do {
    page = response.parse(
      await server.json(`/sources/demo/${kind}?limit=50&continue=${page?.continue ?? ''}`),
    );
    for (const { uid } of page.items) uids.add(uid);
  } while (page.continue);
  expect(uids.size).toBe((await server.json('/status')).counts[kind]);
});

test('pods are filtered by node and namespace', async () => {
  const [{ name, pods }] = (await server.json('/sources/demo/nodes?limit=1')).items;
  expect((await server.json(`/sources/demo/pods?node=${name}`)).total).toBe(pods);
  const { items } = await server.json('/sources/demo/pods?namespace=kube-system');
  expect(new Set(items.map(({ namespace }) => namespace))).toEqual(new Set(['kube-system']));
});
