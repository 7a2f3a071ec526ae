import { expect, it } from 'vitest';
import { linter } from '../../../questions/findings/testing/lint.ts';
import { ownerChange } from '../../../questions/owner-change/index.ts';
import { capi, machineNode, taint, viewOf } from '../../../testing/index.ts';
import { poolOwnership, poolsOf } from '../index.ts';

const GPU = taint('gpu=a100:NoSchedule');
const CILIUM = taint('node.cilium.io/agent-not-ready:NoExecute');
const joining = (taints) => ({ joinConfiguration: { nodeRegistration: { taints } } });

function workers(taints, onNode = []) {
  const bootstrap = { configRef: { kind: 'KubeadmConfigTemplate', name: 'join' } };
  return [
    machineNode('a', 'MachineDeployment/gpu', onNode),
    capi('MachineDeployment', 'gpu', { clusterName: 'prod', template: { spec: { bootstrap } } }),
    {
      ...capi('KubeadmConfigTemplate', 'join', { template: { spec: joining(taints) } }),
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
