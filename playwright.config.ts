import { defineConfig } from '@playwright/test';
import { chromiumOnPath } from './e2e/support/chromium.ts';

export default defineConfig({
  testDir: 'e2e',
  // Some files start a control plane, and two of those at once starve a small machine.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 45_000,
    screenshot: 'only-on-failure',
    channel: 'chromium',
    launchOptions: { executablePath: chromiumOnPath() },
  },
});
