import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deployedSubjects, Explainer, resolveName, subjectsOf } from '@taintmap/core/explain';
import { node, nodePool, pod, workload } from '@taintmap/core/testing';
import { afterAll, describe, expect, it } from 'vitest';
import { layFilesOver, openFiles, writeSnapshot } from './index.ts';

const folder = mkdtempSync(join(tmpdir(), 'taintmap-deploy-'));
afterAll(() => rmSync(folder, { recursive: true }));

const TEAM = { key: 'team', operator: 'Exists' };
const ON_TEAM = { nodeSelector: { pool: 'team' } };
const CLUSTER = [
  node('open'),
  node('team', { taints: ['team:NoSchedule'], labels: { pool: 'team' } }),
  pod('dns', { namespace: 'kube-system', node: 'open' }),
];
const web = (spec) => workload('Deployment', 'web', spec);
const namespace = (annotations) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name: 'default', annotations },
});
const custom = (kind, spec) => ({ apiVersion: 'example.com/v1', kind, metadata: { name: 'x' }, spec });

function saved(name, objects) {
  writeFileSync(join(folder, name), JSON.stringify(objects));
  return [join(folder, name)];
}

async function laidOver(manifests, { base = [], dryRun } = {}) {
  const cluster = await openFiles(saved('base.json', [...CLUSTER, ...base]), { isBase: true });
  const source = await layFilesOver({ ...cluster, dryRun }, saved('files.json', manifests), { dryRun: true });
  await source.loaded();
  return source;
}

function explained(view) {
  return deployedSubjects(view).map((subject) => new Explainer(view).explain(subject));
}

const outcomes = async (...args) =>
  explained((await laidOver(...args)).view()).map(({ rollout }) => rollout.outcome);

describe('an answer that rests on something unknown', () => {
  const defaults = namespace({ 'scheduler.alpha.kubernetes.io/defaultTolerations': JSON.stringify([TEAM]) });

  it.each([
    ['a claim', { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] }, [], 'unknown'],
    ['a class', { priorityClassName: 'urgent' }, [], 'unknown'],
    ['a class that could not open a node', { priorityClassName: 'urgent', ...ON_TEAM }, [], 'stalls'],
    ["a namespace's tolerations", ON_TEAM, [defaults], 'unknown'],
    ["a namespace's tolerations that it does not need", {}, [defaults], 'completes'],
  ])('%s', async (_, spec, base, outcome) => {
    expect(await outcomes([web(spec)], { base })).toEqual([outcome]);
  });
});

it('plays a manifest over its stored namesake in the same files', async () => {
  const requests = { cpu: '3' };
  const stored = { ...web({ requests }), metadata: { name: 'web', uid: 'web' } };
  const running = pod('web-a', { owner: 'Deployment/web', node: 'open', requests });
  const source = await openFiles([
    ...saved('a.json', [...CLUSTER, stored, running]),
    ...saved('b.json', [web({ requests })]),
  ]);
  expect(explained(source.view())).toMatchObject([
    {
      check: 'fail',
      rollout: {
        replicas: 1,
        ready: 0,
        detail: expect.stringContaining('maxUnavailable 25% rounds down to 0'),
      },
    },
  ]);
});

describe('a refused dry run', () => {
  const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'web' } };
  const noAccount = 'error looking up service account default/web: serviceaccount "web" not found';
  const quota = { kind: 'ResourceQuota', metadata: { name: 'team' }, spec: { hard: { pods: '9' } } };

  it.each([
    [noAccount, [], [], 'refused'],
    [noAccount, [account], [], 'completes'],
    ['exceeded quota: team', [], [quota], 'completes'],
    ['exceeded quota: unseen', [], [], 'unknown'],
  ])('that says %s, with %j and %j, gives %s', async (message, more, base, outcome) => {
    const dryRun = () => Promise.resolve({ type: 'refused', status: 403, message });
    expect(await outcomes([web(), ...more], { base, dryRun })).toEqual([outcome]);
  });
});

describe('a custom resource', () => {
  const groups = custom('Trainer', {
    head: { template: web().spec.template },
    worker: { replicas: 2, template: web(ON_TEAM).spec.template },
  });

  it('is judged part by part, and patched where the part is', async () => {
    const view = (await laidOver([groups])).view();
    const [head, worker] = explained(view);
    expect([head.check, worker.check]).toEqual(['pass', 'fail']);
    expect(worker.fixes[0].patches).toMatchObject([
      { name: 'x', jsonPatch: [{ path: '/spec/worker/template/spec/tolerations' }] },
    ]);
    expect(subjectsOf(view, resolveName(view, 'trainer/x'))).toHaveLength(2);
  });

  it('borrows the template of its workloadRef, and is unknown without one', async () => {
    const rollout = custom('Rollout', { replicas: 2, workloadRef: { kind: 'Deployment', name: 'web' } });
    expect(await outcomes([rollout], { base: [web(ON_TEAM)] })).toEqual(['stalls']);
    expect(await outcomes([rollout, custom('Queue', { image: 'queue:1' })])).toEqual(['unknown', 'unknown']);
  });

  it('is the same after a snapshot', async () => {
    const objects = [
      ...CLUSTER,
      groups,
      custom('Monitor', { replicas: 2, ...ON_TEAM }),
      custom('Queue', { image: 'queue:1' }),
    ];
    const source = await openFiles(saved('all.json', objects));
    const copy = await openFiles(saved('copy.json', JSON.parse([...(await writeSnapshot(source))].join(''))));
    const answers = ({ view }) =>
      explained(view()).map(({ name, rollout, fixes }) => [name, rollout, fixes[0]?.patches]);
    expect(answers(copy)).toEqual(answers(source));
  });
});

it("keeps a pool's status under its manifest", async () => {
  const manifests = [nodePool('main'), web({ nodeSelector: { 'karpenter.sh/nodepool': 'main' } })];
  const stored = (status) => [{ ...nodePool('main'), status: { conditions: [{ type: 'Ready', status }] } }];
  expect(await outcomes(manifests, { base: stored('True') })).toEqual(['waits-for-nodes']);
  expect(await outcomes(manifests, { base: stored('False') })).toEqual(['stalls']);
});

it("names the limit where a pool holds some of a rollout's pods, and not all", async () => {
  const pool = nodePool('main');
  const base = [{ ...pool, spec: { ...pool.spec, limits: { cpu: '8' } } }];
  const manifest = web({ replicas: 30, requests: { cpu: '1' } });
  expect(explained((await laidOver([manifest], { base })).view())).toMatchObject([
    { rollout: { outcome: 'stalls' }, newNode: { status: 'at-limit' } },
  ]);
});

it("offers no new node to a DaemonSet's pod", async () => {
  const base = [
    nodePool('main'),
    ...['open', 'team'].map((on) => pod(on, { node: on, requests: { cpu: '3' } })),
  ];
  const agent = workload('DaemonSet', 'agent', { requests: { cpu: '2' } });
  expect(explained((await laidOver([agent], { base })).view())).toMatchObject([
    { rollout: { outcome: 'stalls' }, newNode: { status: 'no-pool-matches' } },
  ]);
});

it.each([
  ['unknown', undefined],
  ['pass', 'open'],
])('gives %s for a stored pod on %s whose claim was not read', async (check, on) => {
  const db = pod('db', {
    node: on,
    volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }],
  });
  const stored = { ...db, metadata: { ...db.metadata, uid: 'db' } };
  const view = (await openFiles(saved('dump.json', [...CLUSTER, stored]))).view();
  expect(new Explainer(view).explain(view.pod('default', 'db')).check).toBe(check);
});
