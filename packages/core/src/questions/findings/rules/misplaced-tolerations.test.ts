import { expect, it } from 'vitest';
import { node, pod, workload } from '../../../testing/index.ts';
import { linter } from '../testing/lint.ts';

const find = linter('misplaced-tolerations');
const tolerations = [{ key: 'pool', value: 'ops', effect: 'NoSchedule' }];
const OPS = node('ops-1', { taints: ['pool=ops:NoSchedule'] });

it.each([
  ['spec.template.spec.containers[0].tolerations', ({ spec }) => spec.template.spec.containers[0]],
  ['spec.template.tolerations', ({ spec }) => spec.template],
  ['spec.tolerations', ({ spec }) => spec],
])('finds %s, and says that the pod would fit once they are moved', (path, holderOf) => {
  const reporter = workload('Deployment', 'reporter');
  holderOf(reporter).tolerations = tolerations;
  const [finding] = find([OPS], { written: [reporter] });
  expect(finding.message).toContain(`has ${path},`);
  expect(finding.fix).toBe(
    'Move them to spec.template.spec.tolerations. Once they are moved, it would fit the taints of Node ops-1.',
  );
});

it('is quiet when they are in the pod spec', () => {
  expect(
    find([OPS], { written: [workload('Deployment', 'a', { tolerations }), pod('b', { tolerations })] }),
  ).toEqual([]);
});
