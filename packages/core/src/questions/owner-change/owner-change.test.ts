import { describe, expect, it } from 'vitest';
import { poolsOf } from '../../providers/pools/index.ts';
import { parseTaintInput } from '../../simulation/plan/index.ts';
import {
  always,
  capi,
  machineDeployment,
  node,
  nodePool,
  once,
  taint,
  topology,
  viewOf,
} from '../../testing/index.ts';
import { ownerChange } from './owner-change.ts';

function generate(objects, edit, options = {}) {
  const [pool] = poolsOf(viewOf(objects));
  return ownerChange({ pool, changes: parseTaintInput(edit).changes, propagation: 'Always', ...options });
}

const patchOf = ({ command }) => JSON.parse(/ -p '(.*)'$/.exec(command)[1]);
const GPU = 'gpu=a100:NoSchedule';
const members = (labels, taints = [GPU]) => ['a', 'b'].map((name) => node(name, { labels, taints }));

describe('a managed pool', () => {
  it('EKS gets only the difference, in its own spelling', () => {
    const context = 'arn:aws:eks:eu-west-1:123456789012:cluster/prod';
    expect(
      generate(members({ 'eks.amazonaws.com/nodegroup': 'gpu' }), 'gpu- hold:PreferNoSchedule', {
        destination: { context },
      }).command,
    ).toBe(
      'aws eks update-nodegroup-config --cluster-name=prod --nodegroup-name=gpu --region=eu-west-1 --taints ' +
        `'{"addOrUpdateTaints":[{"key":"hold","effect":"PREFER_NO_SCHEDULE"}],"removeTaints":[{"key":"gpu","value":"a100","effect":"NO_SCHEDULE"}]}'`,
    );
  });

  it('AKS says what is left to fill in', () => {
    const change = generate(members({ 'kubernetes.azure.com/agentpool': 'gpu' }), 'gpu-');
    expect(change.notes[0]).toBe('Fill in CLUSTER_NAME and RESOURCE_GROUP.');
  });

  it.each([
    ["the platform's own taint", 'kubernetes.azure.com/scalesetpriority-', 'The platform sets'],
    ['a taint that the pool lacks', 'hold-', 'nothing to change'],
    ['a taint with no value', 'hold:NoSchedule', 'has no value'],
    ['a condition', 'node.kubernetes.io/not-ready:NoSchedule', 'belongs to one node'],
  ])('has no command for %s', (_, edit, words) => {
    const spot = members({ 'kubernetes.azure.com/agentpool': 'spot' }, [
      'kubernetes.azure.com/scalesetpriority=spot:NoSchedule',
    ]);
    expect(generate(spot, edit).reason).toContain(words);
  });
});

it.each([
  ['hold=on:NoSchedule', 'unavailable'],
  ['hold=on:PreferNoSchedule', 'command'],
  ['CriticalAddonsOnly=true:NoSchedule', 'command'],
])("AKS's system pool answers %s with a %s", (edit, type) => {
  const system = members(
    { 'kubernetes.azure.com/agentpool': 'sys', 'kubernetes.azure.com/mode': 'system' },
    [],
  );
  expect(generate(system, edit).type).toBe(type);
});

