import { expect, test } from 'vitest';
import { sourceId } from './source-id.ts';

const idOf = (name) => sourceId({ type: 'live', name });

test.each(['prod', 'kind-dev', 'gke_shop_europe-west1_prod'])('the plain name %s is its own ID', (name) => {
  expect(idOf(name)).toBe(name);
});

test('other names get distinct IDs that need no escaping, and never those of the demo, files or uploads', () => {
  const names = [
    'arn:aws:eks:eu-west-1:1:cluster/prod',
    'arn:aws:eks:eu-west-2:1:cluster/prod',
    'admin@prod',
  ];
  const ids = [...names, '..', '生产', '测试', 'x'.repeat(300), 'demo', 'files', 'upload-1'].map(idOf);
  expect(new Set(ids).size).toBe(ids.length);
  for (const id of ids) expect(id).toMatch(/^context-[\w-]{12,70}$/);
});
