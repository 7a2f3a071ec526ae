import { ALL_KINDS, KINDS } from '@taintmap/core';
import { waitFor } from '@taintmap/test-cluster';
import { beforeAll, expect, test } from 'vitest';
import { demoObjects } from '../demo/index.ts';
import { PROTOBUF } from './decode/envelope.ts';
import { freshList, heldBy } from './testing/fresh-list.ts';
import { node, pod, reach, useRig } from './testing/rig.ts';

const rig = useRig();
const PODS = '/api/v1/namespaces/default/pods';

beforeAll(() => rig.cluster.create(demoObjects(Date.now())));

test.each([PROTOBUF, 'application/json'])('a whole cluster is listed and watched in %s', async (accept) => {
  const proxy = await rig.proxy();
  if (accept !== PROTOBUF) {
    proxy.inject(
      () => true,
      (call) => Object.assign(call, { headers: { ...call.headers, accept } }).forward(),
    );
  }
  const source = await rig.load(proxy.kubeconfig);
  expect(source.view().podCount).toBeGreaterThan(900);
  expect(heldBy(source)).toEqual(await freshList(rig.cluster));
  expect(source.status()).toMatchObject({ ready: true, edit: { allowed: true }, notices: [] });
  expect(source.view().settings.version).toEqual({ number: '1.34.3', from: 'server' });

  const name = accept === PROTOBUF ? 'binary' : 'text';
  await rig.cluster.create([node(name), pod(name), pod(`${name}-done`), pod(`${name}-gone`)]);
  await rig.cluster.kubectl('taint', 'nodes', name, 'a=b:NoExecute');
  await rig.cluster.api.patch(`${PODS}/${name}-done/status`, { status: { phase: 'Succeeded' } });
  await rig.cluster.api.delete(`${PODS}/${name}-gone`);
  await rig.expectCurrent(source);

  const forPods = proxy.calls.filter(({ resource }) => resource === 'pods');
  expect(forPods.filter(({ isList }) => isList)).toHaveLength(1);
  for (const { contentType } of forPods) expect(contentType).toContain(accept);
});

test('there is one watch for each kind that the cluster serves, and none for events', async () => {
  const proxy = await rig.proxy();
  const source = await rig.load(proxy.kubeconfig, { timing: { watch: 600_000 } });
  const lists = proxy.calls.filter(({ isList, status }) => isList && status === 200);
  const watched = () => proxy.calls.filter(({ isWatch }) => isWatch).map(({ resource }) => resource);
  await waitFor('the watches', () => watched().length >= lists.length);

  const builtIn = ALL_KINDS.filter((kind) => !KINDS[kind].custom && kind !== 'Event');
  expect(watched()).toEqual(
    expect.arrayContaining([...builtIn.map((kind) => KINDS[kind].resource), 'machines']),
  );
  expect(watched().toSorted()).toEqual([...new Set(lists.map(({ resource }) => resource))].toSorted());
  expect(proxy.calls.map(({ resource }) => resource)).not.toContain('events');
  expect(source.view().coverage('MachinePool')).toEqual({ state: 'complete' });

  await source.close();
  await waitFor('every connection to close', () => proxy.open().length === 0);
});

test('only the wanted kinds are read, and a one-off command watches nothing', async () => {
  const proxy = await rig.proxy();
  const source = await rig.load(proxy.kubeconfig, {
    kinds: ['Node', 'DaemonSet'],
    watch: false,
    readOnly: true,
  });
  expect(proxy.calls.map(({ resource }) => resource).toSorted()).toEqual(['daemonsets', 'nodes', 'version']);
  expect(source.view().coverage('Pod').state).toBe('unknown');
});

test('other kinds are listed a few at a time, and nodes and pods do not wait for them', async () => {
  const proxy = await rig.proxy();
  const held = [];
  proxy.inject(
    ({ isList, resource }) => isList && resource !== 'nodes' && resource !== 'pods',
    (call) => held.push(call),
  );
  const source = rig.open(proxy.kubeconfig);
  await reach(source, 'live');
  expect(held).toHaveLength(4);
  expect(source.view().coverage('Deployment')).toEqual({ state: 'loading' });
  proxy.heal();
  for (const call of held) call.forward();
  await rig.expectCurrent(source);
});

test('a list that comes in pages is followed to its end', async () => {
  const proxy = await rig.proxy();
  proxy.inject(
    ({ isList }) => isList,
    (call) => {
      call.query.delete('resourceVersion');
      call.query.set('limit', '300');
      call.forward();
    },
  );
  const source = await rig.load(proxy.kubeconfig, { kinds: ['Pod'], watch: false });
  expect(proxy.calls.filter(({ query }) => query.has('continue')).length).toBeGreaterThan(2);
  expect(heldBy(source)).toEqual(await freshList(rig.cluster, ['Pod']));
});

