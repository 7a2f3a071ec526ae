import { expect, it } from 'vitest';
import { node, pod } from '../../../testing/index.ts';
import { linter, tolerate } from '../testing/lint.ts';

const find = linter('legacy-master');
const MASTER = 'node-role.kubernetes.io/master';
const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';
const NEW = node('cp-new', { taints: [`${CONTROL_PLANE}:NoSchedule`] });

it('finds the old taint, and advises adding the new toleration beside the old', () => {
  const [nodes, workloads] = find([
    node('cp-old', { taints: [`${MASTER}:NoSchedule`] }),
    node('cp-both', { taints: [`${MASTER}:NoSchedule`, `${CONTROL_PLANE}:NoSchedule`] }),
    NEW,
    pod('login', { tolerations: [tolerate(MASTER, { effect: 'NoSchedule' })] }),
  ]);
  expect(nodes.names).toEqual(['cp-both', 'cp-old']);
  expect(workloads.names).toEqual(['login']);
  expect(workloads.fix).toMatch(
    /^Add the toleration {key: node-role.kubernetes.io\/control-plane,.*Keep the old one/,
  );
});

it.each([
  ['both keys', [tolerate(MASTER), tolerate(CONTROL_PLANE)]],
  ['everything', [tolerate(MASTER), { operator: 'Exists' }]],
])('is quiet on a workload that tolerates %s', (_, tolerations) => {
  expect(find([NEW, pod('login', { tolerations })])).toEqual([]);
});
