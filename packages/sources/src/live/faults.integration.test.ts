import { sign } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { waitFor } from '@taintmap/test-cluster';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { PROTOBUF } from './decode/envelope.ts';
import { freshList, heldBy } from './testing/fresh-list.ts';
import { scriptedPlugin } from './testing/plugin.ts';
import { node, pod, reach, useRig } from './testing/rig.ts';

const rig = useRig();
const kinds = ['Node', 'Pod', 'Namespace'];
const PODS = '/api/v1/namespaces/default/pods';

const always = () => true;
const isPodList = ({ isList, resource }) => isList && resource === 'pods';
const isPodWatch = ({ isWatch, resource }) => isWatch && resource === 'pods';

let round = 0;
const objectsOf = (name) => [node(name), pod(name, 'default', { nodeName: name })];

beforeAll(() =>
  rig.cluster.create([
    node('kept'),
    ...objectsOf('round-0'),
    ...Array.from({ length: 40 }, (_, index) => pod(`filler-${index}`)),
  ]),
);

/** Adds, changes and deletes, so that no earlier state can pass for the new one. */
async function changeCluster() {
  const { api } = rig.cluster;
  const [former, next] = [`round-${round}`, `round-${++round}`];
  await api.delete(`${PODS}/${former}`);
  await api.delete(`/api/v1/nodes/${former}`);
  await api.patch('/api/v1/nodes/kept', { spec: { taints: [{ key: next, effect: 'NoSchedule' }] } });
  await rig.cluster.create(objectsOf(next));
}

async function watchThroughProxy({ user, ...options } = {}) {
  const proxy = await rig.proxy(user);
  const source = await rig.load(proxy.kubeconfig, { kinds, ...options });
  await waitFor('the watches', () => proxy.open().filter((call) => call.isWatch && call.status).length === 3);
  await rig.expectCurrent(source, kinds);
  return { proxy, source };
}

/** The source says that it is stale and since when, keeps its data, and makes edits wait. */
async function expectStale(source, code) {
  const { freshness, edit, ready } = await reach(source, 'stale', code);
  expect(freshness.since).toBeGreaterThan(Date.now() - 180_000);
  expect(freshness.since).toBeLessThanOrEqual(Date.now());
  expect({ edit, ready }).toEqual({
    edit: { allowed: false, reason: expect.stringContaining('stale') },
    ready: true,
  });
  expect(source.view().node('kept')).toBeDefined();
  return freshness;
}

async function expectRecovery(source) {
  await rig.expectCurrent(source, kinds);
  expect((await reach(source, 'live')).edit).toEqual({ allowed: true });
}

test('a restart of the API server, with changes made before the source can reconnect', async () => {
  const { proxy, source } = await watchThroughProxy();
  proxy.inject(always, (call) => call.cut());
  await rig.cluster.stopApiServer();
  await expectStale(source, 'unreachable');
  await rig.cluster.restartApiServer();
  await changeCluster();
  proxy.heal();
  await expectRecovery(source);
});

describe.each([PROTOBUF, 'application/json'])('in %s', (accept) => {
  const inEncoding = (act) => (call) => {
    call.headers.accept = accept;
    act(call);
  };

  test('410 Gone leads to a fresh list, and the data is stale until that has come', async () => {
    const { proxy, source } = await watchThroughProxy();
    const held = [];
    proxy.inject(isPodList, (call) => held.push(call), 1);
    // The real server refuses this version inside a watch that it has answered with 200.
    const tooOld = (call) => (call.query.set('resourceVersion', '1'), call.forward());
    proxy.inject(isPodWatch, inEncoding(tooOld), 1);
    proxy.cutAll();
    await waitFor('the new list', () => held.length > 0);
    await changeCluster();
    await waitFor('410 to be named', () => source.status().freshness.problem?.message.includes('410 Gone'));
    await expectStale(source, 'unavailable');
    // A list at the newest version leaves the deletion in no later watch.
    held[0].query.delete('resourceVersion');
    held[0].query.delete('resourceVersionMatch');
    held[0].forward();
    await expectRecovery(source);
  });

  describe.each([
    ['is cut', 'cut'],
    ['ends politely', 'end'],
  ])('a stream that %s in the middle of an object', (_, how) => {
    const halfway = inEncoding((call) =>
      call.forward(async (chunk) => {
        await call.write(chunk.subarray(0, chunk.length >> 1));
        call[how]();
      }),
    );

    test('in a watch loses no change', async () => {
      const { proxy, source } = await watchThroughProxy();
      proxy.inject(isPodWatch, halfway);
      proxy.cutAll();
      const seen = proxy.calls.length;
      await changeCluster();
      await waitFor('two broken watches', () => proxy.calls.slice(seen).filter(isPodWatch).length > 2);
      await expectStale(source);
      proxy.heal();
      await expectRecovery(source);
    });

    test('in a list is never taken for the whole', async () => {
      const proxy = await rig.proxy();
      proxy.inject(isPodList, halfway);
      const source = rig.open(proxy.kubeconfig, { kinds });
      expect((await reach(source, 'failed')).ready).toBe(false);
      expect(source.view().isComplete('Pod')).toBe(false);
      await changeCluster();
      proxy.heal();
      await expectRecovery(source);
    });
  });
});

