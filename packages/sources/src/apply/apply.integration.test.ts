import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { answer, formatTaint } from '@taintmap/core';
import { impactOf } from '@taintmap/core/impact';
import { changesOf, node, pod, taint } from '@taintmap/core/testing';
import { startCluster, waitFor } from '@taintmap/test-cluster';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { openHistory, retryOf, undoOf } from '../history/index.ts';
import { openLive } from '../live/index.ts';
import { applyPlan, consentTo, sinceEdit } from './index.ts';

const NODES = '/api/v1/nodes';
const NO_PODS = { workloads: [], pods: 0 };
const READ_ALL = { apiGroups: ['*'], resources: ['*'], verbs: ['get', 'list', 'watch'] };

let cluster, admin, clusterId, history;

async function open(kubeconfig) {
  const source = openLive({ kubeconfig, watch: true });
  await source.loaded();
  return source;
}

async function openAs(name, rules) {
  const source = await open((await cluster.addUser(name, { rules })).kubeconfig);
  onTestFinished(() => source.close());
  return source;
}

beforeAll(async () => {
  cluster = await startCluster({ controllerManager: true });
  admin = await open(cluster.kubeconfig);
  clusterId = (await admin.writer.identity()).id;
});

beforeEach(() => {
  history = openHistory(mkdtempSync(join(cluster.folder, 'history-')));
});

afterAll(async () => {
  await admin?.close();
  await cluster?.stop();
});

/** Creates the objects, and waits until the source has them. */
async function create(...objects) {
  await cluster.create(objects);
  const isSeen = ({ kind, metadata: { name }, spec }) =>
    kind === 'Node'
      ? admin.view().node(name)
      : admin
          .view()
          .podsOn(spec.nodeName)
          .some((it) => it.name === name);
  await waitFor('the new objects', () => objects.every(isSeen));
}

function planFor(names, specs) {
  const nodes = names.split(' ').map((name) => ({ name, uid: admin.view().node(name).uid }));
  return { version: 1, cluster: clusterId, edits: [{ nodes, changes: changesOf(specs) }] } as const;
}

const previewOf = (plan, source = admin) => answer(impactOf(source.view(), plan));

function apply(plan, { source = admin, ...options } = {}) {
  return applyPlan({ source, history, impact: previewOf(plan, source), ...options });
}

const specOf = async (name) => (await cluster.api.get(`${NODES}/${name}`)).spec;
const taintsOf = async (name) => ((await specOf(name)).taints ?? []).map(formatTaint);
const setTaints = (name, ...taints) =>
  cluster.api.patch(`${NODES}/${name}`, { spec: { taints: taints.map(taint) } });
const statusesOf = ({ results }) => results.map(({ status }) => status);
const isDeleted = async (name) =>
  'deletionTimestamp' in (await cluster.api.get(`/api/v1/namespaces/default/pods/${name}`)).metadata;

/** The admin's source, with something done around each real write. */
function aroundWrites(around) {
  const { writer } = admin;
  return {
    status: () => admin.status(),
    view: () => admin.view(),
    writer: {
      identity: () => writer.identity(),
      read: (name) => writer.read(name),
      write(basis, spec, options) {
        const write = () => writer.write(basis, spec, options);
        return options.dryRun ? write() : around(write, basis.name);
      },
    },
  };
}

