import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import type { IntentLine } from './format.ts';

/** A running edit writes a line for every request, and no request takes this long. A process ID may be reused. */
const LONGEST_SILENCE_MS = 2 * 60_000;

/** A killed process still answers to its ID until its parent collects it. */
function isZombie(pid: number): boolean {
  try {
    return /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return !isZombie(pid);
  } catch {
    return false;
  }
}

/** Whether another process is still at work on an entry that has no end. */
export function isRunningElsewhere({ host, pid }: IntentLine['process'], modified: number): boolean {
  return (
    host === hostname() && pid !== process.pid && Date.now() - modified < LONGEST_SILENCE_MS && isAlive(pid)
  );
}