test('a compressed list is read', async () => {
  const proxy = await rig.proxy();
  let start;
  proxy.inject(
    ({ isList }) => isList,
    (call) => {
      call.headers['accept-encoding'] = 'gzip';
      call.forward((chunk) => call.write(((start ??= chunk), chunk)));
    },
  );
  const source = await rig.load(proxy.kubeconfig, { kinds: ['Pod'], watch: false });
  expect(start[0]).toBe(0x1f);
  expect(heldBy(source)).toEqual(await freshList(rig.cluster, ['Pod']));
});

test('a bookmark moves the version on while no event comes', async () => {
  const proxy = await rig.proxy();
  proxy.inject(
    ({ isWatch }) => isWatch,
    (call) => (call.query.set('labelSelector', 'on-no-node'), call.forward()),
  );
  const source = await rig.load(proxy.kubeconfig, { kinds: ['Node'], timing: { watch: 5000 } });
  const { revision } = source.view();
  const { metadata } = await rig.cluster.api.post('/api/v1/nodes', node('unseen'));
  await waitFor('a watch from a later version', async () => {
    // The server sends a bookmark only for a change that was made while the watch was open.
    await rig.cluster.api.patch('/api/v1/nodes/unseen', { metadata: { labels: { at: `${Date.now()}` } } });
    return proxy.calls.some(
      ({ query }) => Number(query.get('resourceVersion')) >= Number(metadata.resourceVersion),
    );
  });
  expect(proxy.calls.filter(({ isList }) => isList)).toHaveLength(1);
  expect(source.view().revision).toBe(revision);
});

test('a change to nothing that is kept causes no new revision', async () => {
  const { api } = rig.cluster;
  const ready = (lastHeartbeatTime) => ({
    conditions: [{ type: 'Ready', status: 'True', lastHeartbeatTime }],
  });
  const running = (restartCount, lastTransitionTime) => ({
    phase: 'Running',
    conditions: [{ type: 'Ready', status: 'True', lastTransitionTime }],
    containerStatuses: [{ name: 'app', image: 'app', imageID: '', ready: true, restartCount }],
  });
  await rig.cluster.create([
    {
      ...node('quiet', { taints: [{ key: 'a', effect: 'NoSchedule' }] }),
      status: ready('2026-01-01T00:00:00Z'),
    },
    { ...pod('quiet', 'default', { nodeName: 'quiet' }), status: running(0, '2026-01-01T00:00:00Z') },
  ]);
  const kinds = ['Node', 'Pod'];
  const source = await rig.load(rig.cluster.kubeconfig, { kinds });
  await rig.expectCurrent(source, kinds);
  const { revision } = source.view();

  await api.patch('/api/v1/nodes/quiet/status', { status: ready('2026-01-01T00:00:10Z') });
  await api.patch(`${PODS}/quiet/status`, { status: running(1, '2026-01-01T00:00:10Z') });
  await api.patch(`${PODS}/quiet`, { metadata: { annotations: { note: 'unread' } } });
  // Each watch is in order, so these two arrive after the changes above.
  await rig.cluster.create([node('marker'), pod('marker')]);
  await rig.expectCurrent(source, kinds);
  expect(source.view().revision).toBe(revision + 2);
});

test('events are fetched only for the objects in question and for preemptions near them, and once for questions close together', async () => {
  const eventOf = (name) => ({
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { name: `${name}.1`, namespace: 'default' },
    involvedObject: { kind: 'Pod', namespace: 'default', name },
    message: `about ${name}`,
  });
  await rig.cluster.create([
    eventOf('asked'),
    eventOf('other'),
    { ...eventOf('victim'), reason: 'Preempted' },
  ]);
  const proxy = await rig.proxy();
  const timing = { eventCache: 600_000, events: 120_000 };
  const source = await rig.load(proxy.kubeconfig, { kinds: ['Node'], timing });
  const asked = { kind: 'Pod', namespace: 'default', name: 'asked' };
  expect(await source.events([asked, asked])).toMatchObject([
    { message: 'about asked' },
    { message: 'about victim' },
  ]);
  expect(await source.events([asked])).toHaveLength(2);
  expect(proxy.calls.filter(({ resource }) => resource === 'events')).toHaveLength(2);

  const many = Array.from({ length: 60 }, (_, index) => ({ ...asked, name: `quiet-${index}` }));
  const events = await source.events([...many, { ...asked, name: 'other' }]);
  expect(events.map(({ message }) => message)).toEqual(['about other', 'about victim']);
  expect(proxy.calls.filter(({ resource }) => resource === 'events')).toHaveLength(3);
});

test('a custom kind that is installed later is picked up, in whichever version is served', async () => {
  const source = await rig.load(rig.cluster.kubeconfig, { kinds: ['MachinePool'], timing: { recheck: 200 } });
  const metadata = { name: 'late', namespace: 'default' };
  await rig.cluster.create([{ apiVersion: 'cluster.x-k8s.io/v1beta1', kind: 'MachinePool', metadata }]);
  await waitFor('the pool', () => source.view().get('MachinePool', 'late', 'default'));
  await rig.expectCurrent(source, ['MachinePool']);
});
