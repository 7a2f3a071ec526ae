import { describe, expect, it } from 'vitest';
import { node, pod, taint, workload } from '../../../testing/objects.ts';
import { planOf } from '../../../testing/plans.ts';
import { budget, nodePool, preview } from '../testing/preview.ts';

const web = (options = {}, name = 'web') =>
  pod(name, { node: 'a', owner: 'ReplicaSet/web', labels: { app: 'web' }, ...options });
const annotated = (annotations) => web({ metadata: { annotations } });
const evict = (...objects) => preview([node('a'), node('b'), ...objects], planOf(['a', 'x:NoExecute']));
const claimed = (source) => [
  web({ volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] }),
  {
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: { name: 'data', namespace: 'default' },
    spec: { volumeName: 'disk' },
  },
  { apiVersion: 'v1', kind: 'PersistentVolume', metadata: { name: 'disk' }, spec: source },
];
const three = [web(), web({ node: 'b' }, 'web-2'), web({ node: 'b' }, 'web-3')];

describe('warnings about deleted pods', () => {
  it.each([
    ['a pod with a controller', [web()], []],
    ['a bare pod', [pod('bare', { node: 'a' })], ['not-recreated']],
    [
      'a mirror pod',
      [pod('etcd', { node: 'a', owner: 'Node/a', volumes: [{ name: 'd', emptyDir: {} }] })],
      [],
    ],
    ['an emptyDir', [web({ volumes: [{ name: 'd', emptyDir: {} }] })], ['local-data']],
    ['a local volume', claimed({ local: { path: '/disk' } }), ['local-data']],
    ['a network volume', claimed({ csi: { driver: 'nfs', volumeHandle: '1' } }), []],
    ["Karpenter's annotation", [annotated({ 'karpenter.sh/do-not-disrupt': 'true' })], ['do-not-disrupt']],
    [
      'safe-to-evict: false',
      [annotated({ 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' })],
      ['do-not-disrupt'],
    ],
    ['safe-to-evict: true', [annotated({ 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true' })], []],
    ['a budget with room', [...three, budget('web', { minAvailable: 2 })], []],
    ['a budget with none', [...three, budget('web', { maxUnavailable: 0 })], ['budget-bypassed']],
    ['a percentage, rounded up', [...three, budget('web', { minAvailable: '67%' })], ['budget-bypassed']],
    ["another app's budget", [...three, budget('db', { maxUnavailable: 0 })], []],
    [
      'a budget that its status says is used up',
      [...three, budget('web', { minAvailable: 2 }, { expectedPods: 3, disruptionsAllowed: 0 })],
      ['budget-bypassed'],
    ],
  ])('%s', (_, objects, codes) => {
    const result = evict(...objects);
    expect(result.impact.evictions).toHaveLength(1);
    expect(result.codes).toEqual(codes);
  });
});

describe('eviction-loop', () => {
  const catchAll = { operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 };
  const exact = { key: 'x', effect: 'NoExecute' };

  it('says that order decides, and that appending a toleration does nothing', () => {
    const { evicted, warning } = evict(web({ tolerations: [catchAll, exact] }));
    expect(evicted).toEqual({ web: 300 });
    expect(warning('eviction-loop')).toMatch(/first toleration that matches.*appending one does nothing/);
  });

  it('is quiet when the exact toleration comes first', () => {
    expect(evict(web({ tolerations: [exact, catchAll] }))).toMatchObject({
      impact: { evictions: [] },
      codes: [],
    });
  });

  it('is quiet when a NoSchedule twin keeps the replacement out', () => {
    const objects = [node('a'), node('b'), web({ tolerations: [catchAll] })];
    expect(preview(objects, planOf(['a', 'x:NoExecute x:NoSchedule'])).codes).toEqual([]);
  });

  it('fires for a DaemonSet, whose pod is made again in place', () => {
    const { fates, codes } = evict(
      pod('agent', { node: 'a', owner: 'DaemonSet/agent', tolerations: [catchAll] }),
    );
    expect([fates, codes]).toEqual([{ agent: 'returns' }, ['eviction-loop']]);
  });

  it('fires for a template that names the node', () => {
    expect(evict(workload('ReplicaSet', 'web', { nodeName: 'a' }), web()).warning('eviction-loop')).toContain(
      'names the node',
    );
  });
});

describe('daemonset-gap', () => {
  const daemon = (options = {}) => [
    node('a'),
    workload('DaemonSet', 'disk', options),
    pod('disk-a', { node: 'a', owner: 'DaemonSet/disk', ...options }),
  ];

  it('warns that a pod which stays will not be replaced', () => {
    const { evicted, warning, asks } = preview(daemon(), planOf(['a', 'hold=on:NoSchedule']));
    expect([evicted, asks]).toEqual([{}, []]);
    expect(warning('daemonset-gap')).toContain('default/disk would not replace its pod on a');
  });

  it('warns that an evicted pod leaves a gap', () => {
    expect(preview(daemon(), planOf(['a', 'hold:NoExecute'])).warning('daemonset-gap')).toContain(
      'no pod on a',
    );
  });

  it.each([
    ['a toleration', daemon({ tolerations: [{ operator: 'Exists' }] }), 'hold:NoSchedule'],
    ['a cordon, which DaemonSets tolerate', daemon(), 'cordon'],
    [
      'a DaemonSet for other nodes',
      [node('a'), workload('DaemonSet', 'gpu', { nodeSelector: { gpu: 'y' } })],
      'hold:NoExecute',
    ],
  ])('is quiet for %s', (_, objects, specs) => {
    expect(preview(objects, planOf(['a', specs])).codes).toEqual([]);
  });
});

describe('warnings about the taint itself', () => {
  const inPool = { labels: { 'karpenter.sh/nodepool': 'gpu' }, taints: ['gpu:NoSchedule'] };
  const pool = nodePool('gpu', [taint('gpu:NoSchedule')]);

  it.each([
    ['node.kubernetes.io/out-of-service=nodeshutdown:NoExecute', {}, ['force-detach'], ['force-detach']],
    ['node.kubernetes.io/out-of-service:NoSchedule', {}, ['force-detach'], ['force-detach']],
    [
      'NodeWithImpairedVolumes-',
      { taints: ['NodeWithImpairedVolumes=true:NoSchedule'] },
      ['guard-removed'],
      ['guard-removed'],
    ],
    ['node.kubernetes.io/disk-pressure:NoSchedule', {}, ['will-be-reverted'], []],
    ['node.kubernetes.io/disk-pressure:NoExecute', {}, [], []],
    [
      'node.kubernetes.io/unschedulable-',
      { unschedulable: true, taints: ['node.kubernetes.io/unschedulable:NoSchedule'] },
      ['will-be-reverted'],
      [],
    ],
    ['gpu-', inPool, ['not-in-pool'], []],
    ['extra:NoSchedule', inPool, ['not-in-pool'], []],
    ['gpu:NoSchedule', { ...inPool, taints: [] }, [], []],
    ['team-', { taints: ['team=a:NoSchedule'] }, [], []],
  ])('%s', (specs, options, codes, asks) => {
    expect(preview([node('a', options), pool], planOf(['a', specs]))).toMatchObject({ codes, asks });
  });
});

describe('a start-up taint whose agent is nowhere', () => {
  const objects = [node('a', { taints: ['node.cilium.io/agent-not-ready:NoSchedule'] }), pod('blog')];
  const plan = planOf(['a', 'node.cilium.io/agent-not-ready-']);

  it('may be removed, which frees the pod', () => {
    const { warning, unblocked } = preview(objects, plan);
    expect(warning('guard-removed')).toMatch(/not installed\. Removing it is right/);
    expect(unblocked).toEqual(['blog']);
  });

  it('is only "not found" in a partial dump', () => {
    const options = {
      source: 'files',
      coverage: { DaemonSet: { state: 'unknown', reason: 'none was given' } },
    };
    const message = preview(objects, plan, options).warning('guard-removed');
    expect(message).toContain('not found in this dump');
    expect(message).not.toContain('Removing it is right');
  });
});
