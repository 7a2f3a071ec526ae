import { expect, it } from 'vitest';
import { node, pod, workload } from '../../../testing/index.ts';
import { linter } from '../testing/lint.ts';

const find = linter('eviction-loop');
const NODES = [node('ded-1', { taints: ['team=ledger:NoExecute'] }), node('plain-1')];
const TIMED = { operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 };
const EXACT = { key: 'team', value: 'ledger', effect: 'NoExecute' };
const running = (nodeName, tolerations) =>
  pod('ledger-0', { owner: 'StatefulSet/ledger', node: nodeName, tolerations });

it('finds a timed catch-all that matches first, and advises reordering', () => {
  const [finding] = find([...NODES, running('ded-1', [TIMED, EXACT])]);
  expect(finding.names).toEqual(['ledger', 'ded-1']);
  expect(finding.message).toContain('team=ledger:NoExecute for only 5m');
  expect(finding.fix).toContain('move it below');
});

it('finds a DaemonSet that tolerates the taint for a time', () => {
  expect(find([...NODES, workload('DaemonSet', 'agent', { tolerations: [TIMED] })])).toHaveLength(1);
});

it('finds a template that names a node whose taint it does not tolerate', () => {
  expect(find([...NODES, workload('Deployment', 'tied', { nodeName: 'ded-1' })])[0].message).toContain(
    'nodeName',
  );
});

it.each([
  ['the unlimited toleration comes first', [...NODES, running('ded-1', [EXACT, TIMED])]],
  ['the pods run elsewhere', [...NODES, running('plain-1', [TIMED])]],
  ['nothing would make the pod again', [...NODES, pod('bare', { node: 'ded-1', tolerations: [TIMED] })]],
  [
    'the taint is a passing failure',
    [node('a', { taints: ['node.kubernetes.io/unreachable:NoExecute'] }), running('a', [TIMED])],
  ],
])('is quiet when %s', (_, objects) => {
  expect(find(objects)).toEqual([]);
});
