import { expect, expectAccessible, test } from './support/test.ts';

test.beforeEach(async ({ page, demo: _ }) => {
  await page.getByRole('link', { name: 'Findings' }).click();
});

test('filters findings in the address, and leads into the matrix', async ({ page }) => {
  await expect(page.getByRole('listitem', { name: 'Error: impaired-volumes' })).toContainText('reboot');
  await expectAccessible(page);
  await page.getByRole('radio', { name: /^Warnings/ }).click();
  await page.getByRole('searchbox').fill('data/reporting');
  await expect(page).toHaveURL(/reporting/);
  await page.reload();
  await expect(page.getByRole('heading', { level: 2 })).toHaveText([
    'near-miss-toleration',
    'no-place-to-run',
  ]);
  await page.getByRole('link', { name: 'Show in the matrix' }).first().click();
  await expect(page.getByRole('grid')).toContainText('reporting');
});

test('stages a fix, and marks what the plan clears and causes', async ({ page }) => {
  const drift = page.getByRole('listitem', { name: 'Warning: pool-drift' }).filter({ hasText: 'spot-09' });
  await drift.getByRole('button', { name: 'Stage the fix' }).dblclick();
  await expect(page.getByText(/^The staged plan clears \d+ finding/)).toBeVisible();
  await expect(drift).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Plan' })).toContainText('1 edit staged');

  await page.getByRole('link', { name: 'Taints', exact: true }).click();
  await page.getByRole('tab', { name: 'Nodes' }).click();
  await page.getByRole('searchbox', { name: 'Filter nodes' }).fill('gpu-01');
  await page
    .getByRole('row', { name: /gpu-01/ })
    .getByRole('button', { name: 'Remove nvidia.com/gpu' })
    .click();
  await expect(page.getByText('2 edits staged')).toBeVisible();
  await page.getByRole('link', { name: 'Findings' }).click();
  await expect(
    page.getByRole('listitem', { name: 'Warning: pool-drift' }).filter({ hasText: 'With the plan' }),
  ).toContainText('gpu-01');
});
