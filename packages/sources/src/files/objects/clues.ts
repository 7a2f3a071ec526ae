import { ALL_KINDS, isControllerKind, knownKind, type Kind } from '@taintmap/core';
import { CutShort, type FileFault } from '../refusals.ts';
import { kindOfFile } from './guess-kind.ts';

/** What a file that could not be read may have held. */
export interface Contents {
  readonly kinds: readonly Kind[];
  readonly mayHoldWorkload: boolean;
}

const CLUE = /\n---|\bkind["']? ?: {0,9}["']?(\w{1,63}|[^\s"'])|\b(?:containers|items)["']? ?:|\{\{/g;
/** Longer than any clue with its indentation, so that a chunk's border hides none. */
const OVERLAP = 256;
const MOST_KINDS = 1000;
/** These describe or embed pods, and make none. */
const INERT_KINDS = new Set(['CustomResourceDefinition', 'ConfigMap', 'Secret']);

function isWorkloadKind(kind: string): boolean {
  return kind === 'Pod' || isControllerKind(kind);
}

/** For a file whose text could not be seen. */
export function unseenContents(file: string): Contents {
  const kind = kindOfFile(file);
  return kind
    ? { kinds: [kind], mayHoldWorkload: isWorkloadKind(kind) }
    : { kinds: ALL_KINDS, mayHoldWorkload: true };
}

/** Looks through a file's text without parsing it, in case it turns out that it cannot be parsed. */
export class Clues {
  readonly #kinds = new Set<string>();
  /** A document's own kinds are the least indented. Deeper ones are references, such as an event's to its pod. */
  #outermost = { indent: Infinity, kinds: new Set<string>() };
  #hasContainers = false;
  #isTemplate = false;
  #hasItems = false;
  #isTypedList = false;
  #tail = '';
  #from = 0;

  async *watch(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      const text = this.#tail + chunk.toString('latin1');
      const end = Math.max(this.#from, text.length - OVERLAP);
      this.#scan(text, end);
      this.#from = Math.min(end, OVERLAP);
      this.#tail = text.slice(end - this.#from);
      yield chunk;
    }
  }

  /** Called once, when the whole text has passed. */
  contents(file: string, fault: FileFault): Contents {
    this.#scan(this.#tail, Infinity);
    this.#endDocument();
    // What is missing of a list of mixed kinds can be anything.
    if (fault instanceof CutShort && this.#hasItems && !this.#isTypedList) return unseenContents(file);
    const written = [...this.#kinds];
    const kinds = [...written.map((kind) => knownKind(kind)), kindOfFile(file)].filter(
      (kind) => kind !== undefined,
    );
    const isInert = written.length > 0 && written.every((kind) => INERT_KINDS.has(kind));
    // A chart's template can take a whole workload from a helper.
    const isKindHidden =
      written.some((kind) => !/^\w/.test(kind)) ||
      (written.length === 0 && this.#isTemplate && /(^|[/\\])templates[/\\]/.test(file));
    const hasPods = this.#hasContainers && !isInert;
    if (hasPods && kinds.length === 0 && written.length === 0) kinds.push('Pod');
    return { kinds, mayHoldWorkload: hasPods || isKindHidden || kinds.some(isWorkloadKind) };
  }

  #scan(text: string, end: number): void {
    CLUE.lastIndex = this.#from;
    for (let match = CLUE.exec(text); match && match.index < end; match = CLUE.exec(text)) {
      const [clue, kind] = match;
      if (kind !== undefined)
        this.#noteKind(kind, text.slice(Math.max(0, match.index - OVERLAP), match.index));
      else if (clue === '\n---') this.#endDocument();
      else if (clue === '{{') this.#isTemplate = true;
      else if (clue.startsWith('items')) this.#hasItems = true;
      else this.#hasContainers = true;
    }
  }

  #noteKind(written: string, before: string): void {
    if (written === 'List') return;
    const kind = written.replace(/List$/, '');
    this.#isTypedList ||= kind !== written;
    const lead = before.slice(before.lastIndexOf('\n') + 1);
    // Where a line holds more than one field, its indentation tells nothing.
    if (!/^[\s"'-]*$/.test(lead)) return this.#keep(this.#kinds, kind);
    if (lead.length < this.#outermost.indent) this.#outermost = { indent: lead.length, kinds: new Set() };
    if (lead.length === this.#outermost.indent) this.#keep(this.#outermost.kinds, kind);
  }

  #keep(kinds: Set<string>, kind: string): void {
    if (!kinds.has(kind) && (kinds.size < MOST_KINDS || knownKind(kind))) kinds.add(structuredClone(kind));
  }

  #endDocument(): void {
    for (const kind of this.#outermost.kinds) this.#keep(this.#kinds, kind);
    this.#outermost = { indent: Infinity, kinds: new Set() };
  }
}
