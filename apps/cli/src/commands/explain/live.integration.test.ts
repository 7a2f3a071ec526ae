import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { node, pod, workload } from '@taintmap/core/testing';
import { startCluster, waitFor } from '@taintmap/test-cluster';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runCli } from '../../testing/built-cli.ts';

const GPU = 'example.com/gpu';
const withGpu = { containers: [{ name: 'main', image: 'app:1', resources: { limits: { [GPU]: '1' } } }] };
const karpenter = { template: { metadata: { labels: { pool: 'burst' } }, spec: {} } };

let cluster;

beforeAll(async () => {
  cluster = await startCluster({
    apiServer: {
      flags: [
        '--enable-admission-plugins=ExtendedResourceToleration',
        '--feature-gates=MutatingAdmissionPolicy=true',
        '--runtime-config=admissionregistration.k8s.io/v1beta1=true',
      ],
    },
    scheduler: true,
    controllerManager: { controllers: ['deployment-controller', 'replicaset-controller'] },
  });
  await cluster.create([
    node('open', { labels: { pool: 'open' } }),
    node('db', { taints: ['pool=db:NoSchedule'], labels: { pool: 'db' } }),
    node('gpu', { taints: [`${GPU}=present:NoSchedule`], allocatable: { [GPU]: '2' } }),
    workload('StatefulSet', 'trainer', withGpu),
    pod('trainer-0', { node: 'gpu', owner: 'StatefulSet/trainer', ...withGpu }),
    { kind: 'Namespace', metadata: { name: 'shop' } },
    {
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata: { name: 'disk' },
      provisioner: 'example.com/disk',
    },
    pod('stuck', { namespace: 'old', nodeSelector: { pool: 'gone' } }),
    pod('proxy', { node: 'open', ports: [{ containerPort: 80, hostPort: 80 }] }),
    { apiVersion: 'karpenter.sh/v1', kind: 'NodePool', metadata: { name: 'burst' }, spec: karpenter },
  ]);
}, 240_000);

afterAll(() => cluster?.stop());

async function explain(args, { kubeconfig = cluster.kubeconfig, input } = {}) {
  const { code, stdout, stderr } = await runCli(
    ['explain', '--kubeconfig', kubeconfig, '-o', 'json', ...args],
    { input },
  );
  return { code, stderr, pods: stdout && JSON.parse(stdout).pods };
}

function check(manifests, args = [], kubeconfig = cluster.kubeconfig) {
  const input = manifests.map((each) => `---\n${JSON.stringify(each)}\n`).join('');
  return explain(['-f', '-', '--context', cluster.context, '--check', ...args], { input, kubeconfig });
}

/** As a chart renders it: with no namespace. */
function chart(spec, kind = 'Deployment') {
  return workload(kind, 'app', { metadata: { namespace: undefined }, ...spec });
}

describe('the check before a deploy', () => {
  it("passes what fits, and covers only the files' workloads", async () => {
    expect(await check([chart({})], ['-n', 'shop'])).toMatchObject({
      code: 0,
      pods: [
        { kind: 'Deployment', namespace: 'shop', name: 'app', state: 'schedulable', feasibleNodes: ['open'] },
      ],
    });
  });

  it('fails a workload that no node and no pool would take', async () => {
    const { code, pods } = await check([chart({ nodeSelector: { pool: 'db' } })]);
    expect(code).toBe(1);
    expect(pods).toMatchObject([
      {
        namespace: 'default',
        summary: 'On db, the taint pool=db:NoSchedule is not tolerated.',
        newNode: { status: 'no-pool-matches' },
      },
    ]);
  });

  it('passes one that a pool could make a node for', async () => {
    expect(await check([chart({ nodeSelector: { pool: 'burst' } })])).toMatchObject({
      code: 0,
      pods: [{ state: 'unschedulable', newNode: { status: 'possible', pools: ['burst'] } }],
    });
  });

  it('fails a template that the API refuses', async () => {
    const invalid = chart({ tolerations: [{ key: 'pool', operator: 'EQUAL', value: 'db' }] });
    await expect(cluster.create([invalid])).rejects.toThrow('EQUAL');
    expect(await check([invalid])).toMatchObject({ code: 1, pods: [{ state: 'invalid' }] });
  });

  it("defaults a template's requests and host ports as the API would", async () => {
    const container = {
      name: 'main',
      image: 'app:1',
      ports: [{ containerPort: 80 }],
      resources: { limits: { cpu: '5' } },
    };
    const { pods } = await check([chart({ hostNetwork: true, containers: [container] })], ['deploy/app']);
    expect(pods[0].blocked[0].blockers.map(({ filter }) => filter)).toEqual([
      'NodePorts',
      'NodeResourcesFit',
    ]);
  });

  it('infers the toleration that the cluster adds for a device, and says so', async () => {
    expect(await check([chart(withGpu)])).toMatchObject({
      code: 0,
      pods: [
        { feasibleNodes: ['gpu'], advice: expect.arrayContaining([expect.stringContaining('was inferred')]) },
      ],
    });
  });

  it('does not hold a claim that the deploy creates against it', async () => {
    const spec = {
      storageClassName: 'disk',
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
    };
    const claim = { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'data' }, spec };
    const app = chart({ volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] });
    const store = workload('StatefulSet', 'store');
    store.spec.volumeClaimTemplates = [{ metadata: { name: 'data' }, spec }];
    const unchecked = { state: 'schedulable', notChecked: [expect.stringContaining('data')] };
    expect(await check([claim, app, store])).toMatchObject({ code: 0, pods: [unchecked, unchecked] });
    expect(await check([app])).toMatchObject({
      code: 1,
      pods: [{ summary: expect.stringContaining('claim data does not exist') }],
    });
  });

  it("cannot tell without the right to read nodes, and takes the context's namespace", async () => {
    const rules = [{ apiGroups: [''], resources: ['pods'], verbs: ['list'] }];
    const { kubeconfig } = await cluster.addUser('pipeline', { namespace: 'shop', rules });
    expect(await check([chart({})], [], kubeconfig)).toMatchObject({
      code: 3,
      pods: [
        {
          namespace: 'shop',
          state: 'unknown',
          notChecked: expect.arrayContaining(
            ['no permission to create pods', 'no permission to list resourcequotas'].map((words) =>
              expect.stringContaining(words),
            ),
          ),
        },
      ],
    });
  });

  it('cannot run against a context that is not there', async () => {
    const { code, stderr } = await explain(['-f', '-', '--context', 'staging', '--check'], {
      input: JSON.stringify(chart({})),
    });
    expect([code, stderr]).toEqual([2, expect.stringContaining('staging')]);
  });
});