describe('the dry run', () => {
  it('lets a user edit the node that their role names, and shows a refusal of another before any changes', async () => {
    await create(node('rbac-1'), node('rbac-2'));
    const mayPatchOne = {
      apiGroups: [''],
      resources: ['nodes'],
      verbs: ['patch'],
      resourceNames: ['rbac-1'],
    };
    const source = await openAs('narrow', [mayPatchOne, READ_ALL]);
    const applied = await apply(planFor('rbac-1 rbac-2', 'x:NoSchedule'), { source });
    expect(applied).toMatchObject({ id: null, outcome: 'refused' });
    expect(statusesOf(applied)).toEqual(['not-tried', 'refused']);
    expect(applied.results[1].message).toContain('cannot patch resource "nodes"');
    expect(await taintsOf('rbac-1')).toEqual([]);
    expect((await apply(planFor('rbac-1', 'x:NoSchedule'), { source })).outcome).toBe('applied');
  });

  it('is not offered to a user whose right to patch holds in one namespace only', async () => {
    const namespaceRules = { default: [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }] };
    const source = await open(
      (await cluster.addUser('tenant', { rules: [READ_ALL], namespaceRules })).kubeconfig,
    );
    onTestFinished(() => source.close());
    expect(source.status().edit.allowed).toBe(false);
  });

  it('shows a refusal by an admission policy before any node changes', async () => {
    await create(node('free'), node('frozen'));
    const policy = { apiVersion: 'admissionregistration.k8s.io/v1', metadata: { name: 'freeze' } };
    const resourceRules = [
      { apiGroups: [''], apiVersions: ['v1'], operations: ['UPDATE'], resources: ['nodes'] },
    ];
    const validations = [{ expression: "object.metadata.name != 'frozen'", message: 'change freeze' }];
    await cluster.create([
      {
        ...policy,
        kind: 'ValidatingAdmissionPolicy',
        spec: { matchConstraints: { resourceRules }, validations },
      },
      {
        ...policy,
        kind: 'ValidatingAdmissionPolicyBinding',
        spec: { policyName: 'freeze', validationActions: ['Deny'] },
      },
    ]);
    await waitFor('the policy', async () => {
      const body = { metadata: { labels: { a: 'b' } } };
      return (await cluster.api.request('PATCH', `${NODES}/frozen?dryRun=All`, { body })).status !== 200;
    });
    const applied = await apply(planFor('free frozen', 'x:NoSchedule'));
    expect(applied).toMatchObject({ id: null, outcome: 'refused' });
    expect(applied.results[1].message).toContain('change freeze');
    expect(await taintsOf('free')).toEqual([]);
    expect((await history.list()).entries).toEqual([]);
  });
});

describe('a write', () => {
  it("keeps other taints' timeAdded, and its undo puts back its own", async () => {
    const dated = (key) => ({ key, effect: 'NoExecute', timeAdded: '2020-01-02T03:04:05Z' });
    await create(node('dated', { taints: [dated('kept'), dated('removed')] }));
    const { id } = await apply(planFor('dated', 'new:NoSchedule removed-'));
    expect((await specOf('dated')).taints).toEqual([dated('kept'), taint('new:NoSchedule')]);
    await apply(undoOf(admin.view(), await history.get(id, clusterId)).plan);
    expect((await specOf('dated')).taints).toEqual([dated('kept'), dated('removed')]);
  });

  it('neither loses nor brings back a taint that changes between its read and its write', async () => {
    await create(node('raced', { taints: ['efs.csi.aws.com/agent-not-ready:NoExecute'] }));
    const answers = [];
    const source = aroundWrites(async (write) => {
      if (answers.length === 0) await setTaints('raced', 'audit=open:NoSchedule');
      const result = await write();
      answers.push(result.type);
      return result;
    });
    await apply(planFor('raced', 'pool=video:NoSchedule'), { source });
    expect(answers).toEqual(['conflict', 'written']);
    expect(await taintsOf('raced')).toEqual(['audit=open:NoSchedule', 'pool=video:NoSchedule']);
  });

  it('skips a node that is gone, and one that is replaced between its read and its write', async () => {
    await create(node('stays'), node('goes'), node('reborn'));
    const plan = planFor('stays goes reborn', 'x:NoSchedule');
    await cluster.api.delete(`${NODES}/goes`);
    const source = aroundWrites(async (write, name) => {
      if (name === 'reborn')
        await cluster.api.delete(`${NODES}/reborn`).then(() => cluster.create([node(name)]));
      return write();
    });
    expect(statusesOf(await apply(plan, { source }))).toEqual(['changed', 'gone', 'replaced']);
    expect(await taintsOf('reborn')).toEqual([]);
  });

  it('is covered by the undo when its answer is lost', async () => {
    await create(node('silent'));
    const source = aroundWrites((write) => write().then(() => Promise.reject(new Error('connection reset'))));
    const applied = await apply(planFor('silent', 'x:NoSchedule'), { source });
    expect([applied.outcome, ...statusesOf(applied)]).toEqual(['partial', 'unknown']);
    expect(await taintsOf('silent')).toEqual(['x:NoSchedule']);
    await apply(undoOf(admin.view(), await history.get(applied.id, clusterId)).plan);
    expect(await taintsOf('silent')).toEqual([]);
  });

  it('is never made for a plan of another cluster, or without a history', async () => {
    await create(node('guarded'));
    const plan = planFor('guarded', 'x:NoSchedule');
    await expect(apply({ ...plan, cluster: 'elsewhere' })).rejects.toThrow('made for another cluster');
    history = openHistory(join(cluster.kubeconfig, 'not-a-folder'));
    await expect(apply(plan)).rejects.toThrow('could not be written');
    expect(await taintsOf('guarded')).toEqual([]);
  });
});

