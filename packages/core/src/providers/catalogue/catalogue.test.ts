import { describe, expect, it } from 'vitest';
import { validateTaints } from '../../model/taints/validation.ts';
import { node, nodePool, NOW, pod, taint, viewOf, workload } from '../../testing/index.ts';
import {
  agentState,
  CATALOGUE,
  categoryOf,
  isBeingDeleted,
  isGuard,
  knownTaint,
  reconcileEdit,
  taintAge,
} from './index.ts';

const EMPTY = viewOf([]);
const recordOf = (options) => viewOf([node('a', options)]).node('a');

describe('the catalogue', () => {
  it.each([
    ['node.kubernetes.io/not-ready:NoExecute', 'condition', 'yes'],
    ['node.kubernetes.io/disk-pressure:NoSchedule', 'condition', 'yes'],
    ['node.kubernetes.io/disk-pressure:NoExecute', 'fault', 'no'],
    ['node.kubernetes.io/unschedulable:NoSchedule', 'cordon', 'yes'],
    ['node.kubernetes.io/out-of-service=anything:NoExecute', 'fault', 'no'],
    ['node.cloudprovider.kubernetes.io/uninitialized=true:NoSchedule', 'start-up', 'no'],
    ['node.cloudprovider.kubernetes.io/shutdown:NoSchedule', 'fault', 'yes'],
    ['node-role.kubernetes.io/master:NoSchedule', 'control-plane', 'no'],
    ['node-role.kubernetes.io/controlplane=true:NoSchedule', 'control-plane', 'depends'],
    ['NodeWithImpairedVolumes=true:NoSchedule', 'fault', 'depends'],
    ['ToBeDeletedByClusterAutoscaler=1700000000:NoSchedule', 'termination', 'unknown'],
    ['DeletionCandidateOfClusterAutoscaler=1700000000:PreferNoSchedule', 'autoscaler', 'yes'],
    ['startup-taint.cluster-autoscaler.kubernetes.io/mine:NoSchedule', 'start-up', 'no'],
    ['karpenter.sh/disruption=disrupting:NoSchedule', 'termination', 'yes'],
    ['karpenter.sh/unregistered:NoExecute', 'start-up', 'no'],
    ['node.cluster.x-k8s.io/outdated-revision:PreferNoSchedule', 'autoscaler', 'yes'],
    ['efs.csi.aws.com/agent-not-ready:NoExecute', 'start-up', 'no'],
    ['other.csi.example/agent-not-ready:NoExecute', 'start-up', 'unknown'],
    ['aws-node-termination-handler/spot-itn=1:NoSchedule', 'termination', 'unknown'],
    ['kubernetes.azure.com/scalesetpriority=spot:NoSchedule', 'reserved', 'yes'],
  ])('%s is %s, and whether a removal is reverted is %s', (text, category, reverted) => {
    expect(knownTaint(taint(text))).toMatchObject({ category, reverted });
  });

  it.each(['dedicated=db:NoSchedule', 'sku=large:NoSchedule', 'eks.amazonaws.com/nodegroup=web:NoSchedule'])(
    'does not know %s',
    (text) => expect(knownTaint(taint(text))).toBeUndefined(),
  );

  it('finds each entry by a valid taint of its own', () => {
    for (const entry of CATALOGUE) {
      const sample = { key: entry.key.replace('*', 'a'), value: entry.value, effect: entry.effects[0] };
      expect(validateTaints([sample])).toEqual([]);
      expect(knownTaint(sample)).toBe(entry);
    }
  });

  it("takes a NodePool's start-up taint for one only on that pool's nodes", () => {
    const warming = taint('example.com/warming:NoSchedule');
    const view = viewOf([
      nodePool('spot', { startupTaints: [warming] }),
      node('member', { labels: { 'karpenter.sh/nodepool': 'spot' } }),
      node('other'),
    ]);
    expect(categoryOf(view, warming, view.node('member'))).toBe('start-up');
    expect(categoryOf(view, warming, view.node('other'))).toBe('custom');
  });

  it.each([
    ['node.kubernetes.io/unreachable:NoSchedule', true, false],
    ['karpenter.sh/disrupted:NoSchedule', true, true],
    ['DeletionCandidateOfClusterAutoscaler=1:PreferNoSchedule', false, false],
    ['nvidia.com/gpu=present:NoSchedule', false, false],
  ])('%s: is a guard, %s; its node is going, %s', (text, guard, going) => {
    expect(isGuard(EMPTY, taint(text))).toBe(guard);
    expect(isBeingDeleted(recordOf({ taints: [text] }))).toBe(going);
  });
});

