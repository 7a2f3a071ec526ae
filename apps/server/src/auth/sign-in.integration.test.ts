import { pod, node } from '@taintmap/core/testing';
import { openLive } from '@taintmap/sources/live';
import { startCluster } from '@taintmap/test-cluster';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { CLIENT, startProvider } from '../testing/openid-provider.ts';
import { startTestServer, TOKEN } from '../testing/test-server.ts';

const LIST_PODS = [{ apiGroups: [''], resources: ['pods'], verbs: ['list'] }];
const READ = { apiGroups: ['*'], resources: ['*'], verbs: ['list', 'watch'] };
const REVIEW = {
  apiGroups: ['authentication.k8s.io', 'authorization.k8s.io'],
  resources: ['tokenreviews', 'subjectaccessreviews'],
  verbs: ['create'],
};

let cluster;
let account;
const logged = [];

beforeAll(async () => {
  cluster = await startCluster();
  await cluster.create([node('a'), pod('web', { namespace: 'shop' }), pod('train', { namespace: 'ml' })]);
  account = await cluster.addUser('taintmap', { rules: [READ, REVIEW] });
  await bindGroup('oidc:shoppers', 'shop');
});
afterAll(() => cluster?.stop());
afterEach(() => void vi.useRealTimers());

async function bindGroup(group, namespace) {
  await cluster.kubectl('create', 'role', group, '--verb=list', '--resource=pods', '-n', namespace);
  await cluster.kubectl(
    'create',
    'rolebinding',
    group,
    `--role=${group}`,
    `--group=${group}`,
    '-n',
    namespace,
  );
}

async function serve(signIn, { kubeconfig } = account) {
  const source = openLive({ kubeconfig, watch: true, readOnly: true });
  await source.loaded();
  const offers = [{ type: 'live', name: 'other', open: () => source }];
  const server = await startTestServer(source, { signIn, offers, log: (...line) => logged.push(line) });
  const call = (path, headers, init = {}) =>
    fetch(server.origin + path, { headers, redirect: 'manual', ...init });
  const session = async (headers, query = '') => (await call(`/auth/session${query}`, headers)).json();
  return { ...server, call, session };
}

function skipAhead(seconds) {
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, now: Date.now() + seconds * 1000 });
}

const bearer = ({ token }) => ({ authorization: `Bearer ${token}` });
const cookiesOf = (response) =>
  response.headers
    .getSetCookie()
    .map((line) => line.split(';')[0])
    .filter((pair) => !pair.endsWith('='))
    .join('; ');
const outcomeOf = async (response) => [response.status, (await response.json()).error?.code];
/** Resolves when the stream ends, however it ends. */
const endOf = (response) => response.text().catch(() => '');

