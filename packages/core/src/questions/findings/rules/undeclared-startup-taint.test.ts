import { expect, it } from 'vitest';
import { node, taint } from '../../../testing/index.ts';
import { aged, linter, nodePool } from '../testing/lint.ts';

const CILIUM = 'node.cilium.io/agent-not-ready=true:NoExecute';
const OWN = 'example.com/warming:NoSchedule';
const member = (name, minutes, ...taints) =>
  node(name, { taints, labels: { 'karpenter.sh/nodepool': 'main' }, metadata: aged(minutes) });

it.each([
  ['Add {key: node.cilium.io', {}, [member('a', 1, CILIUM)]],
  ['Move {key: node.cilium.io', { taints: [taint(CILIUM)] }, []],
  ['Add {key: example.com/warming', {}, [member('a', 1, OWN), member('b', 2, OWN), member('c', 60)]],
])('advises "%s"', (fix, spec, nodes) => {
  expect(linter('undeclared-startup-taint')([nodePool('main', spec), ...nodes])).toMatchObject([
    { names: ['main'], fix: expect.stringContaining(fix) },
  ]);
});

it.each([
  ['is declared', { startupTaints: [taint(CILIUM)] }, [member('a', 1, CILIUM)]],
  ["is Karpenter's own", {}, [member('a', 1, 'karpenter.sh/unregistered:NoExecute')]],
  ['an old node has too', {}, [member('a', 1, OWN), member('b', 60, OWN), member('c', 60)]],
])('is quiet about a taint that %s', (_, spec, nodes) => {
  expect(linter('undeclared-startup-taint')([nodePool('main', spec), ...nodes])).toEqual([]);
});
