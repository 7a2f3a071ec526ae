// Usage: npm run build [cli | web] [-- --if-changed]
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildCli } from './cli.ts';
import { packagesOf, thirdPartyNotices } from './notices.ts';
import { DIST } from './root.ts';
import { sourceHash } from './source-hash.ts';
import { buildWeb } from './web.ts';

interface Stamp {
  readonly hash: string;
  readonly packages: readonly string[];
}

const PARTS = [
  { name: 'cli', build: buildCli, output: 'taintmap.js', folders: ['apps/cli', 'apps/server', 'packages'] },
  { name: 'web', build: buildWeb, output: 'web/index.html', folders: ['apps/web', 'packages'] },
];

const stampPath = (name: string): string => join(DIST, `.${name}.json`);

function readStamp(name: string): Stamp | undefined {
  const path = stampPath(name);
  return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as Stamp) : undefined;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'if-changed': { type: 'boolean' } },
});
const chosen = PARTS.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
if (chosen.length === 0) throw new Error('The parts of the build are cli and web.');

let hasBuilt = false;
for (const { name, build, output, folders } of chosen) {
  const hash = sourceHash(folders);
  if (values['if-changed'] && readStamp(name)?.hash === hash && existsSync(join(DIST, output))) continue;
  console.error(`Building ${name}...`);
  rmSync(stampPath(name), { force: true });
  const stamp: Stamp = { hash, packages: packagesOf(await build()) };
  writeFileSync(stampPath(name), JSON.stringify(stamp));
  hasBuilt = true;
}

if (hasBuilt) {
  const packages = PARTS.flatMap(({ name }) => readStamp(name)?.packages ?? []);
  writeFileSync(
    join(DIST, 'THIRD-PARTY-NOTICES.txt'),
    thirdPartyNotices(packages.filter((folder) => existsSync(join(DIST, '..', folder)))),
  );
}