test('429 is waited out for as long as Retry-After asks', async () => {
  const { proxy, source } = await watchThroughProxy();
  const refused = [];
  const forPods = ({ resource }) => resource === 'pods';
  proxy.inject(forPods, (call) => refused.push(call) && call.answer(429, { 'retry-after': '1' }));
  proxy.cutAll();
  await changeCluster();
  await waitFor('three refusals', () => refused.length >= 3);
  await expectStale(source);
  for (const index of [1, 2]) expect(refused[index].at - refused[index - 1].at).toBeGreaterThanOrEqual(990);
  proxy.heal();
  await expectRecovery(source);
});

test('a one-off command bears a passing 429 or 503', async () => {
  const proxy = await rig.proxy();
  proxy.inject(isPodList, (call) => call.answer(503), 1);
  proxy.inject(isPodList, (call) => call.answer(429, { 'retry-after': '1' }), 1);
  const source = await rig.load(proxy.kubeconfig, { kinds, watch: false });
  expect(heldBy(source)).toEqual(await freshList(rig.cluster, kinds));
});

test('protobuf that a gateway mangles gives way to JSON', async () => {
  const proxy = await rig.proxy();
  proxy.inject(always, (call) =>
    call.forward((chunk) => call.write(chunk.toString('latin1').replace('\0', ''))),
  );
  const source = await rig.load(proxy.kubeconfig, { kinds });
  await changeCluster();
  await expectRecovery(source);
  expect(proxy.calls.findLast(isPodWatch).contentType).toBe('application/json');
});

test('waits between tries grow', async () => {
  const proxy = await rig.proxy();
  proxy.inject(isPodList, (call) => call.answer(500));
  rig.open(proxy.kubeconfig, { kinds: ['Pod'], timing: { lastRetry: 60_000 } });
  const tries = () => proxy.calls.filter(isPodList);
  await waitFor('seven tries', () => tries().length >= 7);
  expect(tries()[6].at - tries()[5].at).toBeGreaterThanOrEqual((50 * 2 ** 5) / 2 - 5);
});

test('a connection that goes silent is stale from when it last spoke', async () => {
  const timing = { watch: 1000, watchGrace: 2000, request: 4000 };
  const { proxy, source } = await watchThroughProxy({ timing });
  proxy.silence();
  await changeCluster();
  const changedAt = Date.now();
  const { since, problem } = await expectStale(source, 'unreachable');
  expect(problem.message).toContain('no answer for');
  expect(since).toBeLessThanOrEqual(changedAt);
  proxy.heal();
  await expectRecovery(source);
});

test('a slow list shows the nodes and the pods so far, and is ready only at its end', async () => {
  const proxy = await rig.proxy();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  let relayed = 0;
  const dawdle = (call) =>
    call.forward(async (chunk) => {
      for (let at = 0; at < chunk.length; at += 500, relayed += 500) {
        if (relayed > 5000) await released;
        await call.write(chunk.subarray(at, at + 500));
      }
    });
  proxy.inject(isPodList, dawdle);
  const source = rig.open(proxy.kubeconfig, { kinds });
  await waitFor('a first part', () => source.view().isComplete('Node') && source.view().podCount > 0);
  expect(source.status()).toMatchObject({
    ready: false,
    freshness: { state: 'loading' },
    edit: { allowed: false },
  });
  expect(source.view().coverage('Pod')).toEqual({ state: 'loading' });
  await changeCluster();
  release();
  await expectRecovery(source);
  expect(proxy.calls.filter(isPodList)).toHaveLength(1);
});

test('a list that stalls for good is given up and asked for again', async () => {
  const proxy = await rig.proxy();
  proxy.inject(isPodList, () => {}, 1);
  await expectRecovery(rig.open(proxy.kubeconfig, { kinds, timing: { list: 2000 } }));
});

