import { readFileSync } from 'node:fs';
import { node, pod } from '../packages/core/src/testing/objects.ts';
import { cellOf, openMatrix, serveObjects } from './support/matrix.ts';
import { expect, expectAccessible, test } from './support/test.ts';

const panelOf = (page) => page.getByRole('complementary', { name: 'Selection' });
const selectedCell = (page) => page.getByRole('gridcell', { selected: true });
const headerOf = (page, name) => page.getByRole('columnheader', { name: new RegExp(`^${name}[,:]`) });

async function save(page, item) {
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save this view' }).click();
  await page.getByRole('menuitem', { name: item }).click();
  return readFileSync(await (await saved).path());
}

test('the demo shows every pool at once, what needs a look, and who holds a pool', async ({
  page,
  serve,
}) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await openMatrix(page, await serve('--demo'));
  const [grid, rows] = [page.getByRole('grid'), page.getByRole('rowheader')];
  for (const pool of ['general', 'database', 'gpu', 'ingress', 'spot', 'control-plane', 'arm'])
    await expect(headerOf(page, pool)).toBeInViewport({ ratio: 1 });
  expect(await grid.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);

  await page.getByRole('button', { name: '1 pod runs despite a taint' }).click();
  await expect(rows).toHaveText([/data\/schema-registry/]);
  await page.getByRole('searchbox', { name: 'Search' }).fill('gpu');
  await expect(page.getByRole('columnheader')).toHaveText([/6 of 60 nodes/, /^gpu, 6 nodes/]);
  await page.getByRole('link', { name: /in Findings/ }).click();
  await page.getByRole('link', { name: 'Matrix', exact: true }).click();
  await expect(page).toHaveURL(/matrix\?despite=1&q=gpu$/);
  for (const address of [/findings/, /q=gpu$/, /despite=1$/, /matrix\??$/]) {
    await page.goBack();
    await expect(page).toHaveURL(address);
  }

  await headerOf(page, 'gpu').click();
  await expect(panelOf(page)).toContainText(/Who may enter.*nvidia.com\/gpu.*ml\/inference12 pods/);
  await expect(panelOf(page)).toContainText('Holding room without an accelerator');
  await expectAccessible(page);
  await page.getByRole('switch', { name: 'All scheduling rules' }).click();
  await page.keyboard.press('Escape');
  await expect(panelOf(page)).toBeHidden();
});

test('the palette keeps the filters, and picking the selected pod again keeps it selected', async ({
  page,
  serve,
}) => {
  await openMatrix(page, await serve('--demo'), 'selector=pool');
  for (const round of [1, 2]) {
    await page.keyboard.press('Control+k');
    await page.keyboard.type('data/search-0');
    await page.keyboard.press('Enter');
    await expect(selectedCell(page), `pick ${round}`).toHaveAccessibleName('untainted, 1 pod here');
    await expect(page.getByRole('row').filter({ has: selectedCell(page) })).toContainText('data/search-0');
    await expect(page).toHaveURL(/selector=pool/);
    await page.getByRole('grid').evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  }
});

test('stages one taint on several columns, shows the changes alone, and saves that view', async ({
  page,
  serve,
}) => {
  await openMatrix(
    page,
    await serve('--demo'),
    'ns=data&rules=all&rows=StatefulSet/data/postgres&cols=transient:pool/karpenter/spot',
  );
  await headerOf(page, 'database').click();
  await headerOf(page, 'gpu').click({ modifiers: ['ControlOrMeta'] });
  await expect(page.getByRole('columnheader', { selected: true })).toHaveCount(2);
  await expect(panelOf(page).getByRole('heading', { level: 2 })).toHaveText('2 columns (12 nodes)');
  await panelOf(page).getByRole('button', { name: 'Add a taint' }).click();
  await page.getByRole('combobox', { name: 'Key' }).fill('hold');
  await page.keyboard.press('Tab');
  await page.getByRole('button', { name: 'Stage edit', disabled: false }).click();
  await expect(await cellOf(page, 'data/kafka', /^database,/)).toHaveAccessibleName(
    /^blocked.*was tolerated/,
  );
  await page.getByRole('button', { name: 'Close the panel' }).click();

  await page.setViewportSize({ width: 1600, height: 900 });
  await expect(page.getByRole('columnheader').last()).toHaveText(/^arm/);
  const lines = await page
    .getByRole('row')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].slice(1).map((cell) => cell.ariaLabel ?? cell.textContent)),
    );
  const file = String(await save(page, /as CSV/))
    .trim()
    .split('\n')
    .map((line) => [...line.matchAll(/(?:^|,)(?:"([^"]*)"|([^,]*))/g)].map((field) => field[1] ?? field[2]));
  expect(file.map((fields) => fields.slice(7))).toEqual(lines);
  expect(file.flat()).toEqual(expect.arrayContaining(['postgres-0', 'with the staged plan']));
  expect(file[0].join()).toContain('spot-15:');

  await page.getByRole('button', { name: '12 nodes changed by the plan' }).click();
  await expect(page.getByRole('columnheader')).toHaveText([/12 of 60 nodes/, /^database/, /^gpu/]);
  await expect(page.getByRole('rowheader', { name: 'data/search' })).toBeHidden();
});