describe('with a Kubernetes token', () => {
  let server;
  let team;
  beforeAll(async () => {
    server = await serve({ method: 'kubernetes' });
    team = await cluster.addUser('team-a', { namespaceRules: { shop: LIST_PODS } });
  });
  afterAll(() => server.close());

  test('a team has its namespaces, an administrator all, and anyone else a refusal', async () => {
    expect(await server.session(bearer(team))).toEqual({
      method: 'kubernetes',
      user: team.username,
      access: { namespaces: ['shop'], isLooking: false },
    });
    expect((await server.session(bearer(cluster))).access.namespaces).toBe('all');
    const stranger = await cluster.addUser('stranger');
    expect(await outcomeOf(await server.call('/api/v1/status', bearer(stranger)))).toEqual([
      403,
      'no-namespace',
    ]);
    expect((await server.call('/api/v1/status', bearer({ token: 'unknown' }))).status).toBe(401);
    expect((await server.call('/api/v1/status')).status).toBe(401);
  });

  test("the server's own token opens /metrics and nothing else, and nothing else opens /metrics", async () => {
    expect((await server.call('/metrics', bearer({ token: TOKEN }))).status).toBe(200);
    expect((await server.call('/api/v1/status', bearer({ token: TOKEN }))).status).toBe(401);
    expect((await server.call('/metrics', bearer(cluster))).status).toBe(401);
  });

  test('even an administrator cannot write, upload or open another context', async () => {
    const { initial, sources, uploads } = await (
      await server.call('/api/v1/sources', bearer(cluster))
    ).json();
    expect([sources.length, uploads]).toEqual([1, false]);
    const post = (path, body) => server.call(`/api/v1${path}`, bearer(cluster), { method: 'POST', body });
    expect(await outcomeOf(await post('/uploads?name=a.yaml', 'kind: Pod'))).toEqual([403, 'read-only']);
    const status = await (await server.call('/api/v1/status', bearer(cluster))).json();
    expect(status.edit).toEqual({ allowed: false, reason: 'With sign-in, taintmap is read-only.' });
    const plan = { version: 1, cluster: status.cluster, edits: [] };
    expect((await post(`/sources/${initial}/plan/apply`, JSON.stringify({ plan }))).status).toBe(403);
  });

  test('a new right counts as soon as its namespace is named', async () => {
    const late = await cluster.addUser('late');
    const { initial } = await (await server.call('/api/v1/sources', bearer(cluster))).json();
    const ask = (body) =>
      server.call(`/api/v1/sources/${initial}/pending`, bearer(late), {
        method: 'POST',
        body: JSON.stringify(body),
      });
    expect((await ask({})).status).toBe(403);
    await cluster.grant(late.username, { namespaceRules: { ml: LIST_PODS } });
    expect(await (await ask({ namespace: 'shop' })).text()).toBe(
      await (await ask({ namespace: 'absent' })).text(),
    );
    expect((await ask({ namespace: 'ml' })).status).toBe(200);
  });

  test('a lost right ends an open stream within a minute', async () => {
    await cluster.api.post('/api/v1/namespaces', { metadata: { name: 'lent' } });
    const guest = await cluster.addUser('guest', { namespaceRules: { lent: LIST_PODS } });
    const stream = await server.call('/api/v1/changes', bearer(guest));
    expect(stream.status).toBe(200);
    await cluster.kubectl('delete', 'rolebindings', '--all', '-n', 'lent');
    skipAhead(50);
    await endOf(stream);
    expect(await outcomeOf(await server.call('/api/v1/status', bearer(guest)))).toEqual([
      403,
      'no-namespace',
    ]);
  });

  test('so does a revoked token', async () => {
    const gone = await cluster.addUser('gone', { rules: LIST_PODS });
    const stream = await server.call('/api/v1/changes', bearer(gone));
    expect(stream.status).toBe(200);
    await cluster.kubectl('delete', 'serviceaccount', 'gone', '-n', 'kube-system');
    // The API server remembers a good token for ten seconds.
    await expect
      .poll(() => cluster.kubectl('--token', gone.token, 'auth', 'whoami').catch(() => 'refused'), {
        timeout: 30_000,
        interval: 2000,
      })
      .toBe('refused');
    skipAhead(31);
    await endOf(stream);
    expect((await server.call('/api/v1/status', bearer(gone))).status).toBe(401);
  });

  test("the page's cookie and key work on another replica, but only together", async () => {
    const signIn = (origin) => server.call('/auth/session', { ...bearer(team), origin }, { method: 'POST' });
    const answer = await signIn(server.origin);
    const [cookie, authorization] = [cookiesOf(answer), `Cookie-Key ${(await answer.json()).key}`];
    expect(answer.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Strict$/);
    const other = await serve({ method: 'kubernetes' });
    onTestFinished(other.close);
    const moved = cookie.replace(String(server.port), String(other.port));
    expect((await other.session({ cookie: moved, authorization })).user).toBe(team.username);
    expect((await server.session({ cookie })).user).toBeUndefined();
    expect((await server.session({ authorization })).user).toBeUndefined();
    expect(
      (await server.session({ cookie, authorization: `Cookie-Key ${'A'.repeat(43)}` })).user,
    ).toBeUndefined();
  });

  test('behind TLS the cookie is Secure, and by plain HTTP there is none', async () => {
    const source = openLive({ kubeconfig: account.kubeconfig, readOnly: true });
    const signIn = { method: 'kubernetes' };
    const named = await startTestServer(source, { signIn, allowedHosts: ['taintmap.test'] });
    onTestFinished(named.close);
    const from = (origin) =>
      fetch(`${named.origin}/auth/session`, { method: 'POST', headers: { ...bearer(team), origin } });
    expect((await from('https://taintmap.test')).headers.get('set-cookie')).toContain('; Secure');
    expect(await outcomeOf(await from('http://taintmap.test'))).toEqual([403, 'plain-http']);
  });

  test("one client's failures hold up neither the signed-in nor another client of the same proxy", async () => {
    const from = (client, who) =>
      server.call('/api/v1/status', { ...bearer(who), 'x-forwarded-for': client });
    const guesses = Array.from({ length: 30 }, (_, index) => from('client-1', { token: `wrong-${index}` }));
    const statuses = (await Promise.all(guesses)).map(({ status }) => status);
    expect(statuses.filter((status) => status === 401)).toHaveLength(20);
    expect(statuses.filter((status) => status === 429)).toHaveLength(10);
    skipAhead(31);
    expect((await from('client-1', team)).status).toBe(200);
    const newcomer = await cluster.addUser('newcomer', { rules: LIST_PODS });
    expect((await from('client-1', newcomer)).status).toBe(429);
    expect((await from('client-2', newcomer)).status).toBe(200);
  });

  test('where reviews are forbidden nothing is shown, and the log says why without any token', async () => {
    const tokensOnly = { ...REVIEW, resources: ['tokenreviews'] };
    const broken = await serve(
      { method: 'kubernetes' },
      await cluster.addUser('weak', { rules: [READ, tokensOnly] }),
    );
    onTestFinished(broken.close);
    expect(await outcomeOf(await broken.call('/api/v1/status', bearer(cluster)))).toEqual([
      503,
      'review-failed',
    ]);
    expect(JSON.stringify(logged)).toContain('may not create subjectaccessreviews');
    for (const { token } of [cluster, team]) expect(JSON.stringify(logged)).not.toContain(token);
  });
});

