// Usage: npm run screenshots [-- NAME...]. Writes docs/images from the demo.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, expect, type Page } from '@playwright/test';
import { chromiumOnPath } from '../e2e/support/chromium.ts';
import { DIST, ROOT } from './build/root.ts';

interface Shot {
  readonly name: string;
  /** Below the demo's own path. */
  readonly path: string;
  readonly prepare: (page: Page) => Promise<void>;
}

const SHOTS: readonly Shot[] = [
  {
    name: 'matrix',
    path: 'matrix',
    async prepare(page) {
      await page.getByRole('button', { name: 'Got it' }).click();
      await page.getByRole('link', { name: /in Findings/ }).waitFor();
    },
  },
  { name: 'taints', path: 'taints', prepare: (page) => page.getByRole('row').nth(1).waitFor() },
  { name: 'pending', path: 'pending', prepare: (page) => page.getByText('Fixes').first().waitFor() },
  { name: 'findings', path: 'findings', prepare: (page) => page.getByText('EBS volume').first().waitFor() },
  { name: 'timeline', path: 'timeline', prepare: (page) => page.getByRole('figure').waitFor() },
  {
    name: 'plan',
    path: 'taints?view=nodes',
    async prepare(page) {
      await page.getByRole('button', { name: /Add.*general-01/ }).click();
      await page.getByRole('radio', { name: 'Paste kubectl' }).press('Space');
      await page.getByLabel('kubectl syntax').fill('dedicated=search:NoExecute');
      await page.getByRole('button', { name: /^Stage/ }).click();
      await page.getByRole('button', { name: 'Review plan' }).click();
      await page.getByRole('dialog').getByText('storefront').first().waitFor();
    },
  },
];

const serve = [join(DIST, 'taintmap.js'), '--demo', '--port', '0', '--no-open'];
const server = spawn(process.execPath, serve, {
  env: { ...process.env, TAINTMAP_TOKEN: '' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
process.on('exit', () => server.kill());
const [line] = (await once(createInterface(server.stdout), 'line')) as [string];
const { origin, hash } = new URL(line.slice(line.indexOf('http')));

const browser = await chromium.launch({ channel: 'chromium', executablePath: chromiumOnPath() });
const wanted = process.argv.slice(2);
for (const { name, path, prepare } of SHOTS) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    deviceScaleFactor: 1.5,
    reducedMotion: 'reduce',
  });
  await page.goto(`${origin}/s/demo/${path}${hash}`);
  await prepare(page);
  await page.mouse.move(0, 0);
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0, { timeout: 30_000 });
  await page.screenshot({ path: join(ROOT, `docs/images/${name}.png`) });
  await page.close();
  console.log(`docs/images/${name}.png`);
}
await browser.close();
server.kill();
