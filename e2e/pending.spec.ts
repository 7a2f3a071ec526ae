import { writeFileSync } from 'node:fs';
import { node, pod } from '@taintmap/core/testing';
import { expect, expectAccessible, test } from './support/test.ts';

async function open(page, server, search = '') {
  const { id } = await server.json('/status');
  await page.goto(server.link(`/s/${id}/pending${search}`));
  return {
    list: page.getByRole('navigation', { name: 'Pending pods by cause' }),
    explanation: page.getByRole('article', { name: 'Explanation' }),
  };
}

function serveObjects(serve, items) {
  const path = test.info().outputPath('cluster.json');
  writeFileSync(path, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  return serve('-f', path);
}

test('explains a near miss, keeps the choice in the link, and copies as Markdown', async ({
  serve,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const { list, explanation } = await open(page, await serve('--demo'));
  await list.getByRole('link', { name: /^data\/\s*reporting/ }).click();
  await expect(explanation.getByRole('heading', { level: 2 })).toContainText('data/reporting-');
  await page.reload();

  await expect(explanation).toContainText('the toleration dedicated=db:NoSchedule has another value');
  await expect(explanation.getByRole('list', { name: 'Nodes left after each rule' })).toContainText('0 left');
  await explanation.getByRole('button', { name: /more groups/ }).click();
  await expect(explanation.getByRole('list', { name: 'Blocked nodes' })).toContainText('control-plane-01');
  await explanation.getByRole('button', { name: 'See how' }).click();
  await expect(
    explanation.getByText('kubectl --context=taintmap-demo patch deployment/reporting -n data').first(),
  ).toBeInViewport();
  await expectAccessible(page);

  await explanation.getByRole('button', { name: 'Copy as Markdown' }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(
      /^## Pod `data\/reporting-.*### The scheduler said.*### Every blocker.*```yaml\n +spec:.*```sh\n +kubectl --context=taintmap-demo patch/s,
    );
});

test('shows a staged fix as it would be, and the cluster as it is once discarded', async ({
  serve,
  page,
}) => {
  const { list, explanation } = await open(page, await serve('--demo'), '?namespace=data&name=search-2');
  await explanation.getByRole('button', { name: 'Stage this edit' }).click();
  await expect(explanation).toBeFocused();
  await expect(explanation.getByText(/^Without the plan: .*a cordon keeps new pods out/)).toBeInViewport();
  await expect(list.getByRole('link', { name: /^data\/\s*search/ })).toBeHidden();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Discard' }).click();
  await expect(explanation.getByText('Unschedulable', { exact: true })).toBeVisible();
});

test('finds where a running pod could run, when nothing is Pending', async ({ serve, page }) => {
  const nodes = [node('a'), node('b'), node('c', { taints: ['hold:NoSchedule'] })];
  const { list, explanation } = await open(
    page,
    await serveObjects(serve, [
      ...nodes,
      pod('cart', { node: 'a' }),
      pod('dns', { namespace: 'kube-system', node: 'a' }),
    ]),
  );
  await expect(page.getByText('No pod is Pending')).toBeVisible();
  await page.getByRole('searchbox').fill('car');
  await list.getByRole('link', { name: /cart/ }).click();
  await expect(explanation.getByRole('heading', { name: 'Fits on 2 nodes' })).toBeVisible();
  await expect(explanation).toContainText('The taint hold:NoSchedule is not tolerated.');
  await expectAccessible(page);
});

test('opens a long cause, keeps markup as text, and says when a pod is gone', async ({ serve, page }) => {
  const message = '<img src=x onerror=alert(1)>';
  const status = { conditions: [{ type: 'PodScheduled', status: 'False', message }] };
  const pods = Array.from({ length: 8 }, (_, index) => pod(`job-${index}`, { status }));
  const server = await serveObjects(serve, [node('a', { taints: ['hold:NoSchedule'] }), ...pods]);
  const { list, explanation } = await open(page, server);
  await expect(explanation.getByRole('blockquote')).toHaveText(message);
  await list.getByRole('link', { name: 'Show 3 more workloads' }).click();
  await expect(list.getByRole('listitem')).toHaveCount(8);

  await open(page, server, '?namespace=default&name=gone');
  await expect(explanation).toContainText('There is no Pod default/gone.');
});

test('pods that are merely starting are folded away and not counted, unless they are slow or failing', async ({
  serve,
  page,
}) => {
  const starting = (name, minute, reason = 'ContainerCreating') => {
    const status = { phase: 'Pending', containerStatuses: [{ name: 'app', state: { waiting: { reason } } }] };
    const object = pod(name, { node: 'a', status });
    return { ...object, metadata: { ...object.metadata, creationTimestamp: `2040-01-01T00:${minute}:00Z` } };
  };
  const pods = [
    starting('new-1', 30),
    starting('new-2', 29),
    starting('slow', 10),
    starting('typo', 30, 'ErrImagePull'),
  ];
  const { list } = await open(page, await serveObjects(serve, [node('a'), ...pods]));
  await expect(list.getByRole('listitem')).toHaveText([/typo/, /slow/]);
  await expect(page.getByRole('banner').getByRole('link', { name: /^Pending/ })).toHaveText('Pending2');
  await expect(page.getByText('2 pods have a node and are starting.')).toBeVisible();
  await page.getByRole('link', { name: 'Show what is starting' }).click();
  await expect(list.getByRole('listitem')).toHaveText([/new-1/, /new-2/]);
});
