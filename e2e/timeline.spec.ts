import { pod } from '@taintmap/core/testing';
import { open, pool, taintsIn } from './support/edited-cluster.ts';
import { testOnCluster } from './support/live.ts';
import { apply, copied, press } from './support/plan.ts';
import { expect, expectAccessible } from './support/test.ts';

const test = testOnCluster({ controllerManager: true });

const rowsOf = (page) => page.getByRole('table', { name: 'Changes' }).getByRole('row');

test('an incident shows in an open page, and Revert restores the nodes', async ({ cluster, serve, page }) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const pods = Array.from({ length: 30 }, (_, index) =>
    pod(`web-${index}`, { node: `old-${(index % 3) + 1}` }),
  );
  await open({ cluster, serve, page }, [...pool('old', { taints: ['keep:PreferNoSchedule'] }), ...pods]);
  await page.getByRole('link', { name: 'Timeline', exact: true }).click();
  await expect(page.getByText('No change is known in this period')).toBeVisible();
  await cluster.kubectl('taint', 'nodes', '-l', 'pool=old', 'maint=true:NoExecute');
  await expect(rowsOf(page)).toContainText([
    'When',
    /maint=true:NoExecute.*3 nodes.*kubectl-taint.*30 pods deleted/,
  ]);

  await page.getByRole('link', { name: 'Matrix', exact: true }).click();
  await page.getByRole('link', { name: /30 pods deleted by a taint/ }).click();
  const drawer = page.getByRole('dialog', { name: 'Added maint=true:NoExecute on 3 nodes' });
  await expect(drawer.getByRole('table', { name: 'Workloads that lost pods' })).toContainText(
    'No controller, so not replaced',
  );
  await expectAccessible(page);
  expect(await copied(page, 'Copy as Markdown')).toMatch(
    /^## Added maint.*`kubectl-taint`.*\| `default\/web-29` \| `old-3` \|/s,
  );
  await press(drawer, 'Revert…');
  await apply(page);
  await press(page.getByRole('dialog'), 'Done');
  expect(await taintsIn(cluster, 'old')).toEqual(Array(3).fill('keep:PreferNoSchedule'));
  await expect(rowsOf(page)).toContainText(['When', /removed.*maint.*with taintmap/, /added.*maint/]);
});

test("the demo's past hour can be narrowed by dragging and by filters, and History's links lead to the edits", async ({
  demo,
  page,
}) => {
  await page.goto(demo.link('/s/demo/timeline'));
  await expect(rowsOf(page)).toHaveCount(5);
  await expectAccessible(page);
  const { x, y, width } = await page.getByRole('figure').boundingBox();
  await page.mouse.move(x + width * 0.7, y + 50);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.95, y + 50);
  await page.mouse.up();
  await expect(rowsOf(page)).toContainText(['When', /unreachable/]);
  await expect(rowsOf(page)).toHaveCount(2);
  await page.reload();
  await expect(rowsOf(page)).toHaveCount(2);
  await page.goBack();
  await page.getByRole('switch', { name: /routine changes/ }).click();
  await expect(rowsOf(page).filter({ hasText: 'cluster-autoscaler' }).first()).toBeVisible();
  await page.getByRole('searchbox', { name: 'Writer' }).fill('kubectl');
  await expect(rowsOf(page)).toContainText(['When', /maintenance=true/]);

  await page.goto(demo.link('/s/demo/history?page=1&v=1'));
  await expect(page.getByText('No edits yet')).toBeVisible();
  await expect(page).toHaveURL(/timeline\?page=1&v=1&view=edits/);
});
