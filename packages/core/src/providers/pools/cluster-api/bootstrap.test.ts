import { expect, it } from 'vitest';
import { linter } from '../../../questions/findings/testing/lint.ts';
import { ownerChange } from '../../../questions/owner-change/index.ts';
import { capi, machineNode, taint, viewOf } from '../../../testing/index.ts';
import { poolOwnership, poolsOf } from '../index.ts';

const GPU = taint('gpu=a100:NoSchedule');
const CILIUM = taint('node.cilium.io/agent-not-ready:NoExecute');
const joining = (taints, kubeletExtraArgs) => ({
  joinConfiguration: { nodeRegistration: { taints, kubeletExtraArgs } },
});
const flag = (text) => ({ 'register-with-taints': text, 'node-labels': 'private' });

function workers(taints, onNode = [], args?) {
  const bootstrap = { configRef: { kind: 'KubeadmConfigTemplate', name: 'join' } };
  return [
    machineNode('a', 'MachineDeployment/gpu', onNode),
    capi('MachineDeployment', 'gpu', { clusterName: 'prod', template: { spec: { bootstrap } } }),
    {
      ...capi('KubeadmConfigTemplate', 'join', { template: { spec: joining(taints, args) } }),
      apiVersion: 'bootstrap.cluster.x-k8s.io/v1beta2',
    },
  ];
}

it("a template's taints are the pool's, and are changed there", () => {
  const [pool] = poolsOf(viewOf(workers([GPU, CILIUM], [GPU])));
  expect(pool).toMatchObject({ declared: true, taints: [GPU], startupTaints: [CILIUM] });
  expect(poolOwnership(pool).deciding).toMatchObject({ kind: 'KubeadmConfigTemplate', name: 'join' });
  expect(ownerChange({ pool, changes: [{ type: 'remove', key: 'gpu' }] }).reason).toContain(
    'KubeadmConfigTemplate fleet/join',
  );
});

it('a node without them has drifted, and a mistake in them is found', () => {
  expect(linter('pool-drift')(workers([GPU]))).toMatchObject([{ names: ['a'] }]);
  expect(linter('invalid-taint')(workers([{ key: 'gpu', effect: 'NO_SCHEDULE' }]))).toMatchObject([
    { names: ['join'] },
  ]);
});

it("an empty list takes kubeadm's own taint off a control plane", () => {
  const tainted = machineNode('a', 'KubeadmControlPlane/main', [
    taint('node-role.kubernetes.io/control-plane:NoSchedule'),
  ]);
  const taintsUnder = (list) =>
    poolsOf(viewOf([tainted, capi('KubeadmControlPlane', 'main', { kubeadmConfigSpec: joining(list) })]))[0]
      .taints;
  expect(taintsUnder([])).toEqual([]);
  expect(taintsUnder(undefined)).toHaveLength(1);
});

it.each([
  ['a map', flag('gpu=a100:NoSchedule,hold:NoExecute')],
  [
    'a list',
    Object.entries(flag('gpu=a100:NoSchedule,hold:NoExecute')).map(([name, value]) => ({ name, value })),
  ],
])("the kubelet's flag in %s replaces a worker's list, and no other flag is kept", (_, args) => {
  const objects = workers([taint('ignored:NoSchedule')], [GPU], args);
  const [pool] = poolsOf(viewOf(objects));
  expect(pool).toMatchObject({ declared: true, taints: [GPU, taint('hold:NoExecute')] });
  expect(poolOwnership(pool).notes.join()).toContain('register-with-taints replaces nodeRegistration.taints');
  expect(JSON.stringify(pool.bootstrap.object)).not.toContain('private');
  expect(linter('pool-drift')(objects)).toMatchObject([{ names: ['a'] }]);
});

it("the flag adds to a control plane's taints", () => {
  const kubeadmConfigSpec = joining(undefined, flag('gpu=a100:NoSchedule'));
  const [pool] = poolsOf(viewOf([capi('KubeadmControlPlane', 'main', { kubeadmConfigSpec })]));
  expect(pool.taints).toEqual([taint('node-role.kubernetes.io/control-plane:NoSchedule'), GPU]);
});

it('a mistake in the flag is found, and a placeholder is neither a mistake nor a taint', () => {
  expect(linter('invalid-taint')(workers(undefined, [], flag('gpu=a100')))).toMatchObject([
    { names: ['join'] },
  ]);
  const templated = workers([GPU], [], flag('zone={{ ds.meta_data.zone }}:NoSchedule'));
  expect(linter('invalid-taint')(templated)).toEqual([]);
  expect(poolsOf(viewOf(templated))[0].declared).toBe(false);
});
