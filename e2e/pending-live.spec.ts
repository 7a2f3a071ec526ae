import { node, pod, workload } from '@taintmap/core/testing';
import { testOnCluster } from './support/live.ts';
import { expect, expectAccessible } from './support/test.ts';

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

test('the victim that is named is preempted, and its replacement is told by whom', async ({
  live,
  cluster,
  page,
}) => {
  const nodeSelector = { pool: 'tight' };
  const priorityClass = (name, value) => ({
    apiVersion: 'scheduling.k8s.io/v1',
    kind: 'PriorityClass',
    metadata: { name },
    value,
  });
  const large = { nodeSelector, requests: { cpu: '3' } };
  const urgent = { ...large, priorityClassName: 'urgent' };
  await cluster.create([
    priorityClass('urgent', 100),
    priorityClass('usual', 10),
    node('tight-1', { labels: nodeSelector }),
    node('tight-2', { labels: nodeSelector, taints: ['spot:PreferNoSchedule'] }),
    pod('api-aaaaa', { ...large, node: 'tight-1', owner: 'ReplicaSet/api' }),
    pod('cache', { ...large, node: 'tight-2', priorityClassName: 'usual' }),
    pod('small', { nodeSelector, node: 'tight-2' }),
    workload('Deployment', 'train', urgent),
  ]);
  const { id } = await live.json('/status');
  const open = (search) => page.goto(live.link(`/s/${id}/pending?namespace=default&${search}`));
  const explanation = page.getByRole('article', { name: 'Explanation' });

  await open('name=small');
  await expect(explanation).toContainText(/Most likely tight-1.+fewer PreferNoSchedule taints/);
  await expectAccessible(page);
  await open('kind=Deployment&name=train');
  await expect(explanation).toContainText('It would preempt default/api-aaaaa on tight-1');
  await expectAccessible(page);

  await cluster.create([{ ...pod('train-1', urgent), status: undefined }]);
  await expect
    .poll(() => cluster.kubectl('get', 'events', '--field-selector=reason=Preempted'))
    .toContain('api-aaaaa');
  await cluster.create([{ ...pod('api-bbbbb', { ...large, owner: 'ReplicaSet/api' }), status: undefined }]);
  await expect(async () => {
    await open('name=api-bbbbb');
    await expect(explanation).toContainText('default/train-1 preempted api-aaaaa on tight-1', {
      timeout: 5000,
    });
  }).toPass();
});
