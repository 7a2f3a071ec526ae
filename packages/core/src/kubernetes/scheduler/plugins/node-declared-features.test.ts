import { expect, test } from 'vitest';
import { project } from '../../../cluster/projection/project.ts';
import { clusterOf, node, pod } from '../../../testing/objects.ts';
import { judge } from '../judge.ts';
import { blockersOf, judged } from '../testing/objects.ts';

function declaring(name, ...declaredFeatures) {
  const made = node(name);
  return { ...made, status: { ...made.status, declaredFeatures } };
}

const restarting = (action) => ({ initContainers: [{ name: 'side', restartPolicyRules: [{ action }] }] });
const mounted = (fields) => ({ containers: [{ name: 'main', volumeMounts: [{ name: 'data', ...fields }] }] });

test.each([
  ['RestartAllContainersOnContainerExits', restarting('RestartAllContainers'), restarting('Restart')],
  ['UserNamespacesHostNetworkSupport', { hostNetwork: true, hostUsers: false }, { hostNetwork: true }],
  ['VolumeBindMountOptions', mounted({ bindMountOptions: ['noexec'] }), mounted({ readOnly: true })],
])('a node must declare %s for a pod that uses it, and for no other', (feature, using, plain) => {
  const nodes = [declaring('a', 'Other', feature), declaring('b', 'Other'), node('c')];
  expect(blockersOf(using, nodes)).toEqual({ a: [], b: ['feature-missing'], c: ['feature-missing'] });
  expect(blockersOf(plain, nodes)).toEqual({ a: [], b: [], c: [] });
});

test.each([
  ['1.35.0', null],
  ['1.36.0', "0/1 nodes are available: 1 node(s) didn't match Pod's required features."],
])('where no node declares any, the scheduler of %s says %j', (kubernetesVersion, message) => {
  expect(judged(restarting('RestartAllContainers'), [node('a')], { kubernetesVersion }).message).toBe(
    message,
  );
});

test('a node that has no status is not ruled out, and not checked', () => {
  const cluster = clusterOf([pod('app', restarting('RestartAllContainers'))], { kubernetesVersion: '1.36' });
  cluster.apply(project({ kind: 'Node', metadata: { name: 'a' } }, { origin: { file: 'nodes.yaml' } }));
  const judgement = judge(cluster.view(), cluster.view().pod('default', 'app'));
  expect(judgement.feasibleNodes).toHaveLength(1);
  expect(judgement.notChecked).toContainEqual({ type: 'undeclared-nodes', nodes: ['a'] });
});