describe('many writers', () => {
  it('all succeed when twenty edit one node', async () => {
    await create(node('crowded'));
    const wanted = Array.from({ length: 20 }, (_, index) => `writer-${index}:NoSchedule`);
    const all = await Promise.all(wanted.map((spec) => apply(planFor('crowded', spec))));
    expect(all.map(({ outcome }) => outcome)).toEqual(wanted.map(() => 'applied'));
    expect((await taintsOf('crowded')).toSorted()).toEqual(wanted.toSorted());
  });

  it('lose no taint and bring none back in 1,000 racing edits', { timeout: 400_000 }, async () => {
    const names = ['race-0', 'race-1', 'race-2', 'race-3', 'race-4'];
    await create(...names.map((name) => node(name)));
    let conflicts = 0;
    const source = aroundWrites(async (write) => {
      const result = await write();
      if (result.type === 'conflict') conflicts++;
      return result;
    });
    // Each says whether it changed the node.
    const ours = async (name, spec) =>
      statusesOf(await apply(planFor(name, spec), { source }))[0] === 'changed';
    const theirs = async (name, spec) => {
      for (;;) {
        const { metadata, spec: held } = await cluster.api.get(`${NODES}/${name}`);
        const rest = (held.taints ?? []).filter((each) => `${formatTaint(each)}-` !== spec);
        const taints = spec.endsWith('-') ? rest : [...rest, taint(spec)];
        const body = { metadata: { resourceVersion: metadata.resourceVersion }, spec: { taints } };
        const { status } = await cluster.api.request('PATCH', `${NODES}/${name}`, { body });
        if (status !== 409) return status === 200 && taints.length !== (held.taints ?? []).length;
      }
    };
    // Every taint is added once and removed once: a lost one is missed at its removal, a revived one is left at the end.
    const churn = async (edit, name, key) => {
      const spec = `${key}:NoSchedule`;
      expect([key, await edit(name, spec), await edit(name, `${spec}-`)]).toEqual([key, true, true]);
    };
    const race = async (name) => {
      for (let round = 0; round < 50; round++) {
        const other = churn(theirs, name, `c${round}`).then(() => churn(theirs, name, `d${round}`));
        await Promise.all([churn(ours, name, `a${round}`), churn(ours, name, `b${round}`), other]);
      }
      return taintsOf(name);
    };
    expect(await Promise.all(names.map(race))).toEqual(names.map(() => []));
    expect((await history.list()).entries).toHaveLength(1000);
    expect(conflicts).toBeGreaterThan(50);
  });
});

