import type { MatrixPicture } from '../../reports/schemas/matrix.ts';
import type { Range } from './axis.ts';

export interface WantedStrips {
  readonly start: number;
  /** Absent for all lines. */
  readonly count?: number;
  /** The most strips to cut them into. */
  readonly strips: number;
}

export interface Band extends Range {
  readonly title: () => string;
}

/** Cuts a range of lines into equal strips, and notes which kinds of line lie in each. */
export class Strips<Kind> {
  readonly strips: number;
  readonly #range: Range & { readonly total: number };
  readonly #kinds: Set<Kind>[];

  constructor(wanted: WantedStrips, total: number) {
    const count = Math.min(wanted.count ?? total, total);
    this.#range = { total, count, start: Math.min(wanted.start, total - count) };
    this.strips = Math.min(wanted.strips, count);
    this.#kinds = Array.from({ length: this.strips }, () => new Set());
  }

  /** Each strip is one line. */
  get isExact(): boolean {
    return this.strips === this.#range.count;
  }

  /** How many kinds the distinct strips hold together. */
  get weight(): number {
    return this.#classify(false).kinds.reduce((sum, { length }) => sum + length, 0);
  }

  /** Undefined outside the range. */
  stripOf(line: number): number | undefined {
    const { start, count } = this.#range;
    return line < start || line >= start + count
      ? undefined
      : Math.floor(((line - start) * this.strips) / count);
  }

  /** Returns whether any of the lines lies in the range. */
  add(lines: Range, kind: Kind): boolean {
    const { start, count } = this.#range;
    const first = this.stripOf(Math.max(lines.start, start));
    const last = this.stripOf(Math.min(lines.start + lines.count, start + count) - 1);
    if (first === undefined || last === undefined) return false;
    for (let strip = first; strip <= last; strip++) this.#kinds[strip]?.add(kind);
    return true;
  }

  #classify(isSampled: boolean): { classes: number[]; kinds: Kind[][] } {
    const numbers = new Map<Kind, number>();
    const numberOf = (kind: Kind): number | undefined =>
      numbers.has(kind) ? numbers.get(kind) : numbers.set(kind, numbers.size).size - 1;
    const known = new Map<string, number>();
    const kinds: Kind[][] = [];
    const classes = this.#kinds.map((set) => {
      const members = [...set].slice(0, isSampled ? 1 : undefined);
      const key = members.map(numberOf).map(String).toSorted().join();
      let found = known.get(key);
      if (found === undefined) known.set(key, (found = kinds.push(members) - 1));
      return found;
    });
    return { classes, kinds };
  }

  /** The axis, and the kinds of line in each of its classes. */
  finish(bands: readonly Band[], isSampled: boolean): { axis: MatrixPicture['rows']; kinds: Kind[][] } {
    const { start, count } = this.#range;
    const { classes, kinds } = this.#classify(isSampled);
    const shown = bands
      .filter((band) => band.start < start + count && band.start + band.count > start)
      .filter((band) => band.count * this.strips >= count)
      .map((band) => ({ ...band, title: band.title() }));
    return { axis: { ...this.#range, classes, bands: shown }, kinds };
  }
}
