import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { node } from '@taintmap/core/testing';
import { testOnCluster } from './support/live.ts';
import { expect } from './support/test.ts';

const test = testOnCluster({ name: 'prod', objects: [node('a', { taints: ['team=web:NoSchedule'] })] });

const switcher = (page, name) => page.getByRole('button', { name: `Cluster: ${name}` });
const reviewPlan = (page) => page.getByRole('button', { name: 'Review plan' });
const colourOf = (page, name) => switcher(page, name).locator('[style]').first().getAttribute('style');

async function switchContext(page, from, to) {
  await switcher(page, from).click();
  await page.getByRole('menuitemradio', { name: to }).click();
  await expect(switcher(page, to)).toBeVisible();
}

test.beforeEach(async ({ cluster, serve, page }) => {
  const config = JSON.parse(readFileSync(cluster.kubeconfig, 'utf8'));
  config.users.push({ name: 'expired', user: { token: 'no-longer-valid' } });
  config.contexts.push(
    { name: 'staging', context: { cluster: 'prod', user: 'prod' } },
    { name: 'expired', context: { cluster: 'prod', user: 'expired' } },
  );
  const kubeconfig = join(cluster.folder, 'several.kubeconfig');
  writeFileSync(kubeconfig, JSON.stringify(config));
  const server = await serve('--kubeconfig', kubeconfig);
  await page.goto(server.link('/s/prod/taints?view=nodes'));
});

test('each context has its own colour and its own plan', async ({ page }) => {
  await page.getByRole('button', { name: 'Remove team' }).click();
  await expect(reviewPlan(page)).toBeVisible();
  const colour = await colourOf(page, 'prod');

  await switchContext(page, 'prod', 'staging');
  await expect(page.getByRole('main')).toContainText('team=web');
  await expect(reviewPlan(page)).toBeHidden();
  await expect.poll(() => colourOf(page, 'staging')).not.toBe(colour);

  await switchContext(page, 'staging', 'prod');
  await expect(reviewPlan(page)).toBeVisible();
});

test('a context that cannot be read says why, and the way back is open', async ({ page }) => {
  await switchContext(page, 'prod', 'expired');
  await expect(page.getByRole('alert').first()).toContainText(/credentials/);
  await switchContext(page, 'expired', 'prod');
  await expect(page.getByRole('main')).toContainText('team=web');
});

test('contexts that are added meanwhile are offered, under the part of their names that differs', async ({
  page,
  cluster,
}) => {
  await expect(switcher(page, 'prod')).toBeVisible();
  const kubeconfig = join(cluster.folder, 'several.kubeconfig');
  const config = JSON.parse(readFileSync(kubeconfig, 'utf8'));
  const arn = 'arn:aws:eks:eu-central-1:123456789012:cluster/';
  for (const name of ['shop-live', 'shop-test'])
    config.contexts.push({ name: arn + name, context: { cluster: 'prod', user: 'prod' } });
  writeFileSync(kubeconfig, JSON.stringify(config));
  await switchContext(page, 'prod', `${arn}shop-test`);
  await expect(switcher(page, `${arn}shop-test`)).toHaveText('shop-test');
  await expect(page.getByRole('main')).toContainText('team=web');

  writeFileSync(kubeconfig, '{ half written');
  await switchContext(page, `${arn}shop-test`, 'staging');
});
