import { readFileSync, writeFileSync } from 'node:fs';
import { launch } from '../apps/cli/src/testing/built-cli.ts';
import { expect, test } from './support/test.ts';

test('the page that the browser is given opens the dashboard, signed in', async ({ browser }, testInfo) => {
  const BROWSER = testInfo.outputPath('browser');
  writeFileSync(BROWSER, '#!/bin/sh\necho "$1" >> "$0.args"\n', { mode: 0o700 });
  writeFileSync(`${BROWSER}.args`, '');
  const given = () => readFileSync(`${BROWSER}.args`, 'utf8');
  const { child, ended } = launch(['--demo', '--port', '0'], {
    env: { BROWSER, TAINTMAP_TOKEN: 'a "b" & c' },
  });
  // The usual page may ask for nothing but loopback, and this one starts from a file.
  const page = await browser.newPage();
  try {
    await expect.poll(given).toMatch(/^file:.*\n$/);
    await page.goto(given().trim());
    await expect(page.getByRole('grid')).toBeVisible();
    expect(page.url()).not.toContain('token');
  } finally {
    child.kill();
    await Promise.all([ended, page.close()]);
  }
});
