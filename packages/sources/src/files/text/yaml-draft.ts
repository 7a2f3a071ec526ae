import { isObject } from '@taintmap/core';
import { LIMITS } from '../limits.ts';
import { broken, cutShort, objectTooLarge, tooDense } from '../refusals.ts';
import { Anchors } from './anchors.ts';
import type { DocumentSink, Located } from './document.ts';
import { parseYaml } from './parse-yaml.ts';

/** The items of a longer list are parsed in batches of about this size, so that memory stays flat. */
const BATCH_LENGTH = 64 * 1024;

/** Lines of a file, which need not follow one another. */
class Part {
  text = '';
  readonly lines: number[] = [];

  readonly lineAt = (index: number): number => this.lines[index] ?? this.lines.at(-1) ?? 1;
}

/** The text of one YAML document. The items of its list are handed on as they come. */
export class YamlDraft {
  readonly #file: string;
  readonly #sink: DocumentSink;
  readonly #anchors = new Anchors();
  readonly #envelope = new Part();
  #batch: Part | undefined;
  #hasHandedOn = false;
  #lastLine = 0;

  constructor(file: string, sink: DocumentSink) {
    this.#file = file;
    this.#sink = sink;
  }

  /** What has not been handed on. */
  get text(): string {
    return this.#envelope.text + (this.#batch?.text ?? '');
  }

  add(text: string, line: number): void {
    const part = this.#batch ?? this.#envelope;
    part.text += text;
    this.#lastLine = line;
    if (part.lines.push(line) > LIMITS.objectMarks) throw tooDense(this.#file, part.lineAt(0));
    if (part.text.length > LIMITS.objectBytes) throw objectTooLarge(this.#file, part.lineAt(0));
  }

  /** Called before the first line of each item. */
  startItem(): void {
    if (this.#batch && this.#batch.text.length >= BATCH_LENGTH) this.#handOn(this.#batch);
    this.#batch ??= new Part();
  }

  /** A short list stays in its document, whose kind then comes before the items. */
  endItems(): void {
    const batch = this.#batch;
    if (!batch) return;
    if (this.#hasHandedOn) return this.#handOn(batch);
    this.#batch = undefined;
    this.#envelope.text += batch.text;
    for (const line of batch.lines) this.#envelope.lines.push(line);
  }

  finish(): void {
    this.endItems();
    const document = this.#parse(this.#envelope, false);
    const { value } = document;
    // kubectl writes keys in alphabetical order, so a list that is cut anywhere in its items has no kind.
    if (isObject(value) && 'apiVersion' in value && 'items' in value && !String(value.kind).endsWith('List'))
      throw cutShort(this.#file, this.#lastLine, 'in a list, before its "kind" line');
    this.#sink.document(document);
  }

  #parse({ text, lineAt }: Part, hasMore: boolean): Located {
    return parseYaml({ file: this.#file, text, lineAt, anchors: this.#anchors, hasMore });
  }

  #handOn(part: Part): void {
    // What stands above the list may have anchors for its items.
    if (!this.#hasHandedOn && this.#envelope.text.includes('&')) this.#parse(this.#envelope, true);
    this.#hasHandedOn = true;
    this.#batch = undefined;
    const batch = this.#parse(part, true);
    if (!Array.isArray(batch.value))
      throw broken(this.#file, batch.line, 'the items of this list are not a list');
    for (const [index, value] of batch.value.entries()) {
      const lineOf: Located['lineOf'] = (path) => batch.lineOf([index, ...path]);
      this.#sink.item({ value, line: lineOf([]), lineOf });
    }
  }
}
