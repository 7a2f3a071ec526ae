import { describe, expect, test } from 'vitest';
import { node, pod, viewOf } from '../../testing/objects.ts';
import { judge } from './judge.ts';

function judged(spec, objects, options) {
  const view = viewOf([pod('new', { labels: { app: 'web' }, ...spec }), ...objects], options);
  const judgement = judge(view, view.pod('default', 'new'));
  const blockers = Object.fromEntries(
    view.nodes.map((each) => [each.name, judgement.blockers(each).map(({ type }) => type)]),
  );
  return { judgement, blockers };
}

const zoned = (name, zone, options) =>
  node(name, { labels: { 'topology.kubernetes.io/zone': zone }, ...options });
const web = (name, on, options) => pod(name, { node: on, labels: { app: 'web' }, ...options });
const term = { labelSelector: { matchLabels: { app: 'web' } }, topologyKey: 'topology.kubernetes.io/zone' };
const required = (...terms) => ({ requiredDuringSchedulingIgnoredDuringExecution: terms });
const spread = (more) => ({
  topologySpreadConstraints: [{ ...term, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', ...more }],
});
const mounting = (claimName) => ({ volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }] });
const asking = (name, cpu, more) => ({ name, resources: { requests: { cpu } }, ...more });

function boundVolume(claim, volume) {
  const annotations = { 'pv.kubernetes.io/bind-completed': 'yes' };
  return [
    {
      kind: 'PersistentVolumeClaim',
      metadata: { name: 'data', annotations },
      spec: { volumeName: 'pv', ...claim },
    },
    {
      kind: 'PersistentVolume',
      metadata: { name: 'pv', labels: volume?.labels },
      spec: { csi: { driver: 'd', volumeHandle: 'h' } },
    },
  ];
}

