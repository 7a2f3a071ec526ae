import { expect, test } from 'vitest';
import { node, pod, viewOf, workload } from '../testing/index.ts';
import { quoted, withoutForeignNames } from './foreign-text.ts';

const all = viewOf([
  node('gpu-1', { taints: ['ml/reserved=ml-jobs:NoSchedule'] }),
  pod('web-1', { namespace: 'shop' }),
  ...['web-1', 'train-0', 'gpu-1'].map((name) => pod(name, { namespace: 'ml', node: 'gpu-1' })),
  ...['node', 'anti-affinity', 'ml-jobs'].map((name) => workload('Deployment', name, { namespace: 'ml' })),
]);
const view = all.seenBy(new Set(['shop']));

test.each([
  ['Preempted by ml/train-0 on node gpu-1.', 'Preempted by [hidden] on node gpu-1.'],
  ['Preempted by pod 0b5e55ed-1111-4222-8333-444455556666', 'Preempted by pod [hidden]'],
  ['held by Pod/ml/long-gone: retrying', 'held by Pod/[hidden]: retrying'],
  ['used by pod(s) gone-1, train-0, web-1', 'used by pod(s) [hidden], [hidden], web-1'],
  ['deployment "node" in namespace ml', 'deployment "[hidden]" in namespace [hidden]'],
  ['evicting web-1_ml(1) for web-1_shop(2)', 'evicting [hidden](1) for web-1_shop(2)'],
  ['Post "https://hook.ml.svc:443/check"', 'Post "https://[hidden]:443/check"'],
])('%s loses the names of other teams', (text, shown) => {
  expect(quoted(view, text)).toBe(shown);
  expect(quoted(all, text)).toBe(text);
});

test.each([
  "0/3 nodes are available: 1 node(s) didn't match pod anti-affinity rules, 2 Insufficient nvidia.com/gpu.",
  "1 node(s) didn't match Pod's node affinity/selector, 1 node(s) had untolerated taint {ml/reserved: ml-jobs}",
  'Back-off pulling image "ml/runtime:2" for shop/web-1',
  'volume "pvc-0b5e55ed-1111-4222-8333-444455556666" is not ready',
])('%s stays as it is', (text) => {
  expect(quoted(view, text)).toBe(text);
});

test('a plan that deletes a pod does not bring its name out', () => {
  expect(quoted(view.with({ removePods: all.podsOn('gpu-1') }), 'held by train-0')).toBe('held by [hidden]');
});

test('a guess is repeated whether it is right or wrong', () => {
  expect(withoutForeignNames(view, 'There is no Pod ml/train-0.', '')).toBe('There is no Pod [hidden].');
  expect(withoutForeignNames(view, 'There is no Pod ml/train-0.', 'ml train-0')).toContain('ml/train-0');
});
