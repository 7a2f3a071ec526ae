import { expect, it } from 'vitest';
import { nodeChangesOf } from '../simulation/plan/node-changes.ts';
import { node, planOf, viewOf } from '../testing/index.ts';
import { drainCommand, labelCommand, planCommands } from './node-commands.ts';

const view = viewOf([
  node('a', { taints: ['k=1:NoSchedule'], labels: { team: 'old' } }),
  node('b'),
  node('-x;y'),
]);
const patchesOf = (plan) =>
  planCommands(undefined, nodeChangesOf(view, plan).changes).map((command) =>
    JSON.parse(/ -p '(.*)'$/.exec(command)[1]).map(({ op, path }) => `${op} ${path}`),
  );

it('changes the taints and the cordon of a node in one write, after testing its UID and its list', () => {
  expect(patchesOf(planOf(['a b', 'k=2:NoSchedule'], ['a', 'cordon']))).toEqual([
    [
      'test /metadata/uid',
      'test /spec/taints',
      'remove /spec/taints/0',
      'add /spec/taints/-',
      'add /spec/unschedulable',
    ],
    ['test /metadata/uid', 'test /spec/taints', 'add /spec/taints'],
  ]);
});

it('overwrites only the value of a label that was seen', () => {
  expect(labelCommand(undefined, [view.node('a'), view.node('b')], 'team', 'new')).toBe(
    `kubectl label nodes b team=new && kubectl patch node/a --type=json -p '[{"op":"test","path":"/metadata/labels/team","value":"old"},{"op":"add","path":"/metadata/labels/team","value":"new"}]'`,
  );
});

it.each([
  [{ context: 'my $(prod)', kubeconfig: '/a b' }, "kubectl '--kubeconfig=/a b' '--context=my $(prod)'"],
  [{ context: 'prod', kubeconfigList: '/a b:/c' }, "KUBECONFIG='/a b:/c' kubectl --context=prod"],
])('keeps a name and the destination %j as text', (destination, start) => {
  expect(drainCommand(destination, [view.node('-x;y')])).toBe(`${start} drain --ignore-daemonsets -- '-x;y'`);
});