describe("the node controller's answer to an edit", () => {
  const UNREACHABLE = taint('node.kubernetes.io/unreachable:NoSchedule');
  const CORDON = taint('node.kubernetes.io/unschedulable:NoSchedule');
  const NEVER_ITS_OWN = taint('node.kubernetes.io/disk-pressure:NoExecute');

  it.each([
    [
      'puts back a taint whose condition holds',
      { taints: [UNREACHABLE], conditions: { Ready: 'Unknown' } },
      [],
      false,
      [UNREACHABLE],
    ],
    ['lets a taint go whose condition is over', { taints: [UNREACHABLE] }, [], false, []],
    ['takes its taint off a healthy node', {}, [UNREACHABLE], false, []],
    ['leaves alone a pair that it does not own', {}, [NEVER_ITS_OWN], false, [NEVER_ITS_OWN]],
    ['brings the taint with a cordon', {}, [], true, [CORDON]],
    ['takes it away with an uncordon', { taints: [CORDON], unschedulable: true }, [CORDON], false, []],
    [
      'puts it back on a node that stays cordoned',
      { taints: [CORDON], unschedulable: true },
      [],
      true,
      [CORDON],
    ],
  ])('%s', (_, before, taints, unschedulable, settled) => {
    expect(reconcileEdit(recordOf(before), { taints, unschedulable }).taints).toEqual(settled);
  });
});

describe('the agent of a start-up taint', () => {
  const CILIUM = 'node.cilium.io/agent-not-ready:NoSchedule';
  const daemonSet = workload('DaemonSet', 'cilium');
  const agent = (options?) => pod('cilium-x', { owner: 'DaemonSet/cilium', node: 'a', ...options });
  const unread = { source: 'files', coverage: { DaemonSet: { state: 'unknown', reason: 'none' } } };

  it.each([
    ['is Ready, so a stale write brought the taint back', [daemonSet, agent()], {}, 'ready', true],
    ['is not ready', [daemonSet, agent({ status: { conditions: [] } })], {}, 'not-ready', false],
    ['has no pod on the node', [daemonSet, agent({ node: 'b' })], {}, 'missing', false],
    ['was uninstalled', [pod('blog')], {}, 'absent', true],
    ['is not its operator', [workload('Deployment', 'cilium')], {}, 'absent', true],
    ['may be outside a partial dump', [pod('blog')], unread, 'not-found', false],
  ])('%s', (_, objects, options, state, removable) => {
    const view = viewOf([node('a', { taints: [CILIUM] }), ...objects], options);
    const found = agentState(view, view.node('a'), taint(CILIUM));
    expect(found).toMatchObject({ state, removable });
    expect(found.detail.includes('not installed')).toBe(state === 'absent');
    expect(found.detail.includes('not found in this dump')).toBe(state === 'not-found');
  });

  it('is never taken for absent when it may run outside the cluster', () => {
    const uninitialized = taint('node.cloudprovider.kubernetes.io/uninitialized=true:NoSchedule');
    expect(agentState(EMPTY, recordOf({}), uninitialized)).toMatchObject({
      state: 'not-found',
      removable: false,
    });
  });
});

describe("a taint's age", () => {
  const ago = (seconds) => new Date(NOW - seconds * 1000).toISOString();
  const failed = node('a', { metadata: { creationTimestamp: ago(900) } });
  failed.status.conditions = [{ type: 'Ready', status: 'False', lastTransitionTime: ago(300) }];

  it.each([
    [taint('ebs.csi.aws.com/agent-not-ready:NoExecute'), 'node-created', 900],
    [{ ...taint('hold:NoExecute'), timeAdded: ago(60) }, 'time-added', 60],
    [taint(`ToBeDeletedByClusterAutoscaler=${NOW / 1000 - 120}:NoSchedule`), 'autoscaler', 120],
    [taint('node.kubernetes.io/not-ready:NoSchedule'), 'condition', 300],
    [taint('build=1700000000:NoSchedule'), undefined, undefined],
  ])('%j comes from %s', (held, basis, seconds) => {
    const view = viewOf([failed], { source: 'files' });
    const age = taintAge(view, view.node('a'), held);
    expect([age?.basis, age?.seconds]).toEqual([basis, seconds]);
  });
});

it('has no doubt about one cloud under a key that any cluster may use', () => {
  const common = CATALOGUE.filter(({ key }) => !/google|gke|aws|eks|azure/.test(key));
  expect(common.filter(({ unverified = '' }) => /GKE|EKS|AKS/.test(unverified))).toEqual([]);
});
