import type { UserError } from '@taintmap/core';
import { parseEvents } from 'js-yaml';
import { ItemSplitter, SplitError } from '../../json/index.ts';
import { LIMITS } from '../limits.ts';
import { broken, cutShort, FileFault, objectTooLarge, tooDeep } from '../refusals.ts';
import { checkDensity } from './density.ts';
import type { DocumentSink, Located } from './document.ts';
import { countLines, type Lines } from './lines.ts';
import { lineFinder } from './positions.ts';
import { readYaml } from './read-yaml.ts';

/** Up to this size, a value that turns out not to be JSON can be read again. */
const REREAD_BYTES = 1024 ** 2;

/** `JSON.parse` gives no position for an unexpected token, but every longer prefix fails in the same way. */
function faultOffset(text: string, message: string): number {
  const given = /^[^"]* at position (\d+)/.exec(message)?.[1];
  if (given) return Number(given);
  let [low, high] = [0, text.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    try {
      JSON.parse(text.slice(0, middle));
      low = middle;
    } catch (error) {
      if ((error as Error).message.startsWith('Unexpected token')) high = middle;
      else low = middle;
    }
  }
  return low;
}

function parse(file: string, text: string, lineAt: (offset: number) => number): unknown {
  checkDensity(file, lineAt(0), text);
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    // Only a message that gives a position is free of the text around the fault, which may be a secret.
    const cause = /^([^"]*?)( in JSON)? at position \d+/.exec(message)?.[1];
    throw broken(
      file,
      lineAt(faultOffset(text, message)),
      `this is not valid JSON${cause ? ` (${cause})` : ''}`,
    );
  }
}

function located(value: unknown, text: string, line: number): Located {
  const find = lineFinder(text, () => {
    try {
      return text.includes('\n') ? parseEvents(text, { maxDepth: LIMITS.nesting + 1 }) : [];
    } catch {
      // JSON that is not also YAML, such as one with a very long key, keeps its object's line.
      return [];
    }
  });
  return { value, line, lineOf: (path) => line + find(path) };
}

function refusalOf(file: string, { fault, line, message }: SplitError): UserError {
  if (fault === 'syntax') return broken(file, line, `this is not valid JSON (${message})`);
  return fault === 'too-deep' ? tooDeep(file, line) : objectTooLarge(file, line);
}

interface Progress {
  item(item: Located): void;
  taken(bytes: Buffer): void;
}

async function readValue(lines: Lines, progress: Progress): Promise<Located> {
  const { file, cursor, line: firstLine } = lines;
  const splitter = new ItemSplitter({
    firstLine,
    maxDepth: LIMITS.nesting,
    maxBytes: LIMITS.objectBytes,
    onItem(text, line) {
      const value = parse(file, text, (offset) => line + countLines(text.slice(0, offset)));
      progress.item(located(value, text, line));
    },
  });
  for (let end = -1; end < 0; progress.taken(cursor.take(end < 0 ? cursor.bytes.length : end))) {
    if (!(await cursor.fill()))
      throw cutShort(file, splitter.line, `in the JSON that starts on line ${firstLine}`);
    try {
      end = splitter.push(cursor.bytes);
    } catch (error) {
      throw error instanceof SplitError ? refusalOf(file, error) : error;
    }
  }
  const { envelope, line: lastLine } = splitter;
  lines.line = lastLine;
  // The items have left the envelope, so what follows them is counted from its end.
  const lineAt = (offset: number): number =>
    /"items"\s*:\s*\[\]/.test(envelope.slice(0, offset))
      ? lastLine - countLines(envelope.slice(offset))
      : firstLine + countLines(envelope.slice(0, offset));
  return located(parse(file, envelope, lineAt), envelope, firstLine);
}

/** Reads the one object or array that starts at the cursor. As in kubectl, what is not JSON may be YAML. */
export async function readJson(lines: Lines, sink: DocumentSink): Promise<void> {
  const { cursor, line } = lines;
  const taken: Buffer[] = [];
  const held: Located[] = [];
  let size = 0;
  const release = (): void => {
    for (const item of held.splice(0)) sink.item(item);
  };
  let document: Located;
  try {
    document = await readValue(lines, {
      item: (item) => (size > REREAD_BYTES ? sink.item(item) : void held.push(item)),
      taken: (bytes) => ((size += bytes.length) > REREAD_BYTES ? release() : void taken.push(bytes)),
    });
  } catch (error) {
    if (size > REREAD_BYTES || !(error instanceof FileFault) || error.code !== 'invalid-input') throw error;
    cursor.restore(taken);
    lines.line = line;
    return readYaml(lines, sink).catch((other: unknown) => {
      throw other instanceof FileFault ? error : other;
    });
  }
  release();
  sink.document(document);
}
