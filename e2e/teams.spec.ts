import { node, pod } from '@taintmap/core/testing';
import { MARKED, OWN, twoTeams } from '../apps/server/src/testing/two-teams.ts';
import { testOnCluster } from './support/live.ts';
import { copied } from './support/plan.ts';
import { expect, expectAccessible } from './support/test.ts';

const LIST_PODS = [{ apiGroups: [''], resources: ['pods'], verbs: ['list'] }];
const test = testOnCluster({
  objects: [
    ...twoTeams('marked', Date.now()),
    pod('calm', { namespace: 'quiet', node: 'open' }),
    node('spare', { unschedulable: true }),
    pod('tied', { namespace: OWN, nodeSelector: { 'kubernetes.io/hostname': 'spare' } }),
  ],
});
test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('a team starts at its workloads, asks for a fix, and meets no closed route or foreign name', async ({
  page,
  cluster,
  serve,
}) => {
  test.slow();
  const team = await cluster.addUser('team-a', { namespaceRules: { [OWN]: LIST_PODS, quiet: LIST_PODS } });
  const { origin } = await serve('--kubeconfig', cluster.kubeconfig, '--auth=kubernetes');
  const refused = [];
  page.on('response', (response) => response.status() === 403 && refused.push(response.url()));
  const button = (name) => page.getByRole('button', { name });
  async function shows(text) {
    await expect(page.locator('body')).toContainText(text);
    expect(await page.content()).not.toMatch(MARKED);
  }
  const open = (path) => page.goto(`${origin}/s/test-cluster/${path}`);

  await page.goto(origin);
  await page.getByLabel('Kubernetes token').fill(team.token);
  await button('Sign in').click();
  await expect(page).toHaveURL(/\/pending/);
  await shows('Your workloads in quiet and shop');

  await page.getByRole('link', { name: /shop\/tied/ }).click();
  await shows('Needs an administrator');
  await expectAccessible(page);
  const request = await copied(page, 'Copy as a request');
  expect(request).not.toContain(cluster.kubeconfig);
  expect(request).toMatch(/Request: make room for.*shop\/tied.*Uncordon spare.*kubectl.*name=tied/s);
  await button('Stage this edit').click();
  await button(/^Review/).click();
  await shows('This plan needs an administrator');
  await button('Discard').last().click();

  await open(`pending?namespace=${OWN}&name=trainer`);
  await shows('Ask an administrator');
  expect(await copied(page, 'Copy as a request')).toContain('held by a pod of another namespace');

  for (const [path, text] of [
    [`pending?namespace=${OWN}&name=urgent`, 'will preempt 2 pods of other teams'],
    ['pending?ns=quiet', 'quiet/calm'],
    ['matrix?col=node/full', 'A workload of another namespace'],
    ['taints?taint=dedicated%3Dbatch:NoSchedule', 'and a workload of another namespace'],
    ['taints?view=nodes&node=full', '2 pods of other teams'],
    ['findings', 'That needs an administrator'],
    ['timeline', 'only counted'],
  ]) {
    await open(path);
    await shows(text);
  }

  await button('Plan').click();
  await expect(page.getByRole('menuitem', { name: /^What if/ })).toBeVisible();
  await expect(page.getByRole('menuitem', { name: /^Retire a pool/ })).toHaveCount(0);
  await page.getByRole('menuitem', { name: /^What if/ }).click();
  await page.getByRole('dialog').getByText('Label selector', { exact: true }).click();
  await page
    .getByRole('dialog')
    .getByRole('combobox', { name: 'Label selector' })
    .fill('kubernetes.io/hostname in (pair-1,disks)');
  await shows('2 workloads of other teams');
  expect(refused).toEqual([]);
});
