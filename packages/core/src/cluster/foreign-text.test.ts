import { describe, expect, test } from 'vitest';
import { node, nodePool, pod, viewOf, workload } from '../testing/index.ts';
import { quoted, quotedOfOwn, withoutForeignNames } from './foreign-text.ts';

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
  ['probe of ml/train-0:8080 failed.', 'probe of [hidden]:8080 failed.'],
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

describe('where teams share names, or a namespace is called like a word', () => {
  const claim = { name: 'disk', persistentVolumeClaim: { claimName: 'data-db-0' } };
  const volume = (name, namespace) => ({
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { name },
    spec: { claimRef: { namespace, name: 'data' } },
  });
  const team = viewOf([
    node('n1'),
    nodePool('gpu', { taints: [{ key: 'ml/train', effect: 'NoSchedule' }] }),
    pod('db-0', {
      namespace: 'shop',
      labels: { 'ml/postgres': 'yes' },
      tolerations: [{ key: 'app/web', operator: 'Exists' }],
      volumes: [claim],
    }),
    ...['default', 'app'].map((namespace) => pod('web', { namespace })),
    ...['postgres', 'data-db-0', 'train'].map((name) => pod(name, { namespace: 'ml' })),
    volume('models-1', 'ml'),
    volume('orders-1', 'shop'),
  ]).seenBy(new Set(['shop']));

  test.each([
    'persistentvolumeclaim "data-db-0" not found',
    'MountVolume.SetUp failed for volume "postgres" : secret "postgres" not found',
    'pods "db-1" is forbidden: error looking up service account shop/default: serviceaccount "default" not found',
    'violates PodSecurity: container "app" must not run as root',
    'Back-off pulling image "ghcr.io/ml/train/base:2": Head "https://ghcr.io/v2/ml/train/base/manifests/2"',
    'did not tolerate ml/train:NoSchedule, and tolerates app/web',
    'the volume orders-1 is not ready',
  ])("%s stays in a text about the team's own pod", (text) => {
    expect(withoutForeignNames(team, quotedOfOwn(team, text), '')).toBe(text);
  });

  test("the keys of a pool and of the team's own objects are no names", () => {
    const text = '{"labels":{"ml/postgres":"yes"},"tolerations":[{"key":"app/web"},{"key":"ml/train"}]}';
    expect(withoutForeignNames(team, text, '')).toBe(text);
    expect(withoutForeignNames(team, 'held by default/web', '')).toBe('held by [hidden]');
  });

  test.each([
    ['cannot attach "models-1": in use', 'cannot attach "[hidden]": in use'],
    ['denied for system:serviceaccount:ml:builder', 'denied for [hidden]'],
    ['secret "postgres" not found', 'secret "[hidden]" not found'],
  ])('%s loses the name in a text about a node', (text, shown) => {
    expect(quoted(team, text)).toBe(shown);
  });
});
