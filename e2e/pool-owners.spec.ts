import { execFile } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { writeFileSync } from 'node:fs';
import { always, capi, machineDeployment, nodePool, once, topology } from '@taintmap/core/testing';
import { findBinaries } from '@taintmap/test-cluster';
import { testOnCluster } from './support/live.ts';
import { expect, expectAccessible } from './support/test.ts';

const TAINTS = [always('dedicated=db:NoSchedule'), once('warming=yes:NoSchedule')];
const { nodes, owners } = machineDeployment('db', TAINTS);
const test = testOnCluster({
  objects: [
    ...nodes,
    ...owners,
    capi('ClusterClass', 'standard', { workers: { machineDeployments: [{ class: 'large' }] } }),
    topology({
      machineDeployments: [
        { name: 'db', class: 'large', taints: TAINTS },
        { name: 'web', class: 'large' },
      ],
      machinePools: [{ name: 'batch', class: 'spot', taints: [always('batch:NoSchedule')] }],
    }),
    nodePool('empty', { taints: [] }),
    nodePool('blank', { taints: [{ key: 'spot', value: '', effect: 'NoSchedule' }] }),
  ],
});

async function openTaints(page, tab) {
  await page.getByRole('link', { name: 'Taints', exact: true }).click();
  await page.getByRole('tab', { name: tab }).click();
}

/** As a user would: pasted into a shell. */
function runInShell(cluster, command) {
  const env = {
    PATH: [findBinaries(), process.env.PATH].join(delimiter),
    KUBECONFIG: cluster.kubeconfig,
    HOME: cluster.folder,
  };
  return promisify(execFile)('sh', ['-c', command], { env });
}

test('warns that an Always taint is put back, and shows its chain of owners', async ({ page, live: _ }) => {
  await openTaints(page, 'Nodes');
  await page.getByRole('link', { name: 'db-1' }).click();
  const drawer = page.getByRole('dialog');
  await expect(drawer.getByRole('list', { name: 'Owners' }).getByRole('listitem')).toHaveText([
    /^Node/,
    /^Machinefleet\/db-1.*Always.*OnInitialization/,
    /^MachineSet/,
    /^MachineDeployment/,
    /^Clusterfleet\/prodDecides the taints/,
    /^ClusterClass/,
  ]);
  await expect(drawer).toContainText('off by default');
  await expectAccessible(page);

  await drawer.getByRole('button', { name: 'Remove dedicated=db' }).click();
  // The button goes, and for a frame nothing has the focus, so no key would reach the drawer.
  await expect(drawer.getByRole('button', { name: 'Close' })).toBeFocused();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Review plan' }).click();
  await expect(drawer).toContainText('Cluster API puts it back, because its propagation is Always');
  await expect(drawer).toContainText('patch clusters.v1beta2.cluster.x-k8s.io/prod');
});

test('removes an OnInitialization taint from one node, and says that new nodes have it', async ({
  page,
  cluster,
  live: _,
}) => {
  await openTaints(page, 'Nodes');
  await page.getByRole('row', { name: /db-2/ }).getByRole('button', { name: 'Remove warming=yes' }).click();
  await page.getByRole('button', { name: 'Review plan' }).click();
  await expect(page.getByRole('dialog')).toContainText(
    'every new node of MachineDeployment db has it, because its propagation is OnInitialization',
  );
  await page.getByRole('button', { name: 'Apply…' }).click();
  await page.getByRole('button', { name: 'Apply to 1 node' }).click();
  await expect
    .poll(async () => (await cluster.api.get('/api/v1/nodes/db-2')).spec.taints.map(({ key }) => key))
    .toEqual(['dedicated']);
});

test("the owner's patch works once on a list that is there, absent, empty or has an empty value", async ({
  page,
  cluster,
  live: _,
}) => {
  const drawer = page.getByRole('dialog');
  await openTaints(page, 'Pools');
  for (const pool of ['db', 'prod/web', 'empty', 'blank']) {
    await page.getByRole('link', { name: pool, exact: true }).click();
    await drawer.getByLabel('Taints to add or remove').fill('hold=on:PreferNoSchedule');
    if (pool === 'db') await drawer.getByRole('radio', { name: 'OnInitialization' }).click();
    const code = drawer.getByText(/^kubectl /);
    await expect(code).toContainText(
      pool === 'db' ? '"PreferNoSchedule","propagation":"OnInitialization"' : 'hold',
    );
    const command = await code.textContent();
    await runInShell(cluster, command);
    await expect(drawer.getByRole('list', { name: 'Owners' })).toContainText('hold=on');
    await expect(runInShell(cluster, command)).rejects.toThrow(/request is invalid/);
    await drawer.getByRole('button', { name: 'Close' }).click();
  }

  await page.getByRole('link', { name: 'prod/batch' }).click();
  await expect(drawer).toContainText('accepted in a topology but do not yet take effect');
});

test('reads the owners through --management-context', async ({ page, cluster, serve }) => {
  const rules = [{ apiGroups: ['', 'apps', 'batch'], resources: ['*'], verbs: ['get', 'list', 'watch'] }];
  const tenant = await cluster.addUser('tenant', { rules });
  const kubeconfig = join(cluster.folder, 'two-contexts');
  const tokens = Object.entries({ workload: tenant.token, management: cluster.token });
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      'current-context': 'workload',
      clusters: [{ name: 'c', cluster: { server: cluster.server, 'certificate-authority': cluster.caFile } }],
      users: tokens.map(([name, token]) => ({ name, user: { token } })),
      contexts: tokens.map(([name]) => ({ name, context: { cluster: 'c', user: name } })),
    }),
  );
  const drawer = page.getByRole('dialog');
  const openNode = async (...flags) => {
    await page.goto((await serve('--kubeconfig', kubeconfig, ...flags)).link());
    await openTaints(page, 'Nodes');
    await page.getByRole('link', { name: 'db-1' }).click();
  };

  await openNode();
  await expect(drawer).toContainText('--management-context');
  await expect(drawer).toContainText('its propagation is Always');

  await openNode('--management-context', 'management');
  await expect(drawer).toContainText('Decides the taints');
  await drawer.getByRole('link', { name: 'MachineDeployment db' }).click();
  await drawer.getByLabel('Taints to add or remove').fill('other:NoSchedule');
  await expect(drawer).toContainText(/kubectl --kubeconfig=\S+ --context=management patch \S+ -n fleet/);
});
