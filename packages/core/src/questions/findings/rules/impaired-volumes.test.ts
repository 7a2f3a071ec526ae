import { expect, it } from 'vitest';
import { node, pod } from '../../../testing/index.ts';
import { linter } from '../testing/lint.ts';

const find = linter('impaired-volumes');
const taints = ['NodeWithImpairedVolumes=true:NoSchedule'];

it('puts impaired nodes on one line with their waiting pods, and advises a reboot', () => {
  const findings = find([
    node('a', { taints }),
    node('b', { taints }),
    pod('db-0', { node: 'a', status: { phase: 'Pending' } }),
  ]);
  expect(findings).toMatchObject([{ severity: 'error', names: ['a', 'b', 'db-0'], toChange: 2 }]);
  expect(findings[0].fix).toContain('reboot or replace');
  expect(findings[0].edit).toBeUndefined();
});

it('is quiet on other taints', () => {
  expect(find([node('a', { taints: ['volumes=ebs:NoSchedule'] })])).toEqual([]);
});
