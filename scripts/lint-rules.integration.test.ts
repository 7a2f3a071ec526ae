import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT } from './build/root.ts';

const BORDER = 'eslint(no-restricted-imports)';
const CYCLE = 'import(no-cycle)';
const from = (path) => `export { a } from '${path}';`;

/** A file, its text, and the rule that must object to it. */
const CASES = [
  ['packages/core/src/node.ts', from('node:fs'), BORDER],
  ['packages/core/src/sources.ts', from('@taintmap/sources'), BORDER],
  ['packages/core/src/relative.ts', from('../../sources/src/source.ts'), BORDER],
  ['packages/core/src/lazy.ts', "await import('node:fs');", BORDER],
  ['packages/core/src/clock.ts', 'export const a = Date.now();', 'eslint(no-restricted-properties)'],
  ['packages/core/src/fetch.ts', 'export const a = fetch;', 'eslint(no-restricted-globals)'],
  ['packages/core/src/model/node.ts', from('node:fs'), BORDER],
  ['packages/core/src/base/up.ts', from('../model/object.ts'), BORDER],
  ['packages/core/src/kubernetes/scheduler/up.ts', from('../../wording/names.ts'), BORDER],
  ['packages/core/src/questions/matrix/sibling.ts', from('../explain/index.ts'), BORDER],
  ['packages/core/src/questions/matrix/down.ts', from('../../simulation/index.ts'), undefined],
  ['packages/core/src/unnamed.ts', "export * from './down.ts';", 'oxc(no-barrel-file)'],
  ['packages/core/src/down.ts', 'export const a = 1;', undefined],
  ['packages/api/src/core.ts', from('@taintmap/core'), BORDER],
  ['packages/sources/src/server.ts', from('@taintmap/server'), BORDER],
  ['apps/server/src/client.ts', from('@kubernetes/client-node'), BORDER],
  ['apps/server/src/relative.ts', from('../../cli/src/version.ts'), BORDER],
  ['apps/cli/src/tests.ts', from('@taintmap/test-cluster'), BORDER],
  ['apps/web/src/sources.ts', from('@taintmap/sources/live'), BORDER],
  ['apps/web/src/schemas.ts', from('@taintmap/api'), BORDER],
  ['packages/core/src/hen.ts', from('./egg.ts'), CYCLE],
  ['packages/core/src/egg.ts', from('./hen.ts'), CYCLE],
  ['apps/web/src/types.ts', "export type { A } from '@taintmap/api';", undefined],
  ['packages/sources/src/core.ts', from('@taintmap/core'), undefined],
];

const folder = mkdtempSync(join(tmpdir(), 'taintmap-lint-'));
let diagnostics;

beforeAll(() => {
  cpSync(join(ROOT, '.oxlintrc.json'), join(folder, '.oxlintrc.json'));
  for (const [file, text] of CASES) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), `${text}\n`);
  }
  const oxlint = join(ROOT, 'node_modules/.bin/oxlint');
  ({ diagnostics } = JSON.parse(spawnSync(oxlint, ['--format', 'json'], { cwd: folder }).stdout.toString()));
});

afterAll(() => rmSync(folder, { recursive: true }));

test.each(CASES)('in %s, `%s` breaks %s', (file, _, rule) => {
  const broken = diagnostics.filter(({ filename }) => filename === file).map(({ code }) => code);
  expect([...new Set(broken)]).toEqual(rule ? [rule] : []);
});
