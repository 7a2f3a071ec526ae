import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { node, pod } from '@taintmap/core/testing';
import { kubeconfigFor } from '@taintmap/test-cluster';
import { BREAKAGES, brokenKubeconfig } from '../packages/sources/src/live/testing/broken-kubeconfigs.ts';
import { startFaultProxy } from '../packages/sources/src/live/testing/fault-proxy.ts';
import { testOnCluster } from './support/live.ts';
import { apply, review, stage } from './support/plan.ts';
import { expect, expectAccessible } from './support/test.ts';

const objects = [
  node('a'),
  node('leaves'),
  pod('web', { node: 'a' }),
  pod('cart', { node: 'a', namespace: 'shop' }),
];

const test = testOnCluster({ objects }).extend({
  gateway: async ({ cluster }, use) => {
    const gateway = await startFaultProxy(cluster);
    await use(gateway);
    await gateway.close();
  },
});

test('the page says since when its data is stale, and an edit waits until the cluster is back', async ({
  cluster,
  gateway,
  serve,
  page,
}) => {
  const kubeconfig = join(cluster.folder, 'proxied.kubeconfig');
  const entry = { server: gateway.server, 'certificate-authority': cluster.caFile };
  writeFileSync(kubeconfig, kubeconfigFor(cluster.context, entry, { token: cluster.token }));
  const server = await serve('--kubeconfig', kubeconfig);
  await page.goto(server.link());
  await stage(page, 'kubectl taint nodes a hold:PreferNoSchedule');

  gateway.inject(
    () => true,
    (call) => call.cut(),
  );
  gateway.cutAll();
  await cluster.api.delete('/api/v1/nodes/leaves');
  await expect(page.getByText(/^Stale since \d/)).toBeVisible();
  await expect(page.getByRole('alert')).toContainText(/Cannot reach the cluster.*from \d.*edits must wait/);
  await expectAccessible(page);
  const drawer = await review(page);
  await expect(drawer.getByRole('button', { name: 'Apply…' })).toBeDisabled();
  await expect(drawer).toContainText('The data is stale');

  gateway.heal();
  await expect(drawer.getByRole('button', { name: 'Apply…' })).toBeEnabled({ timeout: 60_000 });
  await apply(page);
  await expect(drawer.getByText('Applied to 1 node')).toBeVisible();
  await expect(page.getByText(/^Stale since/)).toBeHidden();
  expect((await server.json('/status')).counts.nodes).toBe(1);
});

for (const [breakage, [message, next]] of Object.entries(BREAKAGES)) {
  test(`${breakage} has its own message and next step in the page`, async ({
    cluster,
    gateway,
    serve,
    page,
  }) => {
    const server = await serve('--kubeconfig', brokenKubeconfig(cluster, gateway, breakage), {
      ready: false,
    });
    await page.goto(server.link());
    await expect(page.getByRole('alert')).toContainText(message);
    await expect(page.getByRole('alert')).toContainText(next);
    await expectAccessible(page);
  });
}

test('a user with one namespace sees its pods, and is told which permission is missing', async ({
  cluster,
  serve,
  page,
}) => {
  const rule = (resource) => ({ apiGroups: [''], resources: [resource], verbs: ['list', 'watch'] });
  const rights = { namespace: 'shop', rules: [rule('nodes')], namespaceRules: { shop: [rule('pods')] } };
  const server = await serve('--kubeconfig', (await cluster.addUser('tenant', rights)).kubeconfig);
  await page.goto(server.link());
  await expect(page.getByText('Only the pods in shop are shown')).toBeVisible();
  await expect(page.getByRole('rowheader')).toHaveText([/cart/]);
  await expectAccessible(page);
});
