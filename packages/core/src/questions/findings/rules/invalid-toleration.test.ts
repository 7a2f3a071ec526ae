import { expect, it } from 'vitest';
import { node, pod, workload } from '../../../testing/index.ts';
import { lint, linter } from '../testing/lint.ts';

const find = linter('invalid-toleration');
const GT = { key: 'tier', operator: 'Gt', value: '3' };

it("reports both fields of a cloud's spelling, and never folds case", () => {
  const tolerations = [{ key: 'pool', operator: 'EQUAL', value: 'warehouse', effect: 'NO_SCHEDULE' }];
  const objects = [
    node('db-1', { taints: ['pool=warehouse:NoSchedule'] }),
    workload('StatefulSet', 'warehouse', { tolerations }),
  ];
  expect(find(objects).map(({ fix }) => fix)).toEqual(['Write NoSchedule.', 'Write Equal.']);
  expect(lint(objects).filter(({ severity }) => severity === 'warning')).toEqual([]);
});

it.each([
  ['a boolean', true, '--set-string'],
  ['a number', 1, 'Put it in quotes'],
  ['quotes inside the value', '"true"', 'Remove the quotes'],
])('refuses %s as a value', (_, value, fix) => {
  const [finding] = find([], {
    written: [workload('Deployment', 'web', { tolerations: [{ key: 'reserved', value }] })],
  });
  expect(finding.severity).toBe('error');
  expect(finding.message).toContain('spec.template.spec.tolerations[0].value');
  expect(finding.fix).toContain(fix);
});

it('warns of Gt and Lt, unless a real pod already uses them', () => {
  const written = [workload('Deployment', 'web', { tolerations: [GT] })];
  expect(find([], { written })).toMatchObject([{ severity: 'warning', names: ['web'] }]);
  expect(find([pod('old', { node: 'a', tolerations: [GT] })], { written })).toEqual([]);
});

it('is quiet on valid tolerations', () => {
  expect(
    find([], { written: [workload('Deployment', 'web', { tolerations: [{ key: 'a', value: 'true' }] })] }),
  ).toEqual([]);
});
