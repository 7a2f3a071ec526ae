import { describe, expect, it } from 'vitest';
import { answer } from '../../base/question.ts';
import { explained, fixSummaries } from '../../questions/explain/testing/explained.ts';
import { event, object } from '../../questions/explain/testing/objects.ts';
import { lint, linter } from '../../questions/findings/testing/lint.ts';
import { controlPlaneMove } from '../../questions/guides/index.ts';
import { preview } from '../../questions/impact/testing/preview.ts';
import { node, planOf, pod, taint, viewOf, workload } from '../../testing/index.ts';

const containing = (words) => expect.stringContaining(words);

describe('Fargate and virtual nodes', () => {
  const fargate = node('f', {
    labels: { 'eks.amazonaws.com/compute-type': 'fargate' },
    taints: ['eks.amazonaws.com/compute-type=fargate:NoSchedule'],
    allocatable: { pods: '1' },
  });
  const virtual = node('v', {
    labels: { type: 'virtual-kubelet' },
    taints: ['virtual-kubelet.io/provider=azure:NoSchedule'],
  });
  const api = pod('api', { owner: 'ReplicaSet/api', node: 'f', schedulerName: 'fargate-scheduler' });

  it.each([
    [fargate, 'eks.amazonaws.com/compute-type, operator: NotIn'],
    [virtual, 'type, operator: NotIn'],
  ])('keep a DaemonSet off by affinity (%#)', (its, words) => {
    const agent = workload('DaemonSet', 'agent', { tolerations: [{ operator: 'Exists' }] });
    expect(explained([node('a'), its, agent], 'ds/agent')).toMatchObject({
      fixes: [],
      advice: [containing(words)],
    });
  });

  it('are no finding, and no gap of a DaemonSet', () => {
    expect(lint([node('a'), fargate, virtual, api, workload('DaemonSet', 'agent')])).toEqual([]);
  });

  it('give an evicted pod a new node, and none that exists', () => {
    const { fates, report } = preview([node('a'), fargate, api], planOf(['f', 'x:NoExecute']));
    expect(fates).toEqual({ api: 'waits-for-pool' });
    expect(report.waitingForPool.items[0].reason).toContain('Fargate');
  });

  it.each([
    ['api', [], 'pass', 'Fargate would make a new node'],
    ['dns', [pod('dns')], 'fail', 'No Fargate profile matched it'],
    ['new', [pod('new', { schedulerName: 'fargate-scheduler' })], 'pass', 'waits for Fargate'],
    ['deploy/web', [workload('Deployment', 'web')], 'unknown', 'profiles cannot be read'],
  ])('explain %s by profile', (name, objects, check, words) => {
    expect(explained([fargate, api, ...objects], name)).toMatchObject({
      check,
      summary: containing(words),
      fixes: [],
    });
  });
});

describe('Windows nodes', () => {
  const linux = node('l', { labels: { 'kubernetes.io/os': 'linux' } });
  const windows = (...taints) => node('w', { labels: { 'kubernetes.io/os': 'windows' }, taints });
  const stuck = (spec) => [
    pod('app', { node: 'w', status: { phase: 'Pending', conditions: [] }, ...spec }),
    event('Pod', 'app', 'FailedMount', 'chown: not supported by windows'),
  ];

  it('are the cause for a pod that selects no system', () => {
    expect(explained([linux, windows(), ...stuck()], 'app').advice).toEqual([
      containing('kubernetes.io/os: linux'),
    ]);
    const meant = stuck({ nodeSelector: { 'kubernetes.io/os': 'windows' } });
    expect(explained([linux, windows(), ...meant], 'app').cause.type).toBe('mount');
  });

  it('are not offered to such a pod', () => {
    const full = { ...linux, spec: { unschedulable: true } };
    expect(fixSummaries(explained([full, windows('os=win:NoSchedule'), pod('app')], 'app'))).toEqual([
      containing('Uncordon'),
    ]);
  });

  it.each([
    [1, [linux, windows()], {}],
    [0, [linux, windows('os=win:NoSchedule')], {}],
    [0, [linux, windows()], { nodeSelector: { 'kubernetes.io/os': 'linux' } }],
    [0, [windows()], {}],
  ])('make %d findings (%#)', (count, nodes, spec) => {
    expect(linter('no-os-selector')([...nodes, workload('Deployment', 'web', spec)])).toHaveLength(count);
  });
});

