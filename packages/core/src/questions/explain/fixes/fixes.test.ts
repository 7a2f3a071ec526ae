import { describe, expect, it } from 'vitest';
import { node, pod, workload } from '../../../testing/objects.ts';
import { explained, fixSummaries } from '../testing/explained.ts';
import { CONTROL_PLANE, object, requiring, secondsAgo, ZONE } from '../testing/objects.ts';

const reserved = node('db', { taints: ['pool=database:NoSchedule'], labels: { pool: 'database' } });
const exact = { key: 'pool', operator: 'Equal', value: 'database', effect: 'NoSchedule' };

describe('a taint', () => {
  it('gets the narrowest toleration, and then its removal behind a test', () => {
    const { fixes } = explained([reserved, pod('app')], 'app');
    expect(fixes.map(({ patches, recreate }) => [recreate, patches])).toEqual([
      [
        false,
        [
          {
            kind: 'Pod',
            namespace: 'default',
            name: 'app',
            jsonPatch: [{ op: 'add', path: '/spec/tolerations', value: [exact] }],
          },
        ],
      ],
      [
        false,
        [
          {
            kind: 'Node',
            name: 'db',
            jsonPatch: [
              { op: 'test', path: '/spec/taints', value: reserved.spec.taints },
              { op: 'remove', path: '/spec/taints/0' },
            ],
          },
        ],
      ],
    ]);
    expect(fixes[1].costs).toEqual(['This opens db to every other pod that the taint kept out.']);
    expect(fixes[1].nodeEdits).toEqual([
      { nodes: ['db'], changes: [{ type: 'remove', key: 'pool', effect: 'NoSchedule' }] },
    ]);
  });

  it.each([
    ['has another value', { ...exact, value: 'db' }],
    ['has its value in another letter case', { ...exact, value: 'Database' }],
    ['has its key in another letter case', { ...exact, key: 'Pool' }],
    ['has a typo in its key', { ...exact, key: 'pooll' }],
    ['has another effect', { ...exact, effect: 'NoExecute', tolerationSeconds: 60 }],
    ['has no value', { key: 'pool', operator: 'Equal', effect: 'NoSchedule' }],
  ])('has a toleration corrected that %s', (why, toleration) => {
    const [fix] = explained(
      [reserved, workload('Deployment', 'app', { tolerations: [toleration] })],
      'deploy/app',
    ).fixes;
    expect(fix.summary).toContain(why);
    expect(fix.patches[0].jsonPatch.at(-1)).toEqual({
      op: 'replace',
      path: '/spec/template/spec/tolerations/0',
      value: exact,
    });
  });

  it('leaves alone a toleration that serves another pool', () => {
    const full = node('cache', { taints: ['pool=cache:NoSchedule'], allocatable: { pods: '0' } });
    const app = workload('Deployment', 'app', { tolerations: [{ ...exact, value: 'cache' }] });
    expect(fixSummaries(explained([reserved, full, app], 'deploy/app'))[0]).toBe(
      'Tolerate pool=database:NoSchedule.',
    );
  });

  it('is tolerated together with its twin of another effect', () => {
    const twice = node('db', { taints: ['pool=database:NoSchedule', 'pool=database:NoExecute'] });
    expect(fixSummaries(explained([twice, pod('app')], 'app'))[0]).toBe(
      'Tolerate pool=database:NoSchedule, and tolerate pool=database:NoExecute.',
    );
  });
});

describe('a selector', () => {
  const open = node('a', { labels: { disk: 'premium', [ZONE]: 'eu-1a', 'kubernetes.io/arch': 'amd64' } });

  it.each([
    ['Correct the node selector from disk=premuim to disk=premium.', { nodeSelector: { disk: 'premuim' } }],
    [
      `Correct the node selector from failure-domain.beta.kubernetes.io/zone=eu-1a to ${ZONE}=eu-1a.`,
      { nodeSelector: { 'failure-domain.beta.kubernetes.io/zone': 'eu-1a' } },
    ],
    ['Remove disk=tape from the node selector.', { nodeSelector: { disk: 'tape' } }],
    [`Remove ${ZONE}=eu-1b from the node selector.`, { nodeSelector: { [ZONE]: 'eu-1b' } }],
    [
      'Correct the node affinity from disk=Premium to disk=premium.',
      { affinity: requiring({ key: 'disk', operator: 'In', values: ['Premium'] }) },
    ],
    ['Remove gpu from the node affinity.', { affinity: requiring({ key: 'gpu', operator: 'Exists' }) }],
  ])('%s', (summary, spec) => {
    expect(explained([open, pod('app', spec)], 'app').fixes).toMatchObject([{ summary, recreate: true }]);
  });

  it('keeps its architecture', () => {
    expect(
      explained([open, pod('app', { nodeSelector: { 'kubernetes.io/arch': 'arm64' } })], 'app').fixes,
    ).toEqual([]);
  });
});

