import { DUMP_COMMAND, formatCount, UserError } from '@taintmap/core';
import { formatBytes, LIMITS } from './limits.ts';

const MAKE_A_DUMP = `Make a dump with: ${DUMP_COMMAND}`;
const CHECK_THE_FILE = `No real cluster produces this, so check that it is the right file. ${MAKE_A_DUMP}`;

/** A fault of one file, which need not stop the rest of a folder or an archive. It never quotes the file. */
export class FileFault extends UserError {}

export class CutShort extends FileFault {}

function place(file: string, line?: number): string {
  return line === undefined ? file : `${file}:${line}`;
}

export function broken(file: string, line: number | undefined, cause: string, next?: string): FileFault {
  return new FileFault(
    'invalid-input',
    `${place(file, line)}: ${cause}.`,
    next ?? 'Correct the file, or save it again.',
  );
}

export function cutShort(file: string, line: number | undefined, where: string): FileFault {
  return new CutShort(
    'invalid-input',
    `${place(file, line)}: the file is cut short ${where}.`,
    'Copy the whole file, or make the dump again.',
  );
}

/** `what` completes "FILE ...". */
export function notObjects(file: string, what: string): FileFault {
  return new FileFault('invalid-input', `${file} ${what}.`, MAKE_A_DUMP);
}

/** For a limit on the input as a whole. */
export function overLimit(file: string, cause: string): UserError {
  return new UserError('too-large', `${file}: ${cause}. Nothing was read.`, CHECK_THE_FILE);
}

export function fileOverLimit(file: string, line: number | undefined, cause: string): FileFault {
  return new FileFault('too-large', `${place(file, line)}: ${cause}.`, CHECK_THE_FILE);
}

export function objectTooLarge(file: string, line: number): FileFault {
  const most = formatBytes(LIMITS.objectBytes);
  return fileOverLimit(file, line, `one object or line is over the limit of ${most}`);
}

export function tooDense(file: string, line: number): FileFault {
  const most = formatCount(LIMITS.objectMarks);
  return fileOverLimit(file, line, `one object is over the limit of ${most} lines and punctuation marks`);
}

export function tooDeep(file: string, line: number): FileFault {
  return fileOverLimit(file, line, `the nesting is over the limit of ${LIMITS.nesting} levels`);
}
