import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { node, pod, taint, workload } from '@taintmap/core/testing';
import { startCluster, waitFor } from '@taintmap/test-cluster';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { runCli, serveCli } from '../../testing/built-cli.ts';

const MAINT = taint('maint=true:NoExecute');
const POOL = 'eks.amazonaws.com/nodegroup';
let cluster;

beforeAll(async () => {
  const controllers = ['taint-eviction', 'node-lifecycle', 'replicaset'].map((name) => `${name}-controller`);
  cluster = await startCluster({ scheduler: true, controllerManager: { controllers } });
});
afterAll(() => cluster?.stop());

const stateOf = (name) => ({ env: { XDG_STATE_HOME: join(cluster.folder, name) } });
const podsOf = async (app) => (await cluster.api.get(`/api/v1/pods?labelSelector=app=${app}`)).items;
const namesOf = (pods) => pods.map((each) => each.name ?? each.metadata.name).toSorted();

/** Three nodes of an EKS node group with a taint of its own, and twelve pods that can run nowhere else. */
async function pool(name) {
  const nodes = [1, 2, 3].map((index) =>
    node(`${name}-${index}`, { labels: { [POOL]: name }, taints: [`team=${name}:NoSchedule`] }),
  );
  const spec = {
    replicas: 12,
    nodeSelector: { [POOL]: name },
    tolerations: [{ key: 'team', value: name }],
  };
  await cluster.create([...nodes, workload('ReplicaSet', name, spec)]);
  await waitFor(
    'its pods',
    async () => (await podsOf(name)).filter(({ spec: { nodeName } }) => nodeName).length === 12,
  );
  return { nodes: namesOf(nodes), pods: namesOf(await podsOf(name)) };
}

async function incident(name) {
  await cluster.kubectl('taint', 'nodes', '-l', `${POOL}=${name}`, 'maint=true:NoExecute');
  await waitFor(
    'the deletions',
    async () => (await podsOf(name)).filter(({ metadata }) => metadata.deletionTimestamp).length === 12,
  );
}

async function cli(state, ...args) {
  const source = args.includes('-f') ? [] : ['--kubeconfig', cluster.kubeconfig];
  const { code, stdout, stderr } = await runCli([...source, ...args], state);
  expect(code, stderr).toBe(0);
  return args.includes('json') ? JSON.parse(stdout) : stdout;
}

async function serve(state) {
  const server = await serveCli(['--kubeconfig', cluster.kubeconfig], state);
  onTestFinished(() => server.stop());
  await server.ready();
  const base = `/sources/${(await server.json('/status')).id}`;
  const ask = (path, body?) => server.json(base + path, body);
  await ask('/timeline');
  return { ...server, ask, entries: async (query) => (await ask(`/timeline?${query}`)).entries.items };
}

function expectIncident({ changes }, source, { nodes, pods }) {
  expect(changes).toMatchObject([{ source, manager: 'kubectl-taint', nodes, added: [MAINT], removed: [] }]);
  expect(namesOf(changes[0].evictions)).toEqual(pods);
}

test('with nothing recorded, the command pieces an incident together, from the cluster and from a dump', async () => {
  const made = await pool('bare');
  await incident('bare');
  const found = await cli({}, 'timeline', '--node', 'bare-1', '--key', 'maint', '-o', 'json');
  expectIncident(found, 'inferred', made);
  expect(found.eventsSince).toMatch(/^20/);
  const explained = await cli({}, 'explain');
  expect(explained).toMatch(/The taints of bare-\d were last written .* ago by kubectl-taint\./);

  // Once the pods are gone, only events tell of them.
  await cluster.kubectl('delete', 'pods', ...made.pods, '--force', '--grace-period=0');
  expectIncident(
    await cli({}, 'timeline', '--since', '10m', '--key', 'maint', '-o', 'json'),
    'inferred',
    made,
  );
  const dump = join(cluster.folder, 'dump.json');
  writeFileSync(
    dump,
    await cluster.kubectl(
      'get',
      'nodes,pods,replicasets,events',
      '-A',
      '-o',
      'json',
      '--show-managed-fields',
    ),
  );
  expectIncident(await cli({}, 'timeline', '-f', dump, '--key', 'maint', '-o', 'json'), 'inferred', made);
  expect(await cli({}, 'timeline', '-f', dump)).toMatch(
    /by kubectl-taint, inferred\nAdded maint=true:NoExecute on 3 nodes.*12 pods deleted\s+ReplicaSet default\/bare +12 pods +0 of 12 ready now, 12 Pending/s,
  );
});

