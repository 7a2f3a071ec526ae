import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { node, pod } from '@taintmap/core/testing';
import { kubeconfigFor } from '@taintmap/test-cluster';
import { startFaultProxy } from '../packages/sources/src/live/testing/fault-proxy.ts';
import { open, pool, taintsIn } from './support/edited-cluster.ts';
import { testOnCluster } from './support/live.ts';
import { apply, drawerOf, press, review, stage } from './support/plan.ts';
import { expect, expectAccessible } from './support/test.ts';

const replica = (name, on) => pod(name, { node: on, owner: 'ReplicaSet/web' });
const barOf = (page) => page.getByRole('region', { name: 'Plan' });
const statesOf = (page) => page.getByRole('table', { name: 'Edits' }).getByRole('row');

const test = testOnCluster({ name: 'prod', objects: [node('spare')] }).extend({
  /**
   * A kubeconfig that leads through a proxy, and `hold(node)`, which catches that node's next real write.
   * Name it before `serve`, so that the server stops first.
   */
  proxied: async ({ cluster }, use) => {
    const proxy = await startFaultProxy(cluster);
    const kubeconfig = join(cluster.folder, 'proxied.kubeconfig');
    const address = { server: proxy.server, 'certificate-authority': cluster.caFile };
    writeFileSync(kubeconfig, kubeconfigFor('prod', address, { token: cluster.token }));
    const hold = (name) =>
      new Promise((resolve) =>
        proxy.inject(
          (call) => call.method === 'PATCH' && call.resource === name && !call.query.has('dryRun'),
          resolve,
          1,
        ),
      );
    await use({ kubeconfig, hold });
    await proxy.close();
  },
});

/** Starts to put a NoExecute taint on a new pool of three, and stops at the second node's write. */
async function applyUpToSecond({ cluster, proxied, serve, page }, name, options = {}) {
  await cluster.create([...pool(name), replica(`web-${name}`, `${name}-1`)]);
  const server = await serve('--kubeconfig', proxied.kubeconfig, options);
  const held = proxied.hold(`${name}-2`);
  await page.goto(server.link());
  await stage(page, `kubectl taint nodes -l pool=${name} hold:NoExecute`);
  await review(page);
  await apply(page, 'prod');
  await expect(drawerOf(page).getByText('Applying: 1 of 3 nodes')).toBeVisible();
  return { server, write: await held };
}

test('Cancel stops after the node under way, a retry completes the edit, and one undo reverses both', async ({
  cluster,
  proxied,
  serve,
  page,
}) => {
  const { write } = await applyUpToSecond({ cluster, proxied, serve, page }, 'slow');
  const drawer = drawerOf(page);
  await expectAccessible(page);
  await Promise.all([page.waitForResponse(/plan\/cancel/), press(drawer, 'Cancel')]);
  write.forward();
  await expect(drawer.getByText('Cancelled: 2 nodes changed')).toBeVisible();
  expect(await taintsIn(cluster, 'slow')).toEqual(['hold:NoExecute', 'hold:NoExecute', '']);

  await press(drawer, 'Retry the rest…');
  await apply(page);
  await expect(drawer.getByText('Applied to 1 node')).toBeVisible();
  await press(drawer, 'Done');
  await page.getByRole('link', { name: 'Timeline', exact: true }).click();
  await page.getByRole('tab', { name: 'Edits with taintmap' }).click();
  await expect(statesOf(page)).toContainText(['State', /retry: .*Applied/, /3 of 3.*Applied/]);
  await press(statesOf(page).nth(1), 'Undo…');
  await apply(page);
  await expect(drawer.getByText('Applied to 3 nodes')).toBeVisible();
  expect(await taintsIn(cluster, 'slow')).toEqual(['', '', '']);
});

test('a double click presses no second button, and a Cancel that comes too late says what was written', async ({
  cluster,
  serve,
  page,
}) => {
  await open({ cluster, serve, page }, pool('twice'));
  await stage(page, 'kubectl taint nodes -l pool=twice x:NoSchedule');
  const drawer = drawerOf(page);
  await page.getByRole('button', { name: 'Review plan' }).dblclick({ delay: 150 });
  await expect(drawer.getByRole('button', { name: 'Apply…' })).toBeEnabled();
  // The server has finished before the page hears its first event.
  const answered = [];
  await page.route('**/plan/apply', async (route) => {
    const response = await route.fetch();
    answered.push(() => route.fulfill({ response }));
  });
  for (const name of ['Apply…', 'Apply to 3 nodes']) {
    const { x, y, width, height } = await drawer.getByRole('button', { name }).boundingBox();
    const point = [x + width / 2, y + height / 2];
    await page.mouse.dblclick(...point);
    await expect(drawer.getByRole('button', { name })).toBeHidden();
    expect(await page.evaluate((at) => document.elementFromPoint(...at).closest('button'), point)).toBeNull();
  }
  await expect.poll(() => answered).toHaveLength(1);
  await press(drawer, 'Cancel');
  await expect(drawer.getByText('Stopping after the writes under way')).toBeVisible();
  await answered[0]();
  await expect(drawer.getByText('Applied to 3 nodes')).toBeVisible();
});