test('a cluster that was restored to an older version is listed afresh', async () => {
  const proxy = await rig.proxy();
  const fromTheFuture = async (call) => {
    const list = await rig.cluster.api.get('/api/v1/pods');
    call.answer(200, {}, JSON.stringify({ ...list, metadata: { resourceVersion: '99999999' } }));
  };
  proxy.inject(isPodList, fromTheFuture, 1);
  const source = await rig.load(proxy.kubeconfig, { kinds });
  await waitFor('the watch', () => proxy.calls.some(isPodWatch));
  await changeCluster();
  proxy.cutAll();
  await expectRecovery(source);
});

test('a kind that keeps failing is marked unknown, and the rest is live', async () => {
  const proxy = await rig.proxy();
  proxy.inject(
    ({ resource }) => resource === 'namespaces',
    (call) => call.answer(500),
  );
  const source = await rig.load(proxy.kubeconfig, { kinds });
  expect(source.view().coverage('Namespace').state).toBe('unknown');
  expect((await reach(source, 'live')).notices).toEqual([
    expect.stringMatching(/^Could not read namespaces.*500/),
  ]);
  proxy.heal();
  await expectRecovery(source);
  await waitFor('the notice to go', () => source.status().notices.length === 0);
});

test('an expired token, until its file has a new one', async () => {
  const rules = [{ apiGroups: [''], resources: ['*'], verbs: ['*'] }];
  const { token } = await rig.cluster.addUser('expiring', { rules });
  const [header, claims] = token.split('.');
  const past = { ...JSON.parse(Buffer.from(claims, 'base64url')), iat: 1, nbf: 1, exp: 2 };
  const signed = `${header}.${Buffer.from(JSON.stringify(past)).toString('base64url')}`;
  const key = readFileSync(join(rig.cluster.folder, 'service-accounts.key'));
  const signature = sign('sha256', Buffer.from(signed), { key, dsaEncoding: 'ieee-p1363' });

  const tokenFile = rig.file(token);
  const { source } = await watchThroughProxy({
    user: { tokenFile },
    timing: { credentialFile: 0, watch: 1000 },
  });
  writeFileSync(tokenFile, `${signed}.${signature.toString('base64url')}`);
  const { problem } = await expectStale(source, 'credentials');
  expect(problem.message).toContain('expired');
  expect(rig.cluster.log('kube-apiserver')).toContain('token has expired');
  await changeCluster();
  writeFileSync(tokenFile, token);
  await expectRecovery(source);
});

describe('a credential plugin that', () => {
  async function watchWithPlugin(timing) {
    const plugin = scriptedPlugin(rig, { token: rig.cluster.token, lifeMs: 500 });
    return {
      plugin,
      ...(await watchThroughProxy({ user: plugin.user, timing: { watch: 1000, ...timing } })),
    };
  }

  test('fails is quoted', async () => {
    const { plugin, source } = await watchWithPlugin();
    plugin.set({ says: 'session expired', exitCode: 3 });
    const { problem } = await expectStale(source, 'credentials');
    expect(problem.message).toContain('failed (exit code 3): session expired');
    await changeCluster();
    plugin.set({ token: rig.cluster.token });
    await expectRecovery(source);
  });

  test('hangs is ended', async () => {
    const { plugin, source } = await watchWithPlugin({ plugin: 4000 });
    plugin.set({ waits: true });
    await waitFor('the time limit', () =>
      source.status().freshness.problem?.message.includes('did not finish'),
    );
    await expectStale(source, 'credentials');
    const hung = plugin.runs().find(({ script }) => script.waits);
    await vi.waitFor(() => expect(() => process.kill(hung.pid, 0)).toThrow('ESRCH'), 60_000);
    await changeCluster();
    plugin.set({ token: rig.cluster.token });
    await expectRecovery(source);
  });

  test('prompts is shown, and the data is stale while it waits', async () => {
    const { plugin, source } = await watchWithPlugin({ watchGrace: 2000 });
    plugin.set({ says: 'Enter the code ABCD-1234', waits: true });
    await waitFor('the prompt', () => source.status().notices.some((notice) => notice.includes('ABCD-1234')));
    await expectStale(source, 'credentials');
    await changeCluster();
    plugin.set({ token: rig.cluster.token });
    await expectRecovery(source);
    expect(source.status().notices).toEqual([]);
    expect(plugin.runs().filter(({ script }) => script.waits)).toHaveLength(1);
  });
});
