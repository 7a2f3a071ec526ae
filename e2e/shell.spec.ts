import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { openMatrix } from './support/matrix.ts';
import { stage } from './support/plan.ts';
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
  await page.getByRole('searchbox', { name: 'Search' }).fill('coredns');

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

test('with the server stopped, the help, the form and every screen still open, and recover', async ({
  page,
  serve,
}) => {
  const env = { TAINTMAP_TOKEN: 'a-token-that-outlasts-a-restart' };
  const first = await serve('--demo', { env });
  const fetched = ['help-dialog', 'editor', 'findings'].map((part) =>
    page.waitForEvent('requestfinished', (request) => new RegExp(`/${part}-.*js$`).test(request.url())),
  );
  await openMatrix(page, first);
  await Promise.all(fetched);
  await first.stop();
  await expect(page.getByRole('banner')).toContainText('Edits wait');
  for (const key of ['?', 'e']) {
    await page.keyboard.press(key);
    await expect(page.getByRole('dialog')).toBeVisible();
    await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await page.getByRole('link', { name: 'Findings', exact: true }).click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('server is not answering');

  await serve('--demo', '--port', new URL(first.origin).port, { env });
  await expect(page.getByRole('listitem', { name: /near-miss-toleration/ }).first()).toBeVisible();
  await expect(page.getByRole('banner')).toContainText('Edits allowed');
});

test('a part that had not loaded when the server stopped says so, and comes back with it', async ({
  page,
  serve,
}) => {
  const env = { TAINTMAP_TOKEN: 'a-token-that-outlasts-a-restart' };
  const first = await serve('--demo', { env });
  await page.route('**/findings-*.js', (route) => route.abort());
  await openMatrix(page, first);
  await first.stop();
  await page.getByRole('link', { name: 'Findings', exact: true }).click();
  await expect(page.getByRole('main')).toContainText('The page reloads when the server is back.');
  await page.unrouteAll();
  await serve('--demo', '--port', new URL(first.origin).port, { env });
  await expect(page.getByRole('listitem', { name: /near-miss-toleration/ }).first()).toBeVisible();
});

test('a server that takes no uploads catches a dropped file, and says why', async ({ page, serve }) => {
  await openMatrix(page, await serve('--demo', '--no-uploads'));
  const leftToBrowser = await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['kind: Node'], 'nodes.yaml'));
    return ['dragover', 'drop'].filter((type) =>
      document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true })),
    );
  });
  expect(leftToBrowser).toEqual([]);
  await expect(page.getByRole('dialog')).toContainText('This server takes no uploads');
});

test('an edit that overwrites a value on one of its nodes says on how many', async ({ page, demo: _ }) => {
  await stage(page, 'kubectl taint nodes gpu-01 team=old:NoSchedule');
  await stage(page, 'kubectl taint nodes gpu-01 gpu-02 gpu-03 team=new:NoSchedule --overwrite');
  await page.keyboard.press('p');
  await expect(page.getByRole('dialog')).toContainText(
    /Add\s*team=new.*On 1 of the 3 nodes it replaces\s*team=old/,
  );
});

/** The words of ordinary length in `main` that are broken across lines. */
function brokenWords() {
  const walker = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
  const broken = [];
  while (walker.nextNode()) {
    for (const { 0: word, index } of walker.currentNode.data.matchAll(/(?<!\S)[a-z]{2,14}(?!\S)/gi)) {
      const range = new Range();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  }
  return broken;
}

test('on a phone, and on a laptop at 200%, words stay whole and the header leaves room', async ({
  page,
  serve,
}) => {
  const server = await serve('--demo');
  const screens = {
    pending: page.getByRole('article').getByRole('heading', { level: 2 }),
    findings: page.getByRole('heading', { level: 2 }).first(),
    taints: page.getByRole('cell').first(),
    'taints?view=nodes': page.getByRole('link', { name: 'control-plane-01' }),
    'taints?view=pools': page.getByRole('cell').first(),
    'taints?view=catalogue': page.getByRole('cell').first(),
  };
  for (const [path, content] of Object.entries(screens)) {
    await page.goto(server.link(`/s/demo/${path}`));
    for (const size of [
      { width: 360, height: 640 },
      { width: 640, height: 360 },
    ]) {
      await page.setViewportSize(size);
      await expect(content).toBeVisible();
      expect(await page.evaluate(brokenWords), path).toEqual([]);
      const overflow = await page.evaluate(() =>
        [document.documentElement, document.querySelector('main > *')].map(
          (it) => it.scrollWidth - it.clientWidth,
        ),
      );
      expect(overflow, path).toEqual([0, 0]);
      expect((await page.getByRole('banner').boundingBox()).height).toBeLessThan(size.height / 4);
    }
    if (path === 'taints') await expectAccessible(page);
  }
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
  const count = (response) => response.url().endsWith('.js') && scripts.push(response.body());
  page.on('response', count);
  // What is fetched after the matrix has been asked for does not delay it.
  page.on('request', (request) => request.method() === 'POST' && page.off('response', count));
  await page.goto((await serve('--demo')).link());
  await expect(page.getByRole('rowheader').first()).toBeVisible();
  const size = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  expect(size).toBeGreaterThan(50_000);
  expect(size).toBeLessThanOrEqual(250_000);
});
