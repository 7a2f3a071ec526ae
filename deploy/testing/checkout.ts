import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

/** Copies what a fresh clone would hold, with the changes that are not committed yet. */
export function copyCheckout(target) {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const files = execFileSync('git', listing, { cwd: ROOT, encoding: 'utf8' }).split('\0');
  for (const file of files)
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(target, file));
}

/** The user's own environment, without what an npm script adds, which would steer an inner npm. */
export function plainEnv() {
  const added = /^(?:npm_(?!config_(?:registry|cache|userconfig))|NODE_ENV$|INIT_CWD$)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !added.test(name)));
  const PATH = env.PATH.split(':').filter((folder) => !folder.endsWith('node_modules/.bin'));
  return { ...env, PATH: PATH.join(':'), npm_config_prefer_offline: 'true' };
}