describe('a request', () => {
  it('is lowered to what the emptiest node has left', () => {
    const busy = [
      pod('x', { node: 'a', requests: { cpu: '3' } }),
      pod('y', { node: 'b', requests: { cpu: '2500m' } }),
    ];
    const { fixes } = explained(
      [node('a'), node('b'), ...busy, pod('app', { requests: { cpu: '2' } })],
      'app',
    );
    expect(fixes).toMatchObject([{ summary: 'Lower the cpu request from 2 to 1.5.', nodesGained: ['b'] }]);
  });

  it('is lowered in init containers too, and written out where a limit implied it', () => {
    const sized = (name, memory) => ({ name, resources: { limits: { memory } } });
    const app = workload('Deployment', 'app', {
      containers: [sized('main', '10Gi'), sized('logs', '1Gi')],
      initContainers: [sized('setup', '12Gi')],
    });
    const [{ patches }] = explained([node('a'), app], 'deploy/app').fixes;
    expect(patches[0].jsonPatch.filter(({ op }) => op === 'add')).toEqual([
      {
        op: 'add',
        path: '/spec/template/spec/initContainers/0/resources/requests',
        value: { memory: '7Gi' },
      },
      { op: 'add', path: '/spec/template/spec/containers/0/resources/requests', value: { memory: '7Gi' } },
    ]);
  });

  it('for a device is never lowered', () => {
    const objects = [
      node('a', { allocatable: { 'example.com/fpga': '1' } }),
      pod('app', { requests: { 'example.com/fpga': '2' } }),
    ];
    expect(explained(objects, 'app').fixes).toEqual([]);
  });
});

it('uncordons a node, and never tolerates the cordon', () => {
  const cordoned = node('a', {
    unschedulable: true,
    taints: ['node.kubernetes.io/unschedulable:NoSchedule'],
  });
  expect(explained([cordoned, pod('app')], 'app').fixes).toMatchObject([
    { summary: 'Uncordon a.', nodeEdits: [{ nodes: ['a'], changes: [{ type: 'uncordon' }] }] },
  ]);
});

describe('several changes', () => {
  const app = pod('app', { requests: { cpu: '6' } });

  it('are combined where no single one is enough', () => {
    expect(fixSummaries(explained([reserved, app], 'app'))[0]).toBe(
      'Tolerate pool=database:NoSchedule, and lower the cpu request from 6 to 4.',
    );
  });

  it('are not combined where one is enough', () => {
    expect(fixSummaries(explained([reserved, node('open'), app], 'app'))).toEqual([
      'Lower the cpu request from 6 to 4.',
    ]);
  });

  it('come before a single one that leads to the control plane', () => {
    const master = node('master', { taints: [`${CONTROL_PLANE}:NoSchedule`], allocatable: { cpu: '8' } });
    const { fixes } = explained([reserved, master, app], 'app');
    expect(fixes.map(({ nodesGained, lastResort }) => [...nodesGained, lastResort])).toEqual([
      ['db', false],
      ['db', false],
      ['master', true],
      ['master', true],
    ]);
  });
});

