import { expect, test } from 'vitest';
import { node } from '../../../testing/objects.ts';
import { judge } from '../judge.ts';
import { blockersOf, judged } from '../testing/objects.ts';

test.each([
  [
    'a bound pod is judged as if it named no node',
    { node: 'gone', status: { phase: 'Pending' } },
    [node('a')],
    { a: [] },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});

test('a new pod that names a node fits no other', () => {
  const { view, pod: unnamed } = judged({}, [node('a'), node('b')]);
  const judgement = judge(view, { ...unnamed, nodeName: 'b' });
  expect(view.nodes.map((each) => judgement.blockers(each))).toEqual([
    [{ type: 'node-name', wanted: 'b' }],
    [],
  ]);
});
