import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const TAINTMAP = fileURLToPath(new URL('../dist/taintmap.js', import.meta.url));

/** In MiB, from Linux's /proc. `VmHWM` is the peak so far, and `VmRSS` the present size. */
export function residentMemory(child: ChildProcess, field: 'VmHWM' | 'VmRSS'): number {
  const status = readFileSync(`/proc/${child.pid}/status`, 'utf8');
  return Number(new RegExp(String.raw`${field}:\s+(\d+)`).exec(status)?.[1] ?? 0) / 1024;
}

export interface Cost {
  readonly milliseconds: number;
  readonly peakMiB: number;
}

/** Runs a program to its end, with its output thrown away. */
export async function costOf(program: string, args: readonly string[]): Promise<Cost> {
  const start = performance.now();
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  let peakMiB = 0;
  const sampler = setInterval(() => (peakMiB = Math.max(peakMiB, residentMemory(child, 'VmHWM'))), 20);
  const [code] = (await once(child, 'exit').finally(() => clearInterval(sampler))) as [number];
  if (code !== 0) throw new Error(`${program} ${args.join(' ')} ended with code ${code}.`);
  return { milliseconds: performance.now() - start, peakMiB };
}