describe('a NodePool', () => {
  const nodes = members({ 'karpenter.sh/nodepool': 'gpu' });

  it('can lose a taint that GKE would keep', () => {
    expect(
      generate(
        [nodePool('arm', { taints: [taint('kubernetes.io/arch=arm64:NoSchedule')] })],
        'kubernetes.io/arch-',
      ).taints,
    ).toEqual([]);
  });

  it.each([
    ['general-purpose', 'eks.amazonaws.com', 'unavailable'],
    ['general-purpose', 'karpenter.k8s.aws', 'command'],
    ['mine', 'eks.amazonaws.com', 'command'],
  ])('named %s, of %s, gets a %s', (name, group, type) => {
    expect(generate([nodePool(name, { nodeClassRef: { group } })], 'hold:NoSchedule').type).toBe(type);
  });

  it('is patched under a test, with a warning that its nodes are replaced', () => {
    const change = generate([...nodes, nodePool('gpu', { taints: [taint(GPU)] })], 'hold:NoSchedule');
    const path = '/spec/template/spec/taints';
    expect(patchOf(change)).toEqual([
      { op: 'test', path, value: [taint(GPU)] },
      { op: 'add', path, value: [taint(GPU), taint('hold:NoSchedule')] },
    ]);
    expect(change.warnings).toEqual([expect.stringContaining("Karpenter replaces the pool's nodes")]);
  });

  it('is not patched unread', () => {
    expect(generate(nodes, 'hold:NoSchedule').reason).toContain('could lose its other taints');
  });
});

describe('Cluster API', () => {
  const DB = always('dedicated=db:NoSchedule');
  const { nodes, owners } = machineDeployment('db', [DB]);
  const fleet = (inCluster, inClass?) => [
    ...nodes,
    ...owners,
    topology({ machineDeployments: [{ name: 'db', class: 'large', taints: inCluster }] }),
    capi('ClusterClass', 'standard', {
      workers: { machineDeployments: [{ class: 'large', taints: inClass }] },
    }),
  ];

  it('patches the top-most owner, in the management cluster, with the chosen propagation', () => {
    const change = generate(fleet([DB]), 'hold:NoSchedule', {
      propagation: 'OnInitialization',
      destination: { context: 'prod', kubeconfig: '/both' },
      managementContext: 'fleet',
    });
    expect(change.command).toMatch(
      /^kubectl --kubeconfig=\/both --context=fleet patch clusters.v1beta2.cluster.x-k8s.io\/prod -n fleet /,
    );
    expect(change.taints).toEqual([DB, once('hold:NoSchedule')]);
  });

  it("copies the ClusterClass's taints, because a Cluster's list replaces them", () => {
    expect(generate(fleet(undefined, [DB]), 'hold:NoSchedule')).toMatchObject({
      target: 'Cluster fleet/prod',
      taints: [DB, always('hold:NoSchedule')],
    });
  });

  it('copies them from the MachineDeployment where the ClusterClass was not read', () => {
    expect(generate(fleet(undefined).slice(0, -1), 'hold:NoSchedule').taints).toEqual([
      DB,
      always('hold:NoSchedule'),
    ]);
  });

  it.each([
    ['Always', 1],
    ['OnInitialization', 0],
  ])(
    'warns of eviction only where a NoExecute taint reaches the nodes of today: %s',
    (propagation, count) => {
      expect(generate(fleet([DB]), 'hold:NoExecute', { propagation }).warnings).toHaveLength(count);
    },
  );

  it('takes the list away with its last taint, since it may not be empty', () => {
    expect(patchOf(generate(fleet([DB]), 'dedicated-')).at(-1).op).toBe('remove');
  });

  it('warns where that changes a ClusterClass', () => {
    expect(generate(fleet(undefined, [DB]), 'dedicated-')).toMatchObject({
      target: 'ClusterClass fleet/standard',
      warnings: [expect.stringContaining('every Cluster')],
    });
  });

  it.each([
    [
      "would bring the ClusterClass's taints in",
      fleet([DB], [always('old:NoSchedule')]),
      'dedicated-',
      'Remove them there first',
    ],
    ['uses a reserved key', fleet([DB]), 'node-role.kubernetes.io/control-plane:NoSchedule', 'reserved key'],
    ['goes to objects that were not read', nodes, 'hold:NoSchedule', '--management-context'],
    [
      'is for a machine pool',
      [topology({ machinePools: [{ name: 'batch' }] })],
      'hold:NoSchedule',
      'do not yet take effect',
    ],
  ])('gives no patch that %s', (_, objects, edit, words) => {
    expect(generate(objects, edit).reason).toContain(words);
  });
});