test('the outcome is read from the history when the answer is lost', async ({ cluster, serve, page }) => {
  await open({ cluster, serve, page }, pool('lost'));
  await stage(page, 'kubectl taint nodes -l pool=lost x:NoSchedule');
  const drawer = await review(page);
  await page.route('**/plan/apply', (route) => route.abort(), { times: 1 });
  await apply(page);
  await expect(drawer.getByText('It ended before its first write.')).toBeVisible();
  await press(drawer, 'Preview again');
  await page.route('**/plan/apply', (route) => route.fetch().then(() => route.fulfill({ status: 504 })));
  await apply(page);
  await expect(drawer.getByText('Applied to 3 nodes')).toBeVisible();
  await expect(barOf(page)).not.toContainText('staged');
});

test('the outcome is read from the history after a reload', async ({ cluster, proxied, serve, page }) => {
  const { write } = await applyUpToSecond({ cluster, proxied, serve, page }, 'again');
  page.on('dialog', (dialog) => dialog.accept());
  await Promise.all([page.waitForRequest(/plan\/outcome/), page.reload()]);
  await expect(barOf(page)).toContainText('Finding out how the Apply ended');
  write.forward();
  await expect(barOf(page)).toContainText('Cancelled: 2 nodes changed');
  await expect(barOf(page)).not.toContainText('staged');
  expect(await taintsIn(cluster, 'again')).toEqual(['hold:NoExecute', 'hold:NoExecute', '']);
});

test('the outcome is read from the history after the server is killed and started again', async ({
  cluster,
  proxied,
  serve,
  page,
}) => {
  const env = { TAINTMAP_TOKEN: 'fixed', XDG_STATE_HOME: mkdtempSync(join(cluster.folder, 'state-')) };
  const { server } = await applyUpToSecond({ cluster, proxied, serve, page }, 'killed', { env });
  await server.stop('SIGKILL');
  await expect(drawerOf(page).getByText('The result is not known')).toBeVisible();
  await serve('--kubeconfig', proxied.kubeconfig, '--port', new URL(server.origin).port, { env });
  await expect(drawerOf(page).getByText('Partly applied: 1 node changed, 1 not known')).toBeVisible();
  await press(drawerOf(page), 'Roll back…');
  await apply(page);
  await expect.poll(() => taintsIn(cluster, 'killed')).toEqual(['', '', '']);
});

test('the confirmation follows the cluster, and Apply stops for growth that it did not show', async ({
  cluster,
  serve,
  page,
}) => {
  const grow = (from, to) =>
    cluster.create(
      Array.from({ length: to - from }, (_, index) => replica(`late-${from + index}`, 'late-1')),
    );
  await grow(0, 2);
  const server = await open({ cluster, serve, page }, pool('late'));
  await stage(page, 'kubectl taint nodes -l pool=late hold:NoExecute');
  const drawer = await review(page);
  await press(drawer, 'Apply…');
  const [form, typed] = [drawer.getByRole('form'), page.getByLabel('Type prod to confirm')];
  await typed.fill('prod');
  await grow(2, 10);
  await expect(form).toContainText(/The cluster has changed.*It deletes 10 pods/);
  await expect(typed).toBeEmpty();
  await expectAccessible(page);

  await typed.fill('prod');
  await page.route('**/plan/apply', async (route) => {
    const podCount = async () => (await server.json('/status')).counts.pods;
    const before = await podCount();
    await grow(10, 13);
    await expect.poll(podCount).toBe(before + 3);
    await route.continue();
  });
  await press(drawer, 'Apply to 3 nodes');
  await expect(drawer.getByRole('status').first()).toContainText(
    'at least 13 pods, where the preview showed 10',
  );
  expect(await taintsIn(cluster, 'late')).toEqual(['', '', '']);
  await press(drawer, 'Preview again');
  await press(drawer, 'Apply…');
  await expect(form).toContainText('It deletes 13 pods');
});

test('an edit whose taint was removed by hand can be closed', async ({ cluster, serve, page }) => {
  await open({ cluster, serve, page }, [node('by-hand')]);
  await stage(page, 'kubectl taint nodes by-hand x:NoSchedule');
  const drawer = await review(page);
  await apply(page);
  await expect(drawer.getByText('Every change still holds')).toBeVisible();
  await cluster.kubectl('taint', 'nodes', 'by-hand', 'x-');
  await expect(drawer.getByText(/was taken off again/)).toBeVisible();
  await press(drawer, 'Undo…');
  await press(drawer, 'Apply…');
  await press(drawer, 'Mark as undone');
  await expect(drawer.getByText('Marked as undone')).toBeVisible();
  await press(drawer, 'Done');
  await page.getByRole('link', { name: 'Timeline', exact: true }).click();
  await page.getByRole('tab', { name: 'Edits with taintmap' }).click();
  await expect(statesOf(page).last()).toContainText('Undone');
});

test('says so when the history cannot be written, and changes nothing', async ({ cluster, serve, page }) => {
  await open({ cluster, serve, page }, pool('mute'), { env: { XDG_STATE_HOME: cluster.kubeconfig } });
  await stage(page, 'kubectl taint nodes -l pool=mute x:NoSchedule');
  const drawer = await review(page);
  await apply(page);
  await expect(drawer).toContainText(/The plan was not applied.*could not be written/);
  expect(await taintsIn(cluster, 'mute')).toEqual(['', '', '']);
});
