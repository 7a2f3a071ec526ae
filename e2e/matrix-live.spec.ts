import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kubeconfigFor } from '@taintmap/test-cluster';
import { runCli } from '../apps/cli/src/testing/built-cli.ts';
import { node, pod } from '../packages/core/src/testing/objects.ts';
import { startFaultProxy } from '../packages/sources/src/live/testing/fault-proxy.ts';
import { testOnCluster } from './support/live.ts';
import { cellOf, openMatrix } from './support/matrix.ts';
import { expect, expectAccessible } from './support/test.ts';

const pods = (prefix, count) =>
  Array.from({ length: count }, (_, index) =>
    pod(`${prefix}-${String(index).padStart(3, '0')}`, { node: 'a' }),
  );

const test = testOnCluster({ objects: [node('a'), node('b'), ...pods('mid', 120)] });

test('a change made with kubectl shows with no reload, and the rows on screen stay put', async ({
  page,
  cluster,
  live,
}) => {
  await openMatrix(page, live, 'expand=1');
  const grid = page.getByRole('grid');
  await grid.evaluate((element) => element.scrollTo(0, 1270));
  const watched = page.getByRole('rowheader', { name: 'mid-065' });
  const place = await watched.boundingBox();
  await page.evaluate(() => (window.wasNeverReloaded = true));

  await cluster.kubectl('taint', 'nodes', 'a', 'dedicated=db:NoSchedule');
  await expect(await cellOf(page, 'mid-065', 'a: dedicated=db:NoSchedule')).toHaveAccessibleName(
    'blocked, 1 pod here, 1 despite a taint',
  );

  // More than the loaded window holds, while the page is not asking.
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/matrix', (route) => held.then(() => route.continue()));
  await cluster.create(pods('early', 150));
  await expect.poll(async () => (await live.json('/status')).counts.pods).toBe(270);
  release();
  await expect(grid).toHaveAttribute('aria-rowcount', '271');
  await expect.poll(() => watched.boundingBox()).toEqual(place);

  await cluster.kubectl('delete', 'pod', 'early-000', 'mid-057', '--force');
  await expect(grid).toHaveAttribute('aria-rowcount', '269');
  await expect.poll(() => watched.boundingBox()).toEqual(place);
  expect(await page.evaluate(() => window.wasNeverReloaded)).toBe(true);
});

test('a selected group stays selected when all its nodes get a taint', async ({ page, cluster, live }) => {
  await cluster.kubectl('taint', 'nodes', 'b', 'first:NoSchedule');
  await openMatrix(page, live, 'group=taints');
  await page.getByRole('columnheader', { name: 'b, 1 node: first' }).click();
  const panel = page.getByRole('complementary', { name: 'Selection' });
  await expect(panel).toContainText('Who may enter');
  await cluster.kubectl('taint', 'nodes', 'b', 'moved:NoSchedule');
  await expect(page.getByRole('columnheader', { selected: true })).toHaveText(/^b, 1 node: first.*moved/);
  await expect(panel.getByRole('button', { name: 'Remove moved:NoSchedule' })).toBeVisible();
  await cluster.kubectl('taint', 'nodes', 'b', 'first-', 'moved-');
});

test("the command prints the same bytes for the cluster and for kubectl's YAML of it", async ({
  cluster,
}) => {
  const input = await cluster.kubectl('get', 'nodes,pods', '-A', '-o', 'yaml');
  const live = await runCli(['matrix', '--kubeconfig', cluster.kubeconfig, '-o', 'json']);
  expect(live.stdout).toContain('mid-119');
  expect((await runCli(['matrix', '-f', '-', '-o', 'json'], { input })).stdout).toBe(live.stdout);
});

test('nodes show while the pods are still being listed', async ({ page, cluster, serve }) => {
  const proxy = await startFaultProxy(cluster);
  try {
    const kubeconfig = join(cluster.folder, 'slow.kubeconfig');
    const address = { server: proxy.server, 'certificate-authority': cluster.caFile };
    writeFileSync(kubeconfig, kubeconfigFor('slow', address, { token: cluster.token }));
    const held = new Promise((resolve) => proxy.inject((call) => call.resource === 'pods', resolve, 1));
    await page.goto((await serve('--kubeconfig', kubeconfig, { ready: false })).link());
    await expect(page.getByRole('columnheader', { name: 'no taints' })).toBeVisible();
    await expect(page.getByRole('banner')).toContainText('2 nodes and 0 pods so far');
    await expect(page.getByText('Reading pods')).toBeVisible();

    (await held).forward();
    await expect(page.getByRole('rowheader').first()).toBeVisible();
    await expect(page.getByRole('banner')).not.toContainText('so far');
  } finally {
    await proxy.close();
  }
});

test('a user who may not list pods sees the nodes, and which permission is missing', async ({
  page,
  cluster,
  serve,
}) => {
  const rules = [{ apiGroups: [''], resources: ['nodes'], verbs: ['list', 'watch'] }];
  const { kubeconfig } = await cluster.addUser('nodes-only', { rules });
  await openMatrix(page, await serve('--kubeconfig', kubeconfig));
  await expect(page.getByRole('columnheader', { name: 'no taints' })).toBeVisible();
  await expect(page.getByRole('banner').getByRole('status')).toContainText(/list.*pods/i);
  await expect(page.getByText('There are no workloads to show')).toBeVisible();
  await expectAccessible(page);
});

test('the page says when the API server is lost, and recovers with it', async ({
  page,
  cluster,
  live,
  serve,
  context,
}) => {
  await openMatrix(page, live);
  await cluster.stopApiServer();
  await expect(page.getByRole('banner').getByRole('alert')).toContainText('edits must wait');
  await expect(page.getByRole('banner')).toContainText('Stale since');
  await expect(page.getByRole('rowheader').first()).toBeVisible();

  const late = await context.newPage();
  await late.goto((await serve('--kubeconfig', cluster.kubeconfig, { ready: false })).link());
  await expect(late.getByRole('main').getByRole('alert')).toContainText(
    cluster.server.replace('https://', ''),
  );

  await expectAccessible(late);

  await cluster.restartApiServer();
  await expect(late.getByRole('rowheader').first()).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole('banner').getByRole('alert')).toBeHidden({ timeout: 60_000 });
});
