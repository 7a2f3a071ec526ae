import { setImmediate } from 'node:timers/promises';
import { printable } from '@taintmap/core';
import { paint } from './colour.ts';

const BATCH = 64 * 1024;

function write(text: string): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
}

/** Writes to standard output as fast as its reader takes it, and stops when the reader leaves. */
export async function print(text: string | Iterable<string>): Promise<void> {
  let batch = '';
  for (const piece of typeof text === 'string' ? [text] : text) {
    batch += piece;
    if (batch.length < BATCH) continue;
    if (!(await write(batch))) return;
    batch = '';
    // A file takes its data at once, and what is weakly held is freed only between turns of the event loop.
    await setImmediate();
  }
  await write(batch);
}

function* terminated(lines: Iterable<string>): Iterable<string> {
  for (const line of lines) yield `${line}\n`;
}

/** The lines are written as they are: text from a cluster must have been through `printable`. */
export function printLines(lines: Iterable<string>): Promise<void> {
  return print(terminated(lines));
}

/** JSON leaves the C1 controls and the marks that reverse text as they are. Their escapes are valid JSON too. */
export function printJson(value: unknown): Promise<void> {
  const json = JSON.stringify(value, undefined, 2);
  return print(`${json.replaceAll(/[^\n -~]+/g, printable)}\n`);
}

/** One line of progress or advice, on standard error. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${paint('yellow', 'warning:', process.stderr)} ${printable(text)}\n`);
}
