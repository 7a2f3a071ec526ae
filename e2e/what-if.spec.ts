import { node, nodePool, pod, workload } from '@taintmap/core/testing';
import { open, runInShell } from './support/edited-cluster.ts';
import { testOnCluster } from './support/live.ts';
import { apply, chooseFromPlanMenu, copied, drawerOf, press, stage } from './support/plan.ts';
import { expect, expectAccessible } from './support/test.ts';

const controllers = ['taint-eviction', 'node-lifecycle', 'replicaset'].map((name) => `${name}-controller`);
const test = testOnCluster({ name: 'prod', scheduler: true, controllerManager: { controllers } });
test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const podsIn = async (cluster) => (await cluster.api.get('/api/v1/namespaces/default/pods')).items;

test('a preview names a victim, and after Apply the scheduler preempts it', async ({
  cluster,
  serve,
  page,
}) => {
  const labels = { pool: 'tight' };
  const resident = (name, cpu) => pod(name, { node: 'tight-2', nodeSelector: labels, requests: { cpu } });
  const priority = (name, value) => ({
    apiVersion: 'scheduling.k8s.io/v1',
    kind: 'PriorityClass',
    metadata: { name },
    value,
  });
  await cluster.create([priority('urgent', 1000)]);
  await cluster.create([
    node('tight-1', { labels }),
    node('tight-2', { labels }),
    resident('batch', '3'),
    resident('small', '500m'),
  ]);
  await cluster.create([
    workload('ReplicaSet', 'serve', {
      replicas: 1,
      nodeSelector: labels,
      requests: { cpu: '3' },
      priorityClassName: 'urgent',
    }),
  ]);
  await expect
    .poll(async () => (await podsIn(cluster)).map(({ spec }) => spec.nodeName))
    .toContain('tight-1');
  await open({ cluster, serve, page }, []);

  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/plan\/impact/, async (route) => {
    if (route.request().postDataJSON().settle !== false) await held;
    await route.continue();
  });
  await stage(page, 'kubectl taint nodes tight-1 hold:NoExecute');
  await press(page, 'Review plan');
  const drawer = drawerOf(page);
  const pods = drawer.getByRole('table', { name: /Pods to be deleted/ }).getByRole('listitem');
  await expect(pods).toHaveText([/^serve-\w+ on tight-1, at once$/]);
  await expect(drawer.getByRole('button', { name: 'Apply…' })).toBeDisabled();
  release();
  await expect(pods).toHaveText([
    'batch on tight-2, preempted for default/serve; not made again',
    /^serve-\w+ on tight-1, at once; replacement on tight-2$/,
  ]);
  await expectAccessible(page);

  await apply(page, 'prod');
  const preempted = async () =>
    (await podsIn(cluster))
      .filter(({ status }) => status.conditions?.some(({ reason }) => reason === 'PreemptionByScheduler'))
      .map(({ metadata }) => metadata.name);
  await expect.poll(preempted).toEqual(['batch']);
});

test('losing a zone is shown with its cure, and nothing is staged', async ({ cluster, serve, page }) => {
  const team = { team: 'zonal' };
  const inZone = (name, zone) => node(name, { labels: { ...team, 'topology.kubernetes.io/zone': zone } });
  const replica = (name, on) =>
    pod(name, { node: on, owner: 'StatefulSet/store', nodeSelector: team, requests: { cpu: '3' } });
  await open({ cluster, serve, page }, [
    inZone('east-1', 'east'),
    inZone('west-1', 'west'),
    replica('store-0', 'east-1'),
    replica('store-1', 'west-1'),
  ]);
  await press(page, 'Plan');
  await expect(page.getByRole('menuitem', { name: /Retire/ })).toBeVisible();
  await expect(page.getByRole('menuitem', { name: /master/ })).toBeHidden();
  await page.getByRole('menuitem', { name: /What if/ }).click();
  const panel = page.getByRole('dialog', { name: 'What if' });
  await panel.getByRole('radio', { name: 'Zone' }).click();
  await panel.getByRole('button', { name: /Choose a zone/ }).click();
  await page.getByRole('option', { name: /east/ }).click();
  await expect(panel).toContainText('The loss takes 1 pod and strands 1 workload.');
  await expect(panel).toContainText('1 more node, like west-1');
  await expect(panel.getByRole('img', { name: 'east-1: 75% → 0%, 1 pod out' })).toBeVisible();
  await expectAccessible(page);
  await panel.getByRole('radio', { name: 'They are drained' }).click();
  await expect(panel).toContainText('The drain evicts 1 pod and strands 1 workload.');
  expect(await copied(page, 'Copy as Markdown')).toMatch(/^## What if 1 node of `prod` is drained/);
  await panel.getByRole('button', { name: 'Close' }).last().click();
  await expect(page.getByRole('button', { name: 'Review plan' })).toBeHidden();
});

test('a pool is retired: the guide cordons it, and its commands empty and delete it', async ({
  cluster,
  serve,
  page,
}) => {
  const team = { team: 'moving' };
  const inPool = (name) => node(`${name}-1`, { labels: { ...team, 'karpenter.sh/nodepool': name } });
  await cluster.create([
    nodePool('old', { taints: [] }),
    inPool('old'),
    workload('ReplicaSet', 'web', { replicas: 1, nodeSelector: team }),
  ]);
  const placesOfWeb = async () =>
    (await podsIn(cluster))
      .filter(({ metadata }) => metadata.name.startsWith('web-'))
      .map(({ spec }) => spec.nodeName);
  await expect.poll(placesOfWeb).toEqual(['old-1']);
  await open({ cluster, serve, page }, [inPool('new')]);
  await chooseFromPlanMenu(page, /Retire/);
  await page.getByRole('button', { name: /Choose a pool/ }).click();
  await page.getByRole('option', { name: /NodePool old/ }).click();
  await expect(page.getByRole('list', { name: 'Where the pods go' })).toHaveText(/old-1\s*new-1\s*1 pod/);
  await expectAccessible(page);
  runInShell(cluster, await copied(page, /limit command/));
  expect(await cluster.kubectl('get', 'nodepool/old', '-o=jsonpath={.spec.limits.cpu}')).toBe('0');
  const [drain, remove] = [await copied(page, /drain command/), await copied(page, /delete command/)];
  await press(page, 'Stage the cordon');
  await apply(page);
  await expect(drawerOf(page).getByText('Applied to 1 node')).toBeVisible();
  // No kubelet ends the evicted pod, so the drain must not wait for that.
  runInShell(cluster, `${drain} --grace-period=0`);
  await expect.poll(placesOfWeb).toEqual(['new-1']);
  runInShell(cluster, remove);
  expect(await cluster.kubectl('get', 'nodepools', '-o=name')).toBe('');
});