test.each([
  [
    'every blocker is found, not just the first',
    { nodeSelector: { pool: 'x' }, requests: { cpu: '5' } },
    [node('a', { unschedulable: true, taints: ['t:NoSchedule'] })],
    { a: ['cordoned', 'taint', 'node-selector', 'resource'] },
  ],
  [
    'a zero request passes on an overcommitted node',
    { requests: { cpu: '0' } },
    [node('a'), pod('big', { node: 'a', requests: { cpu: '9' } })],
    { a: [] },
  ],
  [
    'an init container runs beside the sidecars before it',
    { initContainers: [asking('side', '2', { restartPolicy: 'Always' }), asking('init', '3')] },
    [node('a'), node('b', { allocatable: { cpu: '5' } })],
    { a: ['resource'], b: [] },
  ],
  [
    'a pod that is shrinking holds its old request, and an infeasible resize holds nothing more',
    { requests: { cpu: '2' } },
    [
      node('a'),
      node('b'),
      pod('shrinking', {
        node: 'a',
        requests: { cpu: '1' },
        status: { containerStatuses: [asking('main', '3')] },
      }),
      pod('refused', {
        node: 'b',
        requests: { cpu: '9' },
        status: {
          containerStatuses: [asking('main', '1')],
          conditions: [{ type: 'PodResizePending', status: 'True', reason: 'Infeasible' }],
        },
      }),
    ],
    { a: ['resource'], b: [] },
  ],
  [
    'a port on one address clashes with the wildcard',
    { ports: [{ hostPort: 80, hostIP: '127.0.0.1' }] },
    [
      node('a'),
      node('b'),
      pod('x', { node: 'a', ports: [{ hostPort: 80 }] }),
      pod('y', { node: 'b', ports: [{ hostPort: 80, hostIP: '::' }] }),
    ],
    { a: ['host-port'], b: [] },
  ],
  [
    'a tainted zone holds the spread minimum at zero',
    spread(),
    [zoned('a', '1'), zoned('b', '2', { taints: ['t:NoSchedule'] }), web('w', 'a')],
    { a: ['spread-skew'], b: ['taint'] },
  ],
  [
    'unless taints are honoured',
    spread({ nodeTaintsPolicy: 'Honor' }),
    [zoned('a', '1'), zoned('b', '2', { taints: ['t:NoSchedule'] }), web('w', 'a')],
    { a: [], b: ['taint'] },
  ],
  [
    'the first pod that wants its own kind may go to any labelled node',
    { affinity: { podAffinity: required(term) } },
    [zoned('a', '1'), node('b')],
    { a: [], b: ['pod-affinity'] },
  ],
  [
    "a placed pod's anti-affinity keeps out a pod with no rules",
    {},
    [
      zoned('a', '1'),
      zoned('b', '1'),
      zoned('c', '2'),
      pod('x', { node: 'a', affinity: { podAntiAffinity: required(term) } }),
    ],
    { a: ['existing-anti-affinity'], b: ['existing-anti-affinity'], c: [] },
  ],
  [
    'a volume keeps its pod in its zones',
    mounting('data'),
    [
      zoned('a', '1'),
      zoned('b', '3'),
      node('c'),
      ...boundVolume({}, { labels: { 'topology.kubernetes.io/zone': '1__2' } }),
    ],
    { a: [], b: ['volume-zone'], c: [] },
  ],
  [
    'a ReadWriteOncePod claim in use fails every node',
    mounting('data'),
    [
      node('a'),
      node('b'),
      pod('x', { node: 'a', ...mounting('data') }),
      ...boundVolume({ accessModes: ['ReadWriteOncePod'] }),
    ],
    { a: ['claim-in-use'], b: ['claim-in-use'] },
  ],
  [
    'a nominated pod of equal priority holds its room',
    { requests: { cpu: '2' } },
    [
      node('a'),
      node('b'),
      pod('x', { requests: { cpu: '3' }, status: { nominatedNodeName: 'a' } }),
      pod('y', { priority: -1, requests: { cpu: '3' }, status: { nominatedNodeName: 'b' } }),
    ],
    { a: ['resource'], b: [] },
  ],
  [
    'a bound pod is judged as if it were taken off its node',
    { node: 'a', requests: { cpu: '3' } },
    [node('a'), node('b')],
    { a: [], b: [] },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(judged(spec, objects).blockers).toEqual(expected);
});

test("the message counts each node's first filter, and sorts the counts as text", () => {
  const tainted = Array.from({ length: 10 }, (_, index) => node(`t${index}`, { taints: ['t:NoSchedule'] }));
  const nodes = [...tainted, node('a'), node('b'), node('c', { unschedulable: true })];
  expect(judged({ requests: { cpu: '5', memory: '9Gi' } }, nodes).judgement.message).toBe(
    '0/13 nodes are available: 1 node(s) were unschedulable, 10 node(s) had untolerated taint(s), 2 Insufficient cpu, 2 Insufficient memory.',
  );
});

describe('input that could not be read rules out no node', () => {
  const unknown = { state: 'unknown', reason: 'listing them is forbidden' };

  test('a missing claim is a rejection only where all claims are known', () => {
    expect(judged(mounting('data'), [node('a')]).judgement.message).toBe(
      '0/1 nodes are available: persistentvolumeclaim "data" not found.',
    );
    const { judgement } = judged(mounting('data'), [node('a')], {
      coverage: { PersistentVolumeClaim: unknown },
    });
    expect(judgement.feasibleNodes).toHaveLength(1);
    expect(judgement.notChecked).toEqual([
      { type: 'unread', kind: 'PersistentVolumeClaim', rule: 'claim', claim: 'data' },
    ]);
  });

  test('pod affinity passes where its partners may be out of sight', () => {
    const spec = { affinity: { podAffinity: required({ ...term, namespaces: ['other'] }) } };
    const coverage = { Pod: { state: 'partial', reason: 'only some namespaces', namespaces: ['default'] } };
    expect(judged(spec, [zoned('a', '1')]).blockers).toEqual({ a: ['pod-affinity'] });
    expect(judged(spec, [zoned('a', '1')], { coverage }).blockers).toEqual({ a: [] });
  });
});
