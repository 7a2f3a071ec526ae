import { dictionary, isShown, UserError, withoutForeignNames, type View } from '@taintmap/core';
import { poolsOf } from '@taintmap/core/pools';
import type { Download } from '../handler.ts';
import type { Log } from '../log.ts';

/**
 * The objects that define a pool are shown with it, in whichever namespace Cluster API keeps them. The rest are
 * no records, although `namespace` may be one of their keys.
 */
const AS_THEY_ARE = new Set(['ownership', 'labels', 'nodeSelector']);

/**
 * The last check of all that goes to someone who sees only some namespaces. Questions word their answers for
 * the view's audience, so what it finds is a bug, or a name in a field that another program wrote.
 */
export class Gate {
  readonly #view: () => View;
  readonly #input: unknown;
  readonly #log: Log;
  #sent: string | undefined;

  constructor(view: () => View, input: unknown, log: Log) {
    this.#view = view;
    this.#input = input;
    this.#log = log;
  }

  #text(text: string): string {
    if (!text.includes('/')) return text;
    const kept = withoutForeignNames(this.#view(), text, (this.#sent ??= JSON.stringify(this.#input)));
    // A pool's ID, such as `karpenter/default`, has the form of a name. So has its column's, after `pool/`.
    if (kept === text || poolsOf(this.#view()).some(({ id }) => text === id || text === `pool/${id}`))
      return text;
    this.#log('warn', 'A name of another namespace was taken out of an answer');
    return kept;
  }

  /** Throws at a record of another namespace, and hides such a record's name in text. */
  pass(value: unknown): unknown {
    if (typeof value === 'string') return this.#text(value);
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.pass(item));
    const { namespace } = value as { readonly namespace?: unknown };
    if (typeof namespace === 'string' && !isShown(this.#view().audience, { namespace }))
      throw new Error('An answer held an object of a namespace that its reader may not see.');
    const fields = value as Readonly<Record<string, unknown>>;
    const passed = dictionary<unknown>();
    for (const key of Object.keys(fields))
      passed[key] = AS_THEY_ARE.has(key) ? fields[key] : this.pass(fields[key]);
    return passed;
  }

  download({ filename, content }: Download): Download {
    return { filename, content: this.#pieces(typeof content === 'string' ? [content] : content) };
  }

  async *#pieces(pieces: Iterable<string> | AsyncIterable<string>): AsyncIterable<string> {
    for await (const piece of pieces) yield this.#text(piece);
  }

  failure(error: unknown): unknown {
    if (!(error instanceof UserError)) return error;
    return new UserError(error.code, this.#text(error.message), this.#text(error.next));
  }
}
