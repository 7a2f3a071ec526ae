import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { runCli } from '../apps/cli/src/testing/built-cli.ts';
import { VERSION } from '../apps/cli/src/version.ts';
import { copyCheckout, plainEnv, ROOT } from '../deploy/testing/checkout.ts';
import { expect, test } from './support/test.ts';

test.setTimeout(600_000);

let folder;
test.beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'taintmap-install-'))));
test.afterEach(() => rmSync(folder, { recursive: true, force: true }));

const run = (cwd, command, ...args) => promisify(execFile)(command, args, { cwd, env: plainEnv() });

async function expectWorks({ bins, modules }, { page, serve }) {
  expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['taintmap']);
  const shipped = (path) => readFileSync(join(modules, 'taintmap', path), 'utf8');
  expect(shipped('LICENSE')).toContain('Apache License');
  for (const name of ['express', 'commander', 'react-dom'])
    expect(shipped('dist/THIRD-PARTY-NOTICES.txt')).toMatch(
      new RegExp(`^${name} \\d.*\\(MIT\\)\\n\\n.*MIT License`, 'm'),
    );

  const plugin = { command: [join(bins, 'kubectl-taintmap')], cwd: folder };
  expect((await runCli(['--version'], plugin)).stdout).toBe(`${VERSION}\n`);
  const { pods } = JSON.parse((await runCli(['explain', '--demo', '-o', 'json'], plugin)).stdout);
  expect(pods.map(({ state }) => state)).toContain('unschedulable');

  const server = await serve('--demo', { command: [join(bins, 'taintmap')], cwd: folder });
  await page.goto(server.link());
  await expect(page.getByRole('grid').getByRole('gridcell').first()).toBeAttached();
  await page.getByRole('navigation').getByRole('link', { name: 'Pending' }).click();
  await expect(page.getByRole('main')).toContainText('nvidia.com/gpu');
}

test('installed from the tarball, it works outside the checkout', async ({ page, serve }) => {
  await run(ROOT, 'npm', 'pack', '--pack-destination', folder);
  await run(folder, 'npm', 'install', '--global', '--prefix', folder, `./taintmap-${VERSION}.tgz`);
  await expectWorks(
    { bins: join(folder, 'bin'), modules: join(folder, 'lib/node_modules') },
    { page, serve },
  );
});

test('installed from a git URL, it works outside the checkout', async ({ page, serve }) => {
  const [repository, project] = [join(folder, 'repository'), join(folder, 'project')];
  copyCheckout(repository);
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  await run(repository, 'git', ...author, 'commit', '--quiet', '--no-verify', '--message', 'Add everything');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  await run(project, 'npm', 'install', `git+file://${repository}`);
  const modules = join(project, 'node_modules');
  await expectWorks({ bins: join(modules, '.bin'), modules }, { page, serve });
});
