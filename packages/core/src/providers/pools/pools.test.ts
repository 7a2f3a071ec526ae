import { describe, expect, it } from 'vitest';
import { formatTaint } from '../../model/taints/identity.ts';
import {
  always,
  capi,
  machineDeployment,
  machineNode,
  node,
  nodePool,
  once,
  taint,
  topology,
  viewOf,
} from '../../testing/index.ts';
import { driftOf, MACHINE_POOL_NOTE, nodeOwnership, poolOf, poolOwnership, poolsOf } from './index.ts';

const DB = always('dedicated=db:NoSchedule');
const member = (name, taints, options?) =>
  node(name, { taints, labels: { 'eks.amazonaws.com/nodegroup': 'gpu' }, ...options });
const texts = (taints) => taints.map(formatTaint);

it("knows each provider's label, the user's own, and a NodePool with no nodes", () => {
  const labels = [
    'karpenter.sh/nodepool',
    'eks.amazonaws.com/nodegroup',
    'cloud.google.com/gke-nodepool',
    'kubernetes.azure.com/agentpool',
    'team',
    'other',
  ];
  const nodes = labels.map((label, index) => node(`n${index}`, { labels: { [label]: `p${index}` } }));
  const view = viewOf([...nodes, nodePool('spare', {})], { poolLabels: ['team'] });
  expect(poolsOf(view).map(({ id, nodes: { length } }) => `${id} ${length}`)).toEqual([
    'karpenter/p0 1',
    'eks/p1 1',
    'gke/p2 1',
    'aks/p3 1',
    'label/team=p4 1',
    'karpenter/spare 0',
  ]);
});

describe('drift', () => {
  const driftIn = (objects) => {
    const view = viewOf(objects);
    return driftOf(view, poolsOf(view)[0]).map((each) => [
      each.node.name,
      texts(each.missing),
      texts(each.extra),
    ]);
  };
  const GPU = 'gpu=a100:NoSchedule';

  it('is measured from what most nodes have, where the pool cannot be read', () => {
    const alike = ['a', 'b', 'c'].map((name) => member(name, [GPU]));
    expect(driftIn([...alike, member('d', []), member('e', ['gpu=t4:NoSchedule'])])).toEqual([
      ['d', [GPU], []],
      ['e', [GPU], ['gpu=t4:NoSchedule']],
    ]);
  });

  it("is measured from a NodePool's list, even if every node differs", () => {
    const labels = { 'karpenter.sh/nodepool': 'gpu' };
    expect(driftIn([nodePool('gpu', { taints: [taint(GPU)] }), node('a', { labels })])).toEqual([
      ['a', [GPU], []],
    ]);
  });

  it('takes an empty value for no value', () => {
    const pool = nodePool('gpu', { taints: [{ key: 'gpu', value: '', effect: 'NoSchedule' }] });
    const view = viewOf([pool]);
    expect(poolsOf(view)[0].taints).toStrictEqual([taint('gpu:NoSchedule')]);
  });

  it.each([
    ['a cordon', [GPU, 'node.kubernetes.io/unschedulable:NoSchedule']],
    ['a start-up taint', [GPU, 'ebs.csi.aws.com/agent-not-ready:NoExecute']],
    ['a node that is leaving', ['ToBeDeletedByClusterAutoscaler=1:NoSchedule']],
    ['a node that has not registered', ['karpenter.sh/unregistered:NoExecute']],
  ])('does not count %s', (_, taints) => {
    expect(driftIn([member('a', [GPU]), member('b', [GPU]), member('c', taints)])).toEqual([]);
  });

  it('counts a missing Always taint, but not a cleared OnInitialization one', () => {
    const { owners } = machineDeployment('db', [DB, once('warming:NoSchedule')]);
    expect(driftIn([...owners, machineNode('db-1', 'MachineSet/db-x7', [])])).toEqual([
      ['db-1', ['dedicated=db:NoSchedule'], []],
    ]);
  });
});

describe("Cluster API's chain", () => {
  const { nodes, owners } = machineDeployment('db', [DB]);
  const entry = (taints?) => ({
    machineDeployments: [
      { name: 'web', class: 'small' },
      { name: 'db', class: 'large', taints },
    ],
  });
  const standard = capi('ClusterClass', 'standard', {
    workers: { machineDeployments: [{ class: 'large', taints: [once('large:NoSchedule')] }] },
  });
  const ownershipIn = (objects, name = 'db-1') => {
    const view = viewOf(objects, { source: 'live' });
    const { chain, deciding, notes } = nodeOwnership(view, view.node(name));
    const taints = texts(poolOf(view, { name })?.taints ?? []);
    return {
      chain: chain.map(({ kind, object }) => (object ? kind : `${kind}?`)),
      deciding: deciding?.kind,
      notes: notes.join(' '),
      taints,
    };
  };

  it("runs from the Machine to the ClusterClass, whose list the Cluster's replaces", () => {
    expect(ownershipIn([...nodes, ...owners, topology(entry([DB])), standard])).toEqual({
      chain: ['Machine', 'MachineSet', 'MachineDeployment', 'Cluster', 'ClusterClass'],
      deciding: 'Cluster',
      taints: ['dedicated=db:NoSchedule'],
      notes: expect.stringContaining('off by default'),
    });
  });

  it("takes the ClusterClass's list where the Cluster has none", () => {
    expect(ownershipIn([...nodes, ...owners, topology(entry()), standard])).toMatchObject({
      deciding: 'ClusterClass',
      taints: ['large:NoSchedule'],
    });
  });

  it('ends at the MachineDeployment in a Cluster with no topology', () => {
    expect(ownershipIn([...nodes, ...owners, capi('Cluster', 'prod', {})])).toMatchObject({
      chain: ['Machine', 'MachineSet', 'MachineDeployment'],
      deciding: 'MachineDeployment',
    });
  });

  it("goes by the node's annotations where nothing was read, and names the flag", () => {
    expect(ownershipIn(nodes)).toMatchObject({
      chain: ['Machine?', 'MachineSet?'],
      deciding: undefined,
      notes: expect.stringContaining('--management-context'),
    });
  });

  it.each([
    ['v1beta2', { spec: { taints: [DB] } }],
    ['v1beta1', { taints: [DB] }],
  ])("reads a control plane's list in %s", (version, machineTemplate) => {
    const controlPlane = capi('KubeadmControlPlane', 'cp', { machineTemplate }, { version });
    const objects = [controlPlane, machineNode('cp-1', 'KubeadmControlPlane/cp', [])];
    expect(ownershipIn(objects, 'cp-1')).toMatchObject({
      deciding: 'KubeadmControlPlane',
      taints: ['dedicated=db:NoSchedule'],
    });
  });

  it("does not take another cluster's Machine for a node of the same name", () => {
    expect(ownershipIn([node('db-1'), ...owners]).chain).toEqual([]);
  });

  it("lists a topology's entries that have no nodes, and gives a machine pool none of its taints", () => {
    const workers = { ...entry([DB]), machinePools: [{ name: 'batch', class: 'spot', taints: [DB] }] };
    const pools = poolsOf(viewOf([...nodes, ...owners, topology(workers)]));
    expect(pools.map(({ name, taints }) => [name, taints.length])).toEqual([
      ['db', 1],
      ['prod/batch', 0],
      ['prod/web', 0],
    ]);
    expect(poolOwnership(pools[1]).notes).toContain(MACHINE_POOL_NOTE);
  });
});
