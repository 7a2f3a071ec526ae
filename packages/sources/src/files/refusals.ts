import { DUMP_COMMAND, UserError } from '@taintmap/core';
import { formatBytes, LIMITS } from './limits.ts';

const MAKE_A_DUMP = `Make a dump with: ${DUMP_COMMAND}`;

function place(file: string, line?: number): string {
  return line === undefined ? file : `${file}:${line}`;
}

export function broken(file: string, line: number | undefined, cause: string, next?: string): UserError {
  return new UserError(
    'invalid-input',
    `${place(file, line)}: ${cause}. Nothing was read.`,
    next ?? 'Correct the file, or save it again.',
  );
}

export function cutShort(file: string, line: number | undefined, where: string): UserError {
  return broken(file, line, `the file is cut short ${where}`, 'Copy the whole file, or make the dump again.');
}

/** `what` completes "FILE ...". */
export function notObjects(file: string, what: string): UserError {
  return new UserError('invalid-input', `${file} ${what}.`, MAKE_A_DUMP);
}

export function overLimit(file: string, line: number | undefined, cause: string): UserError {
  return new UserError(
    'too-large',
    `${place(file, line)}: ${cause}. Nothing was read.`,
    `No real cluster produces this, so check that it is the right file. ${MAKE_A_DUMP}`,
  );
}

export function objectTooLarge(file: string, line: number): UserError {
  return overLimit(file, line, `one object or line is over the limit of ${formatBytes(LIMITS.objectBytes)}`);
}

export function tooDeep(file: string, line: number): UserError {
  return overLimit(file, line, `the nesting is over the limit of ${LIMITS.nesting} levels`);
}