it("OpenShift's master taint is never advised away", () => {
  const MASTER = 'node-role.kubernetes.io/master';
  const master = node('m', {
    labels: { 'node.openshift.io/os_id': 'rhcos' },
    taints: [`${MASTER}:NoSchedule`],
  });
  const router = workload('Deployment', 'router', { tolerations: [{ key: MASTER, operator: 'Exists' }] });
  expect(lint([master, router])).toEqual([]);
  expect(fixSummaries(explained([master, pod('app')], 'app'))).toEqual([containing('olerat')]);
  expect(() => answer(controlPlaneMove(viewOf([master]), undefined))).toThrow('OpenShift keeps');
});

describe('Kueue', () => {
  const kueue = (kind, name, spec) => object('kueue.x-k8s.io/v1beta2', kind, { name }, { spec });
  const COSTLY = { nodeTaints: [taint('costly:NoSchedule')] };

  function objectsOf({ flavor = {}, queue = {}, line = 'line', second, ...spec }) {
    const flavors = ['big', ...(second ? ['spare'] : [])].map((name) => ({
      name,
      resources: [{ name: 'cpu', nominalQuota: '4' }],
    }));
    const metadata = { uid: 'job', labels: { 'kueue.x-k8s.io/queue-name': line } };
    const job = {
      ...workload('Job', 'sweep', { metadata, requests: { cpu: '1' }, ...spec }),
      apiVersion: 'batch/v1',
    };
    return [
      node('a'),
      kueue('ResourceFlavor', 'big', flavor),
      kueue('ResourceFlavor', 'spare', {}),
      kueue('ClusterQueue', 'shared', { resourceGroups: [{ coveredResources: ['cpu'], flavors }], ...queue }),
      kueue('LocalQueue', 'line', { clusterQueue: 'shared' }),
      { ...job, spec: { ...job.spec, suspend: true } },
    ];
  }

  it.each([
    ['the taint costly:NoSchedule of ResourceFlavor big', { flavor: COSTLY }],
    ['rules out the labels', { flavor: { nodeLabels: { size: 'big' } }, nodeSelector: { size: 'small' } }],
    ['the whole quota of flavor big is 4', { requests: { cpu: '5' } }],
    ['LocalQueue lien does not exist', { line: 'lien' }],
    ['ClusterQueue shared is stopped', { queue: { stopPolicy: 'Hold' } }],
  ])('cannot admit a job: %s', (words, options) => {
    const objects = objectsOf(options);
    expect(explained(objects, 'job/sweep')).toMatchObject({
      state: 'gated',
      check: 'fail',
      summary: containing(words),
    });
    expect(linter('never-admitted')(objects)).toMatchObject([{ message: containing(words) }]);
  });

  it.each([
    ['it tolerates the taint', { flavor: COSTLY, tolerations: [{ key: 'costly', operator: 'Exists' }] }],
    [
      'the flavor adds the toleration',
      { flavor: { ...COSTLY, tolerations: [{ key: 'costly', operator: 'Exists' }] } },
    ],
    ['another flavor suits it', { flavor: COSTLY, second: true }],
    ['it can borrow', { requests: { cpu: '5' }, queue: { cohortName: 'all' } }],
  ])('only queues a job where %s', (_, options) => {
    expect(explained(objectsOf(options), 'job/sweep').cause.title).toBe('Queued by Kueue');
    expect(linter('never-admitted')(objectsOf(options))).toEqual([]);
  });
});
