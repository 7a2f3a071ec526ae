import { node, pod, taint, workload } from '@taintmap/core/testing';
import { open, pool, runInShell, taintsIn } from './support/edited-cluster.ts';
import { testOnCluster } from './support/live.ts';
import { apply, chooseFromPlanMenu, copied, drawerOf, press } from './support/plan.ts';
import { expect, expectAccessible } from './support/test.ts';

const test = testOnCluster({ name: 'prod', controllerManager: true });
test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('the commands of the dedicate guide work, and its taint is staged', async ({ cluster, serve, page }) => {
  await open({ cluster, serve, page }, [...pool('own'), workload('Deployment', 'ledger', { replicas: 2 })]);
  await chooseFromPlanMenu(page, /Dedicate/);
  await page.getByLabel('Find nodes').fill('own-');
  await press(page, 'Choose these 3');
  await page.getByRole('combobox', { name: 'Workload' }).pressSequentially('ledger');
  await page.getByRole('option', { name: /ledger/ }).click();
  await expect(page.getByText('The rollout would complete, with 2 of 2 replicas ready')).toBeVisible();
  await expectAccessible(page);
  for (const label of [/label command/, /patch command/]) runInShell(cluster, await copied(page, label));
  await expect(page.getByText('They have the label.')).toBeVisible();
  await expect(page.getByText('It has both.')).toBeVisible();
  await press(page, 'Stage the taint');
  await expect(drawerOf(page).getByRole('list', { name: 'Edits' })).toContainText('dedicated=ledger');
});

test('the control-plane guide swaps the taint only where the old one is', async ({
  cluster,
  serve,
  page,
}) => {
  const role = (name) => `node-role.kubernetes.io/${name}`;
  const labels = { pool: 'masters', [role('control-plane')]: '' };
  const old = taint(`${role('master')}:NoSchedule`);
  await open({ cluster, serve, page }, [
    node('master-1', { labels, taints: [old] }),
    node('master-2', { labels }),
    workload('Deployment', 'login', { tolerations: [old] }),
  ]);
  await chooseFromPlanMenu(page, /Move from master/);
  await expect(page.getByText('So these stay untainted: master-2.')).toBeVisible();
  await expectAccessible(page);
  runInShell(cluster, await copied(page, /patch commands/));
  await press(page, 'Stage the move');
  await apply(page);
  await expect(drawerOf(page).getByText('Applied to 1 node')).toBeVisible();
  expect(await taintsIn(cluster, 'masters')).toEqual([`${role('control-plane')}:NoSchedule`, '']);
});

test('the maintenance guide cordons, shows the budget in the way, and is undone', async ({
  cluster,
  serve,
  page,
}) => {
  const labels = { app: 'db' };
  const spec = { maxUnavailable: 0, selector: { matchLabels: labels } };
  await open({ cluster, serve, page }, [
    node('worn', { labels: { pool: 'worn' } }),
    node('tired', { unschedulable: true }),
    node('rested'),
    pod('db-0', { node: 'worn', owner: 'StatefulSet/db', labels }),
    { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata: { name: 'db' }, spec },
  ]);
  await chooseFromPlanMenu(page, /maintenance/);
  await page.getByLabel('Find nodes').fill('worn');
  await page.getByRole('option', { name: /worn/ }).click();
  await page.getByLabel('Find nodes').fill('tired');
  await page.getByRole('option', { name: /tired/ }).click();
  await expect(page.getByText(/drain tired worn/)).toBeVisible();
  await expect(page.getByRole('table', { name: 'Disruption budgets' })).toContainText('Blocks it');
  await expectAccessible(page);
  await press(page, 'Stage the cordon');
  await apply(page);
  await expect.poll(() => taintsIn(cluster, 'worn')).toEqual(['node.kubernetes.io/unschedulable:NoSchedule']);
  await press(page, 'Preview a drain…');
  await expect(
    page.getByText(
      `kubectl --kubeconfig=${cluster.kubeconfig} --context=prod drain tired worn --ignore-daemonsets`,
    ),
  ).toBeVisible();
  await page.keyboard.press('Escape');
  await press(page, 'Details');
  await press(drawerOf(page), 'Undo…');
  await apply(page);
  await expect.poll(() => taintsIn(cluster, 'worn')).toEqual(['']);
});