describe('what is never offered', () => {
  const cilium = 'node.cilium.io/agent-not-ready:NoSchedule';
  const agent = (ready) =>
    pod('cilium-x', {
      namespace: 'kube-system',
      node: 'a',
      owner: 'DaemonSet/cilium',
      labels: { 'k8s-app': 'cilium' },
      status: { conditions: [{ type: 'Ready', status: ready }] },
    });

  it.each([
    ['node.kubernetes.io/not-ready:NoSchedule', { Ready: 'False' }],
    ['node.kubernetes.io/unreachable:NoSchedule', { Ready: 'Unknown' }],
    ['node.kubernetes.io/disk-pressure:NoSchedule', { DiskPressure: 'True' }],
    ['node.kubernetes.io/out-of-service=nodeshutdown:NoExecute'],
    ['NodeWithImpairedVolumes=true:NoSchedule'],
    ['node.cloudprovider.kubernetes.io/uninitialized=true:NoSchedule'],
    ['karpenter.sh/unregistered:NoExecute'],
    ['karpenter.sh/disrupted:NoSchedule'],
    ['ToBeDeletedByClusterAutoscaler=1767268000:NoSchedule'],
    ['aws-node-termination-handler/spot-itn=x:NoSchedule'],
  ])('a way past %s, which gets advice instead', (taint, conditions = {}) => {
    const answer = explained([node('a', { taints: [taint], conditions }), pod('app')], 'app');
    expect(answer.fixes).toEqual([]);
    expect(answer.advice).toEqual([expect.stringContaining('Do not tolerate or remove the taint.')]);
  });

  it("a way past a NodePool's own start-up taint", () => {
    const spec = { template: { spec: { startupTaints: [{ key: 'warming', effect: 'NoSchedule' }] } } };
    const warming = node('a', {
      taints: ['warming:NoSchedule'],
      labels: { 'karpenter.sh/nodepool': 'main' },
    });
    expect(
      explained(
        [warming, object('karpenter.sh/v1', 'NodePool', { name: 'main' }, { spec }), pod('app')],
        'app',
      ).fixes,
    ).toEqual([]);
  });

  it.each([
    ['is not ready', [agent('False')], {}, false],
    ['is missing from a partial source', [], { Pod: { state: 'partial', reason: 'one namespace' } }, false],
    ['is Ready', [agent('True')], {}, true],
    ['is absent from a complete source', [], {}, true],
  ])("a start-up taint's removal, unless it is safe: its agent %s", (_, agents, coverage, isSafe) => {
    const answer = explained([node('a', { taints: [cilium] }), ...agents, pod('app')], 'app', { coverage });
    expect(fixSummaries(answer)).toEqual(isSafe ? [`Remove the taint ${cilium} from a.`] : []);
  });

  it('a node that is being deleted', () => {
    const leaving = node('db', {
      taints: ['pool=database:NoSchedule'],
      metadata: { deletionTimestamp: secondsAgo(5) },
    });
    expect(explained([leaving, pod('app')], 'app').fixes).toEqual([]);
  });

  it('Gt or Lt, even to mend one', () => {
    const app = pod('app', {
      tolerations: [{ key: 'tier', operator: 'Gt', value: '1', effect: 'NoExecute' }],
    });
    const [fix] = explained([node('a', { taints: ['tier=5:NoSchedule'] }), app], 'app').fixes;
    expect(fix.patches[0].jsonPatch.at(-1).value).toEqual({
      key: 'tier',
      operator: 'Equal',
      value: '5',
      effect: 'NoSchedule',
    });
  });

  it('a patch to a static pod', () => {
    expect(explained([reserved, pod('etcd', { owner: 'Node/db' })], 'etcd').fixes).toEqual([]);
  });
});

describe('the target', () => {
  const ownedBy = (kind, name) => ({
    ownerReferences: [{ apiVersion: 'apps/v1', kind, name, controller: true }],
  });
  const deployed = (metadata, spec) => [
    reserved,
    workload('Deployment', 'app', { metadata, ...spec }),
    workload('ReplicaSet', 'app-1', { metadata: ownedBy('Deployment', 'app') }),
    pod('app-1-x', { owner: 'ReplicaSet/app-1' }),
  ];

  it('is the top owner, as YAML and as a quoted command for the context', () => {
    const [fix] = explained(deployed(), 'app-1-x', { destination: { context: "it's prod" } }).fixes;
    expect(fix.recreate).toBe(true);
    expect(fix.yaml).toBe(
      'spec:\n  template:\n    spec:\n      tolerations:\n        - key: pool\n          operator: Equal\n          value: database\n          effect: NoSchedule',
    );
    const [addition] = fix.patches[0].jsonPatch;
    const stillAbsent = { op: 'test', path: addition.path, value: null };
    expect(fix.commands).toEqual([
      String.raw`kubectl '--context=it'\''s prod' patch deployment/app -n default --type=json -p '${JSON.stringify([stillAbsent, addition])}'`,
    ]);
  });

  it.each([
    ['Helm manages it (release shop)', { annotations: { 'meta.helm.sh/release-name': 'shop' } }],
    ['Argo CD manages it (application shop)', { labels: { 'argocd.argoproj.io/instance': 'shop' } }],
  ])('says that %s', (note, metadata) => {
    expect(explained(deployed(metadata), 'app-1-x').fixes[0].notes.join()).toContain(note);
  });

  it("is a CronJob's job template", () => {
    const { spec } = workload('Job', 'nightly');
    const cronJob = object(
      'batch/v1',
      'CronJob',
      { name: 'nightly', namespace: 'default' },
      { spec: { jobTemplate: { spec } } },
    );
    const [{ patches }] = explained([reserved, cronJob], 'cj/nightly').fixes;
    expect(patches[0].jsonPatch[0].path).toBe('/spec/jobTemplate/spec/template/spec/tolerations');
  });

  it('is not a template that has been mended since the pod was made', () => {
    const answer = explained([...deployed({}, { tolerations: [exact] })], 'app-1-x');
    expect(answer.summary).toContain("today's template of Deployment default/app would fit");
    expect(answer.fixes).toEqual([]);
  });
});