describe('with OIDC', () => {
  const publicUrl = 'https://taintmap.test';
  const manyGroups = (count) => [...Array.from({ length: count }, () => crypto.randomUUID()), 'shoppers'];
  const accounts = {
    'team-a': { groups: ['shoppers'] },
    'in-many': { groups: manyGroups(200) },
    'in-too-many': { groups: manyGroups(400) },
  };
  let provider;
  let replicas;

  beforeAll(async () => {
    provider = await startProvider({ publicUrl, accounts });
    const signIn = {
      method: 'oidc',
      publicUrl,
      issuerUrl: provider.issuer,
      clientId: CLIENT.id,
      clientSecret: CLIENT.secret,
      usernameClaim: 'sub',
      groupsClaim: 'groups',
      groupsPrefix: 'oidc:',
      scopes: ['profile'],
      cookieSecret: 's'.repeat(32),
    };
    replicas = await Promise.all([
      serve(signIn),
      serve(signIn),
      serve({ ...signIn, cookieSecret: 'x'.repeat(32) }),
    ]);
  });
  afterAll(async () => {
    provider.close();
    await Promise.all(replicas.map((replica) => replica.close()));
  });

  /** Plays the browser up to the moment that the provider sends it back. */
  async function visitProvider(name, start = '/auth/sign-in') {
    const begun = await replicas[0].call(start);
    let url = begun.headers.get('location');
    const jar = new Map();
    while (!url.startsWith(publicUrl)) {
      const form = url.includes('/interaction/') && { method: 'POST', body: `account=${name}` };
      const step = await fetch(url, {
        redirect: 'manual',
        headers: { cookie: [...jar.values()].join('; ') },
        ...form,
      });
      if (step.status >= 400) throw new Error(await step.text());
      for (const pair of cookiesOf(step).split('; ')) jar.set(pair.split('=')[0], pair);
      url = new URL(step.headers.get('location'), url).href;
    }
    return { callback: url.slice(publicUrl.length), cookie: cookiesOf(begun) };
  }

  async function comeBack({ callback, cookie }, replica = replicas[1]) {
    const answer = await replica.call(callback, { cookie });
    return {
      to: answer.headers.get('location'),
      cookie: cookiesOf(answer),
      lines: answer.headers.getSetCookie(),
    };
  }

  const signIn = async (name) => comeBack(await visitProvider(name));
  const refusal = (why) => ({ to: `${publicUrl}/?sign-in=${why}`, cookie: '' });

  test('a sign-in that one replica begins, another ends, and each answers', async () => {
    const { to, cookie, lines } = await signIn('team-a');
    expect(to).toBe(`${publicUrl}/`);
    expect(lines.at(-1)).toMatch(/^__Host-taintmap=.*; Path=\/; HttpOnly; Secure; SameSite=Strict$/);
    for (const replica of replicas.slice(0, 2)) {
      expect(await replica.session({ cookie })).toMatchObject({
        user: `${provider.issuer}#team-a`,
        access: { namespaces: ['shop'] },
      });
    }
  });

  test('a replayed callback is refused by each replica, and so is one in another browser', async () => {
    const visit = await visitProvider('team-a');
    const other = await visitProvider('team-a');
    expect(await comeBack({ ...visit, cookie: '' })).toMatchObject(refusal('not-begun'));
    expect(await comeBack({ ...visit, cookie: other.cookie })).toMatchObject(refusal('not-begun'));
    expect((await comeBack(visit)).cookie).not.toBe('');
    expect(await comeBack(visit)).toMatchObject(refusal('provider'));
    expect(await comeBack(visit, replicas[0])).toMatchObject(refusal('provider'));
    expect(JSON.stringify(logged)).not.toContain(new URL(visit.callback, publicUrl).searchParams.get('code'));
  });

  test("a code does not work with another sign-in's state", async () => {
    const [stolen, own] = [await visitProvider('team-a'), await visitProvider('team-a')];
    const state = /state=[\w-]+/;
    const callback = stolen.callback.replace(state, state.exec(own.callback)[0]);
    expect(await comeBack({ callback, cookie: own.cookie })).toMatchObject(refusal('provider'));
  });

  test('no parameter sends the browser to another site', async () => {
    const elsewhere = ['return', 'next', 'redirect_uri'].map((name) => `${name}=//elsewhere.test`).join('&');
    const visit = await visitProvider('team-a', `/auth/sign-in?${elsewhere}`);
    expect((await comeBack({ ...visit, callback: `${visit.callback}&${elsewhere}` })).to).toBe(
      `${publicUrl}/`,
    );
  });

  test('a cookie that was altered, sealed with another secret or made for another purpose is refused', async () => {
    const { cookie } = await signIn('team-a');
    const altered = cookie.replace(
      /\.(.)([^.]+\.[^.]+)$/,
      (_, first, rest) => `.${first === 'A' ? 'B' : 'A'}${rest}`,
    );
    const flow = (await visitProvider('team-a')).cookie.replace(/^[^=]+/, '__Host-taintmap');
    expect((await replicas[0].call('/api/v1/status', { cookie })).status).toBe(200);
    expect((await replicas[2].call('/api/v1/status', { cookie })).status).toBe(401);
    for (const forged of [altered, flow])
      expect((await replicas[0].call('/api/v1/status', { cookie: forged })).status).toBe(401);
  });

  test('a sign-in expires with its ID token, even on an open stream', async () => {
    provider.state.idTokenSeconds = 20;
    const { cookie } = await signIn('team-a');
    provider.state.idTokenSeconds = 3600;
    const stream = await replicas[0].call('/api/v1/changes', { cookie });
    expect(stream.status).toBe(200);
    skipAhead(21);
    await endOf(stream);
    expect(await outcomeOf(await replicas[1].call('/api/v1/status', { cookie }))).toEqual([401, 'expired']);
  });

  test("another site's page can neither use the cookie nor sign out, and its owner can", async () => {
    const { cookie } = await signIn('team-a');
    const call = (path, method, headers) => replicas[0].call(path, { cookie, ...headers }, { method });
    for (const foreign of [{ origin: 'https://elsewhere.test' }, { 'sec-fetch-site': 'same-site' }]) {
      expect((await call('/api/v1/sources/any/pending', 'POST', foreign)).status).toBe(403);
      expect((await call('/auth/session', 'DELETE', foreign)).status).toBe(403);
    }
    expect((await call('/auth/session', 'DELETE')).headers.get('set-cookie')).toMatch(/^__Host-taintmap=;/);
    expect((await call('/api/v1/status', 'GET')).status).toBe(401);
  });

  test('200 groups fit in cookies that a browser takes, and too many are refused rather than cut', async () => {
    const { cookie, lines } = await signIn('in-many');
    expect(Math.max(...lines.map((line) => line.length))).toBeLessThan(4096);
    expect((await replicas[0].session({ cookie })).access.namespaces).toEqual(['shop']);
    expect(await signIn('in-too-many')).toMatchObject(refusal('too-many-groups'));
  });

  test("the provider's refusal is passed on", async () => {
    expect(await signIn('unknown')).toMatchObject(refusal('denied'));
  });
});
