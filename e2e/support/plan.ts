import { expect } from './test.ts';

export const drawerOf = (page) => page.getByRole('dialog', { name: /^Plan for/ });

export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

export async function chooseFromPlanMenu(page, name) {
  await press(page, 'Plan');
  await page.getByRole('menuitem', { name }).click();
}

/** Stages a kubectl command through the form. */
export async function stage(page, command) {
  await chooseFromPlanMenu(page, /Edit taints/);
  await page.getByRole('radio', { name: 'Paste kubectl' }).click();
  await page.getByLabel('kubectl syntax').fill(command);
  await press(page, 'Stage edit');
  await expect(page.getByRole('dialog')).toBeHidden();
}

/** Opens the drawer, and waits for the preview. */
export async function review(page) {
  await press(page, 'Review plan');
  await expect(drawerOf(page).getByRole('button', { name: 'Copy as Markdown' })).toBeEnabled();
  return drawerOf(page);
}

/** Applies the plan in the open drawer. `context` is typed where the plan needs confirming. */
export async function apply(page, context?) {
  await press(drawerOf(page), 'Apply…');
  if (context) await page.getByLabel(`Type ${context} to confirm`).fill(context);
  await page.getByRole('button', { name: /^Apply to/ }).click();
}

/** The copy lands some time after the click. */
export async function copied(page, label) {
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await page.getByRole('button', { name: label }).click();
  await expect.poll(read).not.toBe('');
  return read();
}