test('one misplaced pod shows on the map, which zooms down to its cell and back', async ({ page, serve }) => {
  const nodes = Array.from({ length: 400 }, (_, index) =>
    node(`node-${index + 100}`, { taints: index >= 200 ? ['db:NoSchedule'] : [] }),
  );
  const pods = Array.from({ length: 3000 }, (_, index) =>
    pod(`app-${index + 1000}`, {
      owner: 'Job/app',
      node: `node-${index === 1700 ? 400 : 100 + (index % 200)}`,
    }),
  );
  await openMatrix(page, await serveObjects(serve, [...nodes, ...pods]));
  await page.keyboard.press('0');
  const map = page.getByRole('application');
  await expect(map).toHaveAccessibleName(/3,000 pods.*400 nodes.*despite a taint in 1 place/);
  const redSpot = () =>
    map.evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const red = [];
      for (let at = 0; at < data.length; at += 4) if (data[at] > 190 && data[at + 1] < 60) red.push(at / 4);
      const middle = red[red.length >> 1];
      return { x: middle % canvas.width, y: Math.floor(middle / canvas.width), pixels: red.length };
    });
  const { pixels, ...position } = await redSpot();
  expect(pixels).toBeGreaterThan(25);
  await map.hover({ position });
  await expect(page.getByRole('tooltip')).toContainText(
    /app-2700.*node-400.*does not tolerate db:NoSchedule/,
  );
  await expectAccessible(page);

  await page.mouse.wheel(0, -120);
  await expect(page.getByRole('img', { name: 'Minimap' })).toBeVisible();
  expect(String((await save(page, /as a picture/)).subarray(1, 4))).toBe('PNG');
  await map.click({ position: await redSpot() });
  await expect(selectedCell(page)).toHaveAccessibleName('blocked, 1 pod here, 1 despite a taint');
  await page.keyboard.press('Escape');

  await page.keyboard.press('-');
  await expect(map).toHaveAttribute('aria-busy', 'false');
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await expect(page.getByRole('rowheader', { name: 'app-2700' })).toBeVisible();
  await page.getByRole('img', { name: 'Minimap' }).click({ position: { x: 1, y: 0 } });
  await expect(page.getByRole('rowheader', { name: /app-10[0-4]/ }).first()).toBeVisible();
});

test('keys and the wheel open, select and zoom into a pool that the palette found', async ({
  page,
  serve,
}) => {
  await openMatrix(page, await serve('--demo'));
  const title = panelOf(page).getByRole('heading', { level: 2 });
  await page.keyboard.press('Control+k');
  await page.keyboard.type('general');
  await page.getByRole('group', { name: 'Pools' }).getByRole('option').click();
  await expect(title).toHaveText('general (27 nodes)');
  await expect(page.getByRole('grid')).toBeFocused();
  await page.keyboard.press('t');
  await expect(page.getByRole('columnheader', { name: /^general-/ })).toHaveCount(5);
  await headerOf(page, 'general-07').click();
  await expect(title).toHaveText('general-07');
  await headerOf(page, 'general-19').click({ modifiers: ['Shift'] });
  await expect(title).toHaveText('3 columns (3 nodes)');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('m');
  await expect(title).toHaveText('4 columns (4 nodes)');
  await page.keyboard.press('Escape');

  await (await cellOf(page, 'ml/inference', /^gpu,/)).hover();
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -120);
  await page.keyboard.up('Control');
  await expect(page.getByRole('rowheader').first()).toHaveText(/^Pod ml\/inference-/);
  await expect(headerOf(page, 'gpu-01')).toBeInViewport();
});

test('rows can be read at 200% zoom on a laptop', async ({ page, serve }) => {
  await page.setViewportSize({ width: 640, height: 360 });
  await openMatrix(page, await serve('--demo'));
  await expect(page.getByRole('rowheader').nth(4)).toBeInViewport({ ratio: 1 });
  await expect(headerOf(page, 'arm')).toBeInViewport();
  await expectAccessible(page);
});
