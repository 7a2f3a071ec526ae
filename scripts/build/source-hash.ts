import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './root.ts';

const FILES = ['package.json', 'package-lock.json', 'tsconfig.base.json'];
const NOT_BUNDLED = /^(?:node_modules|testing|fixtures)$|\.test\.tsx?$/;

function filesIn(folder: string): string[] {
  return readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => !NOT_BUNDLED.test(name))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name)));
}

/** Of contents and not of times, which a checkout or a copy changes. */
export function sourceHash(folders: readonly string[]): string {
  const hash = createHash('sha256');
  for (const file of [...FILES, ...['scripts/build', ...folders].flatMap(filesIn).toSorted()]) {
    hash.update(`\0${file}\0`).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest('hex');
}
