import { isObject } from '@taintmap/core';
import { LIMITS } from '../limits.ts';
import { cutShort, objectTooLarge } from '../refusals.ts';
import type { DocumentSink } from './document.ts';
import { countLines, type Lines } from './lines.ts';
import { DOCUMENT_MARK, FENCE, isComplaint, isTerminalLine, LOG_START } from './noise.ts';
import { parseYaml } from './parse-yaml.ts';

/** The items of a longer list are parsed in batches of about this size, so that memory stays flat. */
const BATCH_LENGTH = 256 * 1024;

const TOP_KEY = /^(apiVersion|kind|metadata|items):/;

/** The text of one document, less the items that have been handed on. */
class Draft {
  readonly #lines: Lines;
  readonly #sink: DocumentSink;
  readonly #firstLine: number;
  #text = '';
  /** Where the entries of `items` start in the text. */
  #itemsAt = 0;
  #handedOn = { after: Infinity, lines: 0 };
  #canSplit = true;

  constructor(lines: Lines, sink: DocumentSink) {
    this.#lines = lines;
    this.#sink = sink;
    this.#firstLine = lines.line;
  }

  readonly #lineAt = (line: number): number =>
    this.#firstLine + line + (line >= this.#handedOn.after ? this.#handedOn.lines : 0);

  add(text: string): void {
    this.#text += text;
    if (this.#text.length > LIMITS.objectBytes) throw objectTooLarge(this.#lines.file, this.#firstLine);
  }

  startItems(): void {
    this.#itemsAt = this.#text.length;
  }

  /** Called between two items. */
  handOnItems(): void {
    if (!this.#canSplit || this.#text.length - this.#itemsAt < BATCH_LENGTH) return;
    const batch = parseYaml(this.#lines.file, this.#text, this.#lineAt);
    const items = isObject(batch.value) ? batch.value.items : undefined;
    // A later item may need an anchor from this batch.
    if (batch.hasAnchors || !Array.isArray(items)) {
      this.#canSplit = false;
      return;
    }
    for (const [index, value] of items.entries()) {
      const line = batch.lineOf(['items', index]);
      this.#sink.item({ value, line, lineOf: (path) => batch.lineOf(['items', index, ...path]) });
    }
    const head = this.#text.slice(0, this.#itemsAt);
    const lines = this.#handedOn.lines + countLines(this.#text.slice(this.#itemsAt));
    this.#handedOn = { after: countLines(head), lines };
    this.#text = head;
  }

  finish(): void {
    const { file } = this.#lines;
    const document = parseYaml(file, this.#text, this.#lineAt);
    const { value } = document;
    // kubectl writes keys in alphabetical order, so a list that is cut anywhere in its items has no kind.
    if (
      isObject(value) &&
      'apiVersion' in value &&
      'items' in value &&
      !String(value.kind).endsWith('List')
    ) {
      throw cutShort(
        file,
        this.#lineAt(countLines(this.#text.trimEnd())),
        'in a list, before its "kind" line',
      );
    }
    this.#sink.document(document);
  }
}

function endsDocument(next: string, keys: ReadonlySet<string>): boolean {
  if (next === '' || DOCUMENT_MARK.test(next) || next.startsWith(LOG_START) || next.startsWith('\uFEFF'))
    return true;
  if (next.startsWith(' ')) return false;
  if (FENCE.test(next) || isTerminalLine(next)) return true;
  // Two outputs in a row, with no `---` between them.
  const isWhole = keys.has('apiVersion') && keys.has('kind') && keys.size > 2;
  return isWhole && /^(apiVersion|kind):/.test(next);
}

/** Reads the one YAML document that starts at the cursor. */
export async function readYaml(lines: Lines, sink: DocumentSink): Promise<void> {
  const draft = new Draft(lines, sink);
  const keys = new Set<string>();
  let inItems = false;
  let itemIndent: number | undefined;
  let next = await lines.peek();
  do {
    if (isComplaint(next)) {
      // Standard error can land anywhere in a terminal's text.
      sink.complaint(await lines.take());
      draft.add('\n');
    } else if (/^items:[ \t]*\r?\n/.test(next)) {
      draft.add(await lines.take());
      draft.startItems();
      keys.add('items');
      inItems = true;
    } else {
      const indent = inItems ? /^( *)-\s/.exec(next)?.[1]?.length : undefined;
      itemIndent ??= indent;
      if (indent !== undefined && indent === itemIndent) draft.handOnItems();
      else if (/^[\w"']/.test(next)) inItems = false;
      const key = TOP_KEY.exec(next)?.[1];
      if (key) keys.add(key);
      draft.add(await lines.take(inItems ? (itemIndent ?? Infinity) : 0));
    }
    next = await lines.peek();
  } while (isComplaint(next) || !endsDocument(next, keys));
  draft.finish();
}
