import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const BIN = fileURLToPath(new URL('../dist/taintmap.js', import.meta.url));

/** Asks the built command, as a user's script would. */
export async function askTaintmap<T>(...args: readonly string[]): Promise<T> {
  const { stdout } = await promisify(execFile)(process.execPath, [BIN, ...args, '-o', 'json'], {
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(stdout) as T;
}
