import { node, pod } from '@taintmap/core/testing';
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
