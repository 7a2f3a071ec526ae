import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { openMatrix } from './support/matrix.ts';
import { expect, expectAccessible, test } from './support/test.ts';

const panelTitle = (page) => page.getByRole('complementary').getByRole('heading', { level: 2 });

test('the palette finds a workload, a pod, a node and a taint, and runs commands', async ({
  page,
  serve,
}) => {
  await openMatrix(page, await serve('--demo'));
  const palette = page.getByRole('dialog', { name: 'Command palette' });
  const run = async (text) => {
    await page.keyboard.press('Control+k');
    await page.keyboard.type(text);
    await page.keyboard.press('Enter');
    await expect(palette).toBeHidden();
  };

  await run('prometheus');
  await expect(panelTitle(page)).toHaveText('monitoring/prometheus');
  await run('data/kafka-3');
  await expect(page.getByRole('gridcell', { selected: true })).toHaveAccessibleName('tolerated, 1 pod here');
  await expect(page.getByRole('grid')).toBeFocused();
  await run('gpu-03');
  await expect(page.getByRole('columnheader', { name: /^gpu-03/ })).toBeInViewport();
  await run('search-2');
  await expect(page).toHaveURL(/pending\?.*name=search-2/);
  await page.keyboard.press('Escape');
  await run('go matrix');
  await expect(page.getByRole('grid')).toBeVisible();

  await page.getByRole('button', { name: 'Find anything' }).click();
  await page.keyboard.type('ingress');
  await expect(palette.getByRole('group', { name: 'Taints' })).toBeVisible();
  await expectAccessible(page);
  await palette.getByRole('option', { name: /dedicated=ingress/ }).click();
  await expect(page).toHaveURL(/taints\?taint=dedicated%3Dingress%3ANoExecute/);
});

test('single keys work outside fields, and the dialog lists them without motion if so asked', async ({
  page,
  serve,
}) => {
  await openMatrix(page, await serve('--demo'));
  await page.keyboard.press('/');
  await page.keyboard.type('x2?');
  await expect(page).toHaveURL(/matrix\?q=x2%3F$/);
  await page.getByRole('button', { name: 'Show everything' }).click();

  await page.keyboard.press('?');
  const dialog = page.getByRole('dialog', { name: 'Help and keyboard shortcuts' });
  await expect(dialog).toContainText('Open or close everything');
  const animation = () => dialog.evaluate((element) => getComputedStyle(element.parentElement).animationName);
  expect(await animation()).not.toBe('none');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect.poll(animation).toBe('none');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  await page.keyboard.press('4');
  await expect(page).toHaveURL(/findings$/);

  await page.keyboard.press('e');
  await page.getByRole('combobox', { name: 'Key' }).pressSequentially('keep');
  await expect(page.getByRole('combobox', { name: 'Key' })).toHaveValue('keep');
});

test('a copied link has no token, and leads to its view once the token is given', async ({
  page,
  context,
  browser,
  serve,
}) => {
  const server = await serve('--demo');
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openMatrix(page, server, 'ns=data&row=StatefulSet/data/kafka');
  expect(page.url()).not.toContain(server.token);
  await page.getByRole('button', { name: 'Copy a link to this view' }).click();
  await expect(page.getByText('Copied')).toBeAttached();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(`${server.origin}/s/demo/matrix?ns=data&row=StatefulSet%2Fdata%2Fkafka&v=1`);

  const colleague = await (await browser.newContext()).newPage();
  await colleague.goto(link);
  await colleague.getByLabel('Link or token').fill(server.token);
  await expectAccessible(colleague);
  await colleague.getByRole('button', { name: 'Continue' }).click();
  await expect(panelTitle(colleague)).toHaveText('data/kafka');
  await colleague.context().close();
});

test('links that were saved from the first version still lead to their views', async ({ page, serve }) => {
  const server = await serve('--demo');
  const saved = JSON.parse(readFileSync(new URL('samples/links-v1.json', import.meta.url), 'utf8'));
  for (const { link, shows = [], opens } of saved) {
    await page.goto(server.link(link));
    for (const text of shows) await expect(page.getByRole('main'), link).toContainText(text);
    if (opens) await expect(page.getByRole('heading', { name: opens }).first(), link).toBeVisible();
  }
  await page.goto(server.link('/s/demo/matrix?v=2'));
  await expect(page.getByText('This link was made by a newer taintmap')).toBeVisible();
});

test('an open tab recovers from a restart of the server, or says how to', async ({
  page,
  context,
  serve,
}) => {
  const env = { TAINTMAP_TOKEN: 'a-token-that-outlasts-a-restart' };
  const first = await serve('--demo', { env });
  const again = (options) => serve('--demo', '--port', new URL(first.origin).port, options);
  await openMatrix(page, first, 'q=kafka');
  await first.stop();
  await expect(page.getByRole('alert')).toContainText('The taintmap server is not answering.');
  await expect(page.getByRole('rowheader')).toHaveText([/data\/kafka/]);
  await page.getByRole('searchbox', { name: 'Workloads and pods' }).fill('coredns');

  const second = await again({ env });
  await expect(page.getByRole('rowheader')).toHaveText([/coredns/]);
  await expect(page.getByRole('alert')).toBeHidden();

  await second.stop();
  const third = await again({});
  await expect(page.getByRole('heading', { name: 'The server refused this token' })).toBeVisible();
  await (await context.newPage()).goto(third.link());
  await expect(page.getByRole('rowheader')).toHaveText([/coredns/]);
  await expect(page.getByRole('alert')).toBeHidden();
});

test('a page that is opened while a gateway answers 502 recovers by itself', async ({ page, serve }) => {
  await page.route('**/api/v1/**', (route) => route.fulfill({ status: 502, body: 'Bad Gateway' }));
  await page.goto((await serve('--demo')).link());
  await expect(page.getByRole('alert')).toContainText('The request failed with HTTP 502.');
  await page.unrouteAll();
  await expect(page.getByRole('rowheader').first()).toBeVisible();
});

test('the first page load takes at most 250 KB of compressed script', async ({ page, serve }) => {
  const scripts = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body()));
  await page.goto((await serve('--demo')).link());
  await expect(page.getByRole('rowheader').first()).toBeVisible();
  const size = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  expect(size).toBeGreaterThan(50_000);
  expect(size).toBeLessThanOrEqual(250_000);
});
