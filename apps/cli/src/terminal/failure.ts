import { printable, UserError } from '@taintmap/core';
import { paint } from './colour.ts';

function lines(error: unknown): string[] {
  if (error instanceof UserError) return [...error.message.split('\n'), ...error.next.split('\n')];
  const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return ['taintmap failed. This is a bug: please report it with what follows.', ...detail.split('\n')];
}

export function printFailure(error: unknown): void {
  const text = lines(error).filter(Boolean).map(printable).join('\n  ');
  process.stderr.write(`${paint('red', 'error:', process.stderr)} ${text}\n`);
}
