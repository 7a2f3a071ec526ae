import { nodePool, taint } from '@taintmap/core/testing';
import { expect, expectAccessible, test } from './support/test.ts';

async function compareWith(page, text) {
  await page.getByRole('button', { name: 'Compare with' }).click();
  await page.getByRole('menuitem', { name: 'Compare with files' }).click();
  await page.getByRole('textbox', { name: 'Or paste JSON or YAML' }).fill(text);
  await page.getByRole('button', { name: 'Compare with the text' }).click();
}

test('lays a NodePool over the cluster, marks the cells, and survives Back and a reload', async ({
  page,
  demo: _,
}) => {
  await compareWith(page, JSON.stringify(nodePool('spot', { taints: [taint('team=index:NoExecute')] })));
  const verdict = page.getByRole('status').filter({ hasText: 'It changes 1 pool' });
  await expect(verdict).toContainText('It deletes');
  await page.getByText('Only what changes').click();
  await expect(page.getByRole('gridcell', { name: /was / }).first()).toBeAttached();
  await expectAccessible(page);

  await page.reload();
  await verdict.getByRole('button', { name: 'Details' }).click();
  await expect(page.getByRole('dialog')).toContainText('Who gains and loses which pools');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Stop comparing' }).click();
  await expect(page.getByRole('gridcell', { name: /was / })).toHaveCount(0);
  await page.goBack();
  await expect(verdict).toBeVisible();
});

test('says so when the other side is gone', async ({ page, demo: _ }) => {
  await expect(page.getByRole('grid')).toBeVisible();
  await page.goto(`${page.url().split('?')[0]}?compare=upload-0`);
  await expect(page.getByRole('alert').first()).toContainText('no longer held');
  await page.getByRole('button', { name: 'Stop comparing' }).click();
  await expect(page.getByRole('grid')).toBeVisible();
});
