// Installs the dependencies unless they are already those of the lock file.
// This is plain JavaScript because nothing that runs TypeScript is installed yet.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);

function packagesIn(path) {
  const file = new URL(path, root);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22)) {
  console.error(`taintmap needs Node 20.19 or later, or 22.12 or later. This is ${process.versions.node}.`);
  process.exit(2);
}

const installed = packagesIn('node_modules/.package-lock.json');
const isCurrent = Object.entries(packagesIn('package-lock.json')).every(
  ([path, { version, optional }]) =>
    !path.includes('node_modules/') || (path in installed ? installed[path].version === version : optional),
);

if (!isCurrent) {
  console.error('Installing dependencies...');
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts', {
    cwd: root,
    shell: true,
    // Standard input and output belong to the command that follows.
    stdio: ['ignore', 2, 2],
  });
  process.exit(status ?? 1);
}
