import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { formatTaint } from '@taintmap/core';
import { parseTaintInput } from '@taintmap/core/plan';
import { node, pod, workload } from '@taintmap/core/testing';
import { binaryFolder, startCluster, waitFor } from '@taintmap/test-cluster';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runCli, serveCli } from './testing/built-cli.ts';

let cluster;
/** A kubeconfig with the same context name, in which nothing is allowed. */
let namesake;

beforeAll(async () => {
  cluster = await startCluster({
    scheduler: true,
    controllerManager: { controllers: ['deployment-controller', 'replicaset-controller'] },
  });
  await cluster.create([
    node('open', { labels: { pool: 'open' } }),
    node('db', { taints: ['pool=db:NoSchedule'], labels: { pool: 'db' } }),
  ]);
  namesake = (await cluster.addUser('nobody')).kubeconfig;
}, 240_000);

afterAll(() => cluster?.stop());

async function explain(args, options?) {
  const source = options ? [] : ['--kubeconfig', cluster.kubeconfig];
  return JSON.parse((await runCli(['explain', ...source, '-o', 'json', ...args], options)).stdout);
}

function paste({ commands }, cwd = cluster.folder) {
  const env = {
    PATH: binaryFolder() + delimiter + process.env.PATH,
    KUBECONFIG: namesake,
    HOME: cluster.folder,
  };
  // Without the command itself, so that a test cannot match its words.
  return promisify(execFile)('sh', ['-c', commands.join('\n')], { env, cwd }).catch(({ stdout, stderr }) => {
    throw Object.assign(new Error(stderr), { stdout });
  });
}

it.each([
  ['one', (path) => path],
  ['several', (path) => ['absent', path].join(delimiter)],
])(
  'a command finds the cluster from another folder and shell when KUBECONFIG names %s',
  async (namespace, list) => {
    await cluster.create([pod('app', { namespace, nodeSelector: { pool: 'db' } })]);
    const options = { cwd: cluster.folder, env: { KUBECONFIG: list(basename(cluster.kubeconfig)) } };
    const [fix] = (await explain(['app', '-n', namespace], options)).pods[0].fixes;
    expect((await paste(fix, '/')).stdout).toBe('pod/app patched\n');
  },
);

