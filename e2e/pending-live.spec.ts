import { node, pod, workload } from '@taintmap/core/testing';
import { testOnCluster } from './support/live.ts';
import { expect } from './support/test.ts';

const test = testOnCluster({
  scheduler: true,
  objects: [node('worker', { taints: ['team=billing:NoSchedule'] }), { ...pod('web'), status: undefined }],
});

test('a pod that waits on a taint is bound once the taint is removed in the page', async ({
  live,
  cluster,
  page,
}) => {
  const { id } = await live.json('/status');
  await page.goto(live.link(`/s/${id}/pending`));
  const explanation = page.getByRole('article', { name: 'Explanation' });
  const boundTo = async () => (await cluster.api.get('/api/v1/namespaces/default/pods/web')).spec.nodeName;

  await expect(explanation).toContainText('On worker, the taint team=billing:NoSchedule is not tolerated.');
  await expect(explanation.getByRole('heading', { name: /^The scheduler said, \w+ ago$/ })).toBeVisible();
  await expect(explanation.getByRole('blockquote')).toContainText(
    '0/1 nodes are available: 1 node(s) had untolerated taint(s).',
  );

  await explanation.getByRole('button', { name: 'Stage this edit' }).click();
  await expect(explanation).toContainText('As it would be with the staged plan');
  await expect(explanation).toContainText('It fits on 1 of 1 node (worker)');
  expect(await boundTo()).toBeUndefined();

  await page.getByRole('button', { name: 'Review plan' }).click();
  await page.getByRole('button', { name: /^Apply/ }).click();
  await page
    .getByRole('form', { name: 'Apply the plan' })
    .getByRole('button', { name: /^Apply/ })
    .click();
  await expect.poll(boundTo).toBe('worker');
  await page.keyboard.press('Escape');
  await expect(explanation.getByText('Scheduled on worker', { exact: true })).toBeVisible();
  await expect(explanation).not.toContainText('As it would be with the staged plan');
});

test('once its pod is replaced, the explanation shows the workload whole, even from an older link', async ({
  live,
  cluster,
  page,
}) => {
  const fields = { owner: 'StatefulSet/db', nodeSelector: { disk: 'none' } };
  await cluster.create([workload('StatefulSet', 'db'), { ...pod('db-0', fields), status: undefined }]);
  const { id } = await live.json('/status');
  await page.goto(live.link(`/s/${id}/pending?namespace=default&name=db-0`));
  await expect(page).toHaveURL(/of=StatefulSet%2Fdb/);
  const link = page.url();

  await cluster.create([pod('db-1', { owner: fields.owner, node: 'worker' })]);
  await cluster.api.delete('/api/v1/namespaces/default/pods/db-0');
  const explanation = page.getByRole('article', { name: 'Explanation' });
  await expect(explanation).toContainText(/StatefulSet default\/db.*Every pod is ready \(1 of 1\)/);
  await page.goto(link);
  await expect(explanation).toContainText('Every pod is ready (1 of 1)');
});