test('two servers record an incident once, it outlives kill -9, and what was done meanwhile is in a gap', async () => {
  const state = stateOf('watched');
  const made = await pool('old');
  const servers = [await serve(state), await serve(state)];
  await incident('old');
  const told = [
    {
      source: 'watched',
      manager: 'kubectl-taint',
      added: [MAINT],
      nodes: { names: made.nodes },
      evicted: 12,
    },
  ];
  for (const { entries } of servers)
    await expect.poll(() => entries('node=old&key=maint'), { timeout: 30_000 }).toMatchObject(told);

  const [first] = servers;
  const { detail } = await first.ask('/taints/detail', { id: 'team=old:NoSchedule' });
  expect(detail.removal.items).toMatchObject([{ owner: 'EKS node group old', nextNode: 'returns' }]);
  const { findings } = await first.ask('/findings', { rule: 'recent-evictions', text: 'old-1' });
  expect(findings).toMatchObject([
    { message: expect.stringMatching(/by kubectl-taint, and deleted 12 pods of 1 workload/) },
  ]);
  const metrics = await fetch(`${first.origin}/metrics`, {
    headers: { authorization: `Bearer ${first.token}` },
  });
  expect(await metrics.text()).toContain('taintmap_taint_evictions_total{key="maint"} 12');

  await Promise.all(servers.map((server) => server.stop('SIGKILL')));
  expectIncident(
    await cli(state, 'timeline', '--node', 'old-1', '--key', 'maint', '-o', 'json'),
    'watched',
    made,
  );
  const { taints } = await cli(state, 'taints', '-l', `${POOL}=old`, '-o', 'json');
  expect(taints).toMatchObject([
    { ...MAINT, nodes: made.nodes, owners: [], manager: 'kubectl-taint', mayBeOlder: false, toleratedBy: 0 },
    { key: 'team', owners: ['EKS node group old'], toleratedBy: 1 },
  ]);
  expect(await cli(state, 'explain', 'replicaset/old')).toMatch(
    /The taint maint=true:NoExecute was added .* ago by kubectl-taint\..*ReplicaSet old lost 12 pods/s,
  );
  const folder = join(state.env.XDG_STATE_HOME, 'taintmap/timeline');
  for (const name of readdirSync(folder, { recursive: true }))
    expect(statSync(join(folder, name)).mode & 0o077).toBe(0);

  await cluster.kubectl('cordon', 'old-2');
  await cluster.kubectl('taint', 'nodes', 'old-3', 'maint-');
  const again = await serve(state);
  const { entries, gaps } = await again.ask('/timeline?node=old');
  expect(gaps).toHaveLength(1);
  const inGap = entries.items.filter(({ within }) => within);
  expect(
    inGap.toSorted((a, b) => a.nodes.names[0].localeCompare(b.nodes.names[0])).toReversed(),
  ).toMatchObject([
    { source: 'inferred', removed: [MAINT], nodes: { names: ['old-3'] }, manager: 'kubectl-taint' },
    { source: 'inferred', cordoned: true, manager: 'kubectl', nodes: { names: ['old-2'] } },
  ]);
  expect(entries.items.filter(({ evicted }) => evicted > 0)).toMatchObject(told);
});

test("our own edit has its user and reason, and its undo does not take the taint for the pool's", async () => {
  const state = stateOf('own');
  const { nodes } = await pool('own');
  await cli(state, 'taint', 'nodes', '-l', `${POOL}=own`, 'hold=1:NoSchedule', '--yes', '--reason', 'CHG-7');
  const { changes } = await cli(state, 'timeline', '--key', 'hold', '-o', 'json');
  expect(changes).toMatchObject([
    { source: 'history', manager: 'taintmap', user: expect.any(String), reason: 'CHG-7', nodes },
  ]);
  const preview = await cli(state, 'undo', '--dry-run');
  expect(preview).toContain('hold');
  expect(preview).not.toMatch(/every new node|aws /);
});

test('a pod that is preempted for an evicted one belongs to the change', async () => {
  const sized = { requests: { cpu: '3' }, nodeSelector: { site: 'tight' } };
  await cluster.create([
    ...['tight-1', 'tight-2'].map((name) => node(name, { labels: { site: 'tight' } })),
    { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name: 'high' }, value: 100 },
    pod('filler', { node: 'tight-2', ...sized }),
  ]);
  await cluster.create([
    workload('ReplicaSet', 'vital', { replicas: 1, priorityClassName: 'high', ...sized }),
  ]);
  await waitFor('its pod', async () => (await podsOf('vital'))[0]?.spec.nodeName === 'tight-1');
  // As in the chart, the folder cannot be written.
  writeFileSync(join(cluster.folder, 'a-file'), '');
  const server = await serve(stateOf('a-file'));
  await cluster.kubectl('taint', 'nodes', 'tight-1', 'tight:NoExecute');
  await expect
    .poll(() => server.entries('node=tight'), { timeout: 30_000 })
    .toMatchObject([{ evicted: 1, preempted: 1 }]);
  const { entries, storage } = await server.ask('/timeline?node=tight');
  const { workloads } = await server.ask(`/timeline/entry?id=${entries.items[0].id}`);
  expect(workloads[1]).toMatchObject({
    fate: { state: 'not-replaced' },
    pods: [{ name: 'filler', node: 'tight-2', by: { name: 'vital' } }],
  });
  expect(storage).toBe('memory');
  expect(server.output.stderr).toContain('The timeline is kept in memory only');
});
