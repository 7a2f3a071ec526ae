import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Vitest's global set-up: tests of the built command never run a stale one. */
export function setup() {
  execFileSync('npm', ['run', '--silent', 'build', '--', 'cli', '--if-changed'], {
    cwd: join(import.meta.dirname, '../../../..'),
    stdio: 'inherit',
  });
}