describe("a fix's command", () => {
  const podsIn = async (namespace) => (await cluster.api.get(`/api/v1/namespaces/${namespace}/pods`)).items;
  const job = {
    ...workload('Job', 'app', { nodeSelector: { pool: 'db' }, restartPolicy: 'Never' }),
    apiVersion: 'batch/v1',
  };

  it.each([
    ['in-place', 'db', pod('app', { nodeSelector: { pool: 'db' } })],
    ['replaced', 'open', pod('app', { nodeSelector: { pool: 'Open' } })],
    ['rolled-out', 'db', workload('Deployment', 'app', { nodeSelector: { pool: 'db' } })],
  ])('has the scheduler bind a pod that is %s', async (namespace, promised, object) => {
    await cluster.create([{ ...object, metadata: { name: 'app', namespace }, status: undefined }]);
    await waitFor('a refusal', async () => (await podsIn(namespace))[0]?.status.conditions);
    const [answer] = (await explain([`${object.kind}/app`, '-n', namespace])).pods;
    expect(answer.schedulerMessage).toMatchObject({
      outdated: false,
      message: expect.stringContaining(answer.predictedMessage),
    });
    expect(answer.fixes[0].nodesGained).toEqual([promised]);
    await paste(answer.fixes[0]);
    await waitFor('a binding', async () =>
      (await podsIn(namespace)).some(({ spec }) => spec.nodeName === promised),
    );
  });

  it('makes a Job again, since its template cannot change', async () => {
    await cluster.create([
      { ...job, metadata: { name: 'app', namespace: 'jobs' }, spec: { template: job.spec.template } },
    ]);
    const [fix] = (await explain(['job/app', '-n', 'jobs'])).pods[0].fixes;
    await paste(fix);
    await expect(paste(fix), 'a second paste').rejects.toThrow('/metadata/uid');
    expect((await explain(['job/app', '-n', 'jobs'])).pods[0].feasibleNodes).toEqual(['db']);
  });

  it('leaves a node alone whose taints have changed since', async () => {
    await cluster.create([
      node('held', { taints: ['hold:NoSchedule'], labels: { pool: 'held' } }),
      pod('late', { nodeSelector: { pool: 'held' } }),
    ]);
    const removal = (await explain(['late'])).pods[0].fixes.find(({ patches }) => patches[0].kind === 'Node');
    await cluster.kubectl('taint', 'nodes', 'held', 'audit:NoSchedule');
    await expect(paste(removal)).rejects.toThrow('invalid');
    expect((await cluster.api.get('/api/v1/nodes/held')).spec.taints).toHaveLength(2);
  });

  async function stuckPod(namespace) {
    await cluster.create([
      pod('app', { namespace, nodeSelector: { pool: namespace }, requests: { cpu: '64' } }),
    ]);
    await cluster.create([node(namespace, { labels: { pool: namespace } })]);
    const [fix] = (await explain(['app', '-n', namespace])).pods[0].fixes;
    expect(fix.recreate).toBe(true);
    return { fix, uid: (await podsIn(namespace))[0].metadata.uid };
  }

  it('keeps a pod whose replacement would be refused', async () => {
    const { fix, uid } = await stuckPod('limited');
    const spec = { limits: [{ type: 'Container', min: { memory: '1Gi' }, max: { cpu: '1' } }] };
    await cluster.create([
      { apiVersion: 'v1', kind: 'LimitRange', metadata: { name: 'small', namespace: 'limited' }, spec },
    ]);
    await expect(paste(fix)).rejects.toThrow(/Error from server \((Forbidden|Invalid)\)|is invalid/);
    expect(await podsIn('limited')).toMatchObject([{ metadata: { uid } }]);
  });

  it('keeps a pod that has found a node since', async () => {
    const { fix } = await stuckPod('late-room');
    await cluster.create([node('roomy', { labels: { pool: 'late-room' }, allocatable: { cpu: '96' } })]);
    await waitFor('a binding', async () => (await podsIn('late-room'))[0].spec.nodeName);
    await expect(paste(fix)).rejects.toThrow('/spec/nodeName');
    expect((await podsIn('late-room'))[0].metadata.deletionTimestamp).toBeUndefined();
  });

  it('leaves copies that bring the pod back when it is refused after the dry run, even if pasted twice', async () => {
    const { fix, uid } = await stuckPod('named');
    const admission = (kind, spec) => ({
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind,
      metadata: { name: 'named' },
      spec,
    });
    await cluster.create([
      admission('ValidatingAdmissionPolicy', {
        matchConstraints: {
          resourceRules: [
            { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] },
          ],
        },
        validations: [{ expression: "request.namespace != 'named' || object.metadata.name != 'app'" }],
      }),
      admission('ValidatingAdmissionPolicyBinding', { policyName: 'named', validationActions: ['Deny'] }),
    ]);
    const isRefused = () =>
      cluster.kubectl('run', 'app', '--image=app', '-n=named', '--dry-run=server').then(
        () => false,
        ({ stderr }) => stderr.includes('ValidatingAdmissionPolicy'),
      );
    await waitFor('the policy', isRefused);
    const { stdout } = await paste(fix).catch((error) => error);
    await expect(paste(fix)).rejects.toThrow('NotFound');
    expect(await podsIn('named')).toEqual([]);

    const saved = join(cluster.folder, /Saved as (\S+)/.exec(stdout)[1]);
    expect(JSON.parse(readFileSync(saved, 'utf8')).metadata.uid).toBe(uid);
    await cluster.kubectl('delete', 'validatingadmissionpolicybinding', 'named');
    await waitFor('the end of the policy', async () => !(await isRefused()));
    await cluster.kubectl('create', '-f', saved.replace('old.json', 'new.json'));
    await waitFor('a binding', async () => (await podsIn('named'))[0].spec.nodeName);
  });

  it('does not overwrite tolerations that a template has gained since', async () => {
    const app = workload('Deployment', 'app', {
      nodeSelector: { pool: 'db' },
      metadata: { namespace: 'raced' },
    });
    await cluster.create([app]);
    const [fix] = (await explain(['deploy/app', '-n', 'raced'])).pods[0].fixes;
    const theirs = { spec: { template: { spec: { tolerations: [{ key: 'theirs', operator: 'Exists' }] } } } };
    await cluster.kubectl('patch', 'deploy/app', '-n=raced', '-p', JSON.stringify(theirs));
    await expect(paste(fix)).rejects.toThrow('request is invalid');
    expect(await cluster.api.get('/apis/apps/v1/namespaces/raced/deployments/app')).toMatchObject(theirs);
  });
});