describe('admission by a real policy', () => {
  const inData = (name, spec) =>
    workload('Deployment', name, { namespace: 'data', nodeSelector: { pool: 'db' }, ...spec });
  const outcomeOf = ({ code, pods }) => [code, pods[0].rollout.outcome];
  const podsIn = async (namespace) => (await cluster.api.get(`/api/v1/namespaces/${namespace}/pods`)).items;

  beforeAll(async () => {
    const toleration = 'Object.spec.tolerations{key: "pool", operator: "Exists"}';
    const expression = `[JSONPatch{op: "add", path: "/spec/tolerations/-", value: ${toleration}}]`;
    const policy = (kind, spec) => ({
      apiVersion: 'admissionregistration.k8s.io/v1beta1',
      kind,
      metadata: { name: 'db' },
      spec,
    });
    await cluster.create([
      { kind: 'Namespace', metadata: { name: 'data' } },
      {
        kind: 'Namespace',
        metadata: { name: 'strict', labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } },
      },
      policy('MutatingAdmissionPolicy', {
        matchConstraints: {
          namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'data' } },
          resourceRules: [
            { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] },
          ],
        },
        reinvocationPolicy: 'Never',
        mutations: [{ patchType: 'JSONPatch', jsonPatch: { expression } }],
      }),
      policy('MutatingAdmissionPolicyBinding', { policyName: 'db' }),
    ]);
    await waitFor('the policy to take effect', async () => {
      const body = pod('probe', { namespace: 'data' });
      const answer = await cluster.api.request('POST', '/api/v1/namespaces/data/pods?dryRun=All', { body });
      return answer.body.includes('"key":"pool"');
    });
  });

  it('honours an injected toleration, stores nothing, and asks nothing when read-only', async () => {
    expect(outcomeOf(await check([inData('new')]))).toEqual([0, 'completes']);
    expect(await podsIn('data')).toEqual([]);
    expect(outcomeOf(await check([inData('new')], ['--read-only']))).toEqual([1, 'stalls']);
  });

  it('learns it from a running workload, in a snapshot too', async () => {
    await cluster.create([inData('old')]);
    await waitFor('its pod to be bound', async () => (await podsIn('data'))[0]?.spec.nodeName);
    const base = join(cluster.folder, 'snapshot.json');
    writeFileSync(base, (await runCli(['snapshot', '--kubeconfig', cluster.kubeconfig])).stdout);
    const input = JSON.stringify(inData('old'));
    expect(outcomeOf(await explain(['-f', '-', '--base', base, '--check'], { input }))).toEqual([
      0,
      'completes',
    ]);
  });

  it("gives the API server's refusal, unless the same files cure it", async () => {
    const [strict, lost, cured] = ['strict', 'lost', 'made'].map((namespace) =>
      workload('Deployment', 'web', { namespace }),
    );
    const { code, pods } = await check([
      strict,
      lost,
      cured,
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'made' } },
    ]);
    expect([code, ...pods.map(({ rollout }) => rollout.detail)]).toEqual([
      1,
      expect.stringContaining('namespaces "lost" not found'),
      '1 of 1 becomes ready.',
      expect.stringContaining('violates PodSecurity'),
    ]);
  });
});
