import { expect, it } from 'vitest';
import { node } from '../../../testing/index.ts';
import { linter, nodePool } from '../testing/lint.ts';

const find = linter('invalid-taint');
const machines = (taints) => ({
  apiVersion: 'cluster.x-k8s.io/v1beta2',
  kind: 'MachineDeployment',
  metadata: { name: 'workers' },
  spec: { template: { spec: { taints } } },
});

it('refuses a second value for one key and effect, and accepts a second effect', () => {
  const written = [
    node('bad-1', { taints: ['tenant=red:PreferNoSchedule', 'tenant=blue:PreferNoSchedule'] }),
    node('good-1', { taints: ['tenant=red:NoSchedule', 'tenant=red:NoExecute'] }),
  ];
  const [finding, ...rest] = find([], { written });
  expect(rest).toEqual([]);
  expect(finding).toMatchObject({ severity: 'error', names: ['bad-1'] });
  expect(finding.message).toContain('spec.taints[1]: taints must be unique by key and effect');
  expect(finding.fix).toContain('a key of its own');
});

it.each([
  [
    "a cloud's spelling of the effect",
    nodePool('gpu', { taints: [{ key: 'gpu', effect: 'NO_SCHEDULE' }] }),
    'taints[0].effect',
  ],
  ['a missing propagation', machines([{ key: 'a', effect: 'NoSchedule' }]), 'propagation'],
  [
    'a reserved key',
    machines([{ key: 'node.kubernetes.io/a', effect: 'NoSchedule', propagation: 'Always' }]),
    'taints[0].key',
  ],
])('finds %s, in a file or in a cluster', (_, object, words) => {
  expect(find([], { written: [object] })[0].message).toContain(words);
  expect(find([object])[0].message).toContain(words);
});

it("is quiet on valid taints, and on another project's kind of the same name", () => {
  const foreign = {
    ...nodePool('a', { taints: [{ effect: 'x' }] }),
    apiVersion: 'hypershift.openshift.io/v1beta1',
  };
  expect(
    find([], { written: [machines([{ key: 'a', effect: 'NoSchedule', propagation: 'Always' }]), foreign] }),
  ).toEqual([]);
});
