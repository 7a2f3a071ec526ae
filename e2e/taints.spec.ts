import { expect, expectAccessible, test } from './support/test.ts';

const rowOf = (page, text) => page.getByRole('row').filter({ hasText: text });

test.beforeEach(async ({ page, demo: _ }) => {
  await page.getByRole('link', { name: 'Taints', exact: true }).click();
});

test('tells what a taint means, who manages it and who tolerates it', async ({ page }) => {
  await expect(rowOf(page, 'unreachable:NoExecute')).toContainText('The node controller');
  await expectAccessible(page);
  await page.getByRole('searchbox', { name: 'Filter taints' }).fill('cilium');
  await expect(page.getByRole('row')).toHaveCount(2);
  await page.getByRole('link', { name: /agent-not-ready/ }).click();
  await page.reload();
  const drawer = page.getByRole('dialog');
  await expect(drawer).toContainText('The Cilium agent is not ready on the node');
  await expect(rowOf(drawer, 'kube-system/cilium')).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press('Escape');
  await page.getByRole('tab', { name: 'Catalogue' }).click();
  await page.getByRole('searchbox').fill('ebs volume');
  await expect(rowOf(page, 'NodeWithImpairedVolumes')).toContainText('Reboot or replace');
  await expectAccessible(page);
});

test('stages a removal from a chip, and a cordon for a selection', async ({ page }) => {
  await page.getByRole('tab', { name: 'Nodes' }).click();
  await page.getByRole('searchbox', { name: 'Filter nodes' }).fill('gpu-0');
  await expect(page.getByRole('status').filter({ hasText: '6 nodes' })).toBeVisible();
  const row = rowOf(page, 'gpu-01');
  await row.getByRole('button', { name: 'Remove nvidia.com/gpu' }).click();
  await expect(row).toContainText(/Drifted.*removed.*back on new nodes/);
  await page.getByRole('checkbox', { name: 'Select all' }).press('Space');
  await expect(page.getByText('6 nodes selected')).toBeVisible();
  await page.getByRole('button', { name: 'Cordon', exact: true }).click();
  await expect(page.getByText('Cordon staged')).toHaveCount(6);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Review plan' }).click();
  await expect(page.getByRole('dialog')).toContainText('aws eks update-nodegroup-config');
});

test("shows pools with their drift, and previews the owner's change on a whole pool", async ({ page }) => {
  await page.getByRole('tab', { name: 'Pools' }).click();
  await expect(rowOf(page, 'arm64')).toContainText('No nodes');
  await expectAccessible(page);
  await rowOf(page, 'capacity=spot').getByRole('link', { name: '1 node drifted' }).click();
  const drawer = page.getByRole('dialog');
  await expect(rowOf(drawer, 'spot-09')).toContainText('missing');
  await drawer.getByLabel('Taints to add or remove').fill('hold=on:NoExecute');
  await expect(drawer).toContainText("Karpenter replaces the pool's nodes");
  await drawer.getByRole('button', { name: 'Preview on the whole pool (15 nodes)' }).click();
  await expect(drawer.getByRole('region', { name: 'Impact on all of spot' })).toContainText('event-consumer');
  await expectAccessible(page);
  await expect(page.getByText('edit staged')).toHaveCount(0);
});

test("lists device taints, and shows a node's in its drawer and in the matrix", async ({ page }) => {
  await page.getByRole('tab', { name: 'Devices' }).click();
  await page.reload();
  const row = rowOf(page, 'example.com/reserved=research');
  await expect(row).toContainText('Set by DeviceTaintRule research-fabric');
  await expectAccessible(page);
  await row.getByRole('link', { name: 'gpu-01' }).click();
  await expect(page.getByRole('dialog')).toContainText('On rdma-1, set by DeviceTaintRule research-fabric.');
  await page.getByRole('link', { name: 'Show in the matrix' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByRole('heading', { name: 'Device taints' })).toBeVisible();
});