describe("a plan's commands", () => {
  let server;
  beforeAll(async () => {
    server = await serveCli(['--kubeconfig', cluster.kubeconfig]);
    await server.ready();
    return () => server.stop();
  });

  async function copied(name, taints, ...inputs) {
    await cluster.create([node(name, { taints })]);
    const { metadata } = await cluster.api.get(`/api/v1/nodes/${name}`);
    const status = await server.json('/status');
    const edits = inputs.map((input) => ({
      nodes: [{ name, uid: metadata.uid }],
      changes: parseTaintInput(input).changes,
    }));
    const plan = { version: 1, cluster: status.cluster, edits };
    return waitFor('the node', async () => {
      const impact = await server.json(`/sources/${status.id}/plan/impact`, { plan });
      return impact.commands.length > 0 && impact;
    });
  }

  const specOf = async (name) => (await cluster.api.get(`/api/v1/nodes/${name}`)).spec;
  const taintsOf = async (name) => (await specOf(name)).taints?.map(formatTaint) ?? [];

  it('add, overwrite, remove and cordon, and keep the time of a taint that stays', async () => {
    const timed = { key: 'timed', effect: 'NoExecute', timeAdded: '2026-01-01T00:00:00Z' };
    const taints = ['a=1:NoSchedule', timed, 'b:NoSchedule'];
    await paste(await copied('edited', taints, 'a=2:NoSchedule b- c:NoSchedule', 'kubectl cordon edited'));
    expect(await taintsOf('edited')).toEqual(['timed:NoExecute', 'a=2:NoSchedule', 'c:NoSchedule']);
    expect(await specOf('edited')).toMatchObject({ unschedulable: true, taints: [timed, {}, {}] });
  });

  it.each([
    ['bare', []],
    ['tainted', ['a:NoSchedule']],
  ])('leave a %s node alone whose taints have changed since', async (name, taints) => {
    const impact = await copied(name, taints, 'mine:NoSchedule');
    await cluster.kubectl('taint', 'nodes', name, 'theirs:NoSchedule');
    await expect(paste(impact)).rejects.toThrow('request is invalid');
    expect(await taintsOf(name)).toEqual(['theirs:NoSchedule', ...taints]);
  });

  it('leave a new node of the same name alone', async () => {
    const impact = await copied('reborn', [], 'mine:NoSchedule');
    await cluster.api.delete('/api/v1/nodes/reborn');
    await cluster.create([node('reborn')]);
    await expect(paste(impact)).rejects.toThrow('request is invalid');
    expect(await taintsOf('reborn')).toEqual([]);
  });
});

it('the undo command after an edit finds the cluster that was edited', async () => {
  await cluster.create([node('undone')]);
  const env = { KUBECONFIG: namesake, XDG_STATE_HOME: join(cluster.folder, 'state') };
  const edit = ['taint', 'nodes', 'undone', 'a:PreferNoSchedule', '--kubeconfig', cluster.kubeconfig];
  const { stdout, stderr } = await runCli(edit, { env });
  const [, words] = /To reverse that: taintmap (.*)/.exec(stdout + stderr);
  expect((await runCli(words.split(' '), { env })).code).toBe(0);
  expect((await cluster.api.get('/api/v1/nodes/undone')).spec.taints).toBeUndefined();
});
