import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { installBinaries } from '@taintmap/test-cluster';
import { chromiumOnPath } from '../../e2e/support/chromium.ts';

export interface Tool {
  readonly name: string;
  /** Matches the text of a test file that needs it, or of the test code that the file imports. */
  readonly usedBy: RegExp;
  /** Finds or installs it, or else throws an error that says how to get it. */
  readonly provide: () => void;
}

function runs(command: string, ...args: string[]): boolean {
  return spawnSync(command, args, { stdio: 'ignore' }).status === 0;
}

function provideChromium(): void {
  if (!chromiumOnPath() && !existsSync(chromium.executablePath()))
    spawnSync('npx playwright install --no-shell chromium', { shell: true, stdio: 'inherit' });
  if (runs(chromiumOnPath() ?? chromium.executablePath(), '--version')) return;
  throw new Error('Put chromium on PATH, or run `npx playwright install --with-deps chromium`.');
}

function onPath(command: string, arg: string, how: string): () => void {
  return () => {
    if (!runs(command, arg))
      throw new Error(`Put ${command} on PATH or beside the control plane's binaries. ${how}`);
  };
}

/** The control plane comes first, because its installation brings Helm. */
export const TOOLS: readonly Tool[] = [
  {
    name: 'the control plane',
    usedBy: /\b(?:startCluster|findBinaries)\(/,
    provide: () => void installBinaries(),
  },
  {
    name: 'Helm',
    usedBy: /'helm'/,
    provide: onPath('helm', 'version', "It is conda-forge's kubernetes-helm."),
  },
  {
    name: 'promtool',
    usedBy: /'promtool'/,
    provide: onPath('promtool', '--version', "It is in Debian's prometheus."),
  },
  { name: 'jq', usedBy: /\bwholeListCommand\b/, provide: onPath('jq', '--version', "It is Debian's jq.") },
  { name: 'Chromium', usedBy: /'@playwright\/test'/, provide: provideChromium },
];