describe('an evicting plan', () => {
  it('needs a confirmation', async () => {
    await create(node('unasked'), pod('unasked', { node: 'unasked' }));
    await expect(apply(planFor('unasked', 'x:NoExecute'))).rejects.toThrow('needs a confirmation');
    expect(await taintsOf('unasked')).toEqual([]);
  });

  it('needs one too where no pod can be seen', async () => {
    await create(node('dark'));
    const rules = [
      { apiGroups: [''], resources: ['nodes', 'namespaces'], verbs: ['patch', ...READ_ALL.verbs] },
    ];
    const source = await openAs('podless', rules);
    await expect(apply(planFor('dark', 'x:NoExecute'), { source })).rejects.toThrow(
      'not every pod can be seen',
    );
    expect((await apply(planFor('dark', 'x:NoExecute'), { source, confirmed: NO_PODS })).outcome).toBe(
      'applied',
    );
  });

  it('stops at a node where a workload has arrived since the preview', async () => {
    await create(node('first'), node('second'), node('third'), pod('known', { node: 'first' }));
    const plan = planFor('first second third', 'x:NoExecute');
    const source = aroundWrites((write) => create(pod('newcomer', { node: 'second' })).then(write));
    const applied = await apply(plan, { source, confirmed: consentTo(previewOf(plan)) });
    expect(applied).toMatchObject({
      outcome: 'preview-again',
      message: expect.stringContaining('default/newcomer'),
    });
    expect(statusesOf(applied)).toEqual(['changed', 'not-tried', 'not-tried']);
    await waitFor('the confirmed eviction', () => isDeleted('known'));
    expect([await isDeleted('newcomer'), await taintsOf('second')]).toEqual([false, []]);
  });

  const replicas = (owner, on, from, to) =>
    Array.from({ length: to - from }, (_, index) =>
      pod(`${owner}-${from + index}`, { node: on, owner: `ReplicaSet/${owner}` }),
    );

  it('stops before any write when a workload has grown past the margin, and not within it', async () => {
    await create(node('grown'), ...replicas('grown', 'grown', 0, 2));
    const plan = planFor('grown', 'x:NoExecute');
    const impact = previewOf(plan);
    await create(...replicas('grown', 'grown', 2, 4));
    const within = previewOf(plan);
    await create(...replicas('grown', 'grown', 4, 5));
    expect(await apply(plan, { impact, confirmed: consentTo(impact) })).toMatchObject({
      id: null,
      outcome: 'preview-again',
      message: expect.stringContaining('at least 5 pods, where the preview showed 2'),
    });
    expect(await taintsOf('grown')).toEqual([]);
    expect((await apply(plan, { confirmed: consentTo(within) })).outcome).toBe('applied');
  });

  it.each([
    ['moved', 4, ['changed', 'changed']],
    ['scaled', 7, ['changed', 'not-tried']],
  ])(
    'counts pods that arrive between its writes, less those that it replaced: %s',
    async (name, arrive, statuses) => {
      await create(node(`${name}-a`), node(`${name}-b`), ...replicas(name, `${name}-a`, 0, 4));
      const plan = planFor(`${name}-a ${name}-b`, 'x:NoExecute');
      const source = aroundWrites(async (write, target) => {
        if (target === `${name}-a`) await create(...replicas(name, `${name}-b`, 4, 4 + arrive));
        return write();
      });
      expect(statusesOf(await apply(plan, { source, confirmed: consentTo(previewOf(plan)) }))).toEqual(
        statuses,
      );
    },
  );

  it('goes one node at a time, can be cancelled, and is then retried on the rest', async () => {
    await create(node('one'), node('two'), node('three'), pod('mover', { node: 'one' }));
    const plan = planFor('one two three', 'x:NoExecute');
    const cancel = new AbortController();
    const applied = await apply(plan, {
      confirmed: consentTo(previewOf(plan)),
      signal: cancel.signal,
      onProgress: ({ type }) => type === 'node' && cancel.abort(),
    });
    expect([applied.outcome, ...statusesOf(applied)]).toEqual([
      'cancelled',
      'changed',
      'not-tried',
      'not-tried',
    ]);
    const entry = await history.get(applied.id, clusterId);
    expect(entry.state).toBe('partial');
    expect(statusesOf(await apply(retryOf(entry).plan))).toEqual(['changed', 'changed']);
    await waitFor(
      'the eviction to show',
      async () => (await sinceEdit(admin, entry)).evictions.terminating === 1,
    );
  });
});

it('reports a taint that the node controller puts back', async () => {
  await create(node('full', { conditions: { DiskPressure: 'True' } }));
  await waitFor('the condition taint', () => admin.view().node('full').taints.length === 1);
  const { id } = await apply(planFor('full', 'node.kubernetes.io/disk-pressure-'), { confirmed: NO_PODS });
  const entry = await history.get(id, clusterId);
  const { message } = await waitFor(
    'the report',
    async () => (await sinceEdit(admin, entry)).reverted.items[0],
  );
  expect(message).toContain('node.kubernetes.io/disk-pressure:NoSchedule was put back');
});

it('puts a change down to our own later edit, where one made it', async () => {
  await create(node('ours'), node('theirs'));
  const { id } = await apply(planFor('ours theirs', 'team=a:NoSchedule'));
  const later = await apply(planFor('ours', 'team=b:NoSchedule'));
  await setTaints('theirs');
  await waitFor('the watch', () => admin.view().node('theirs').taints.length === 0);
  const { reverted } = await sinceEdit(admin, await history.get(id, clusterId));
  expect(reverted.items.map(({ message }) => message)).toEqual([
    `team=a:NoSchedule was changed to team=b:NoSchedule. Edit ${later.id} did that.`,
    expect.stringContaining('was taken off again. That was done outside this history'),
  ]);
});
