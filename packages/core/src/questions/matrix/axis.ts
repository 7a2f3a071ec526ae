/** A branch takes one line when closed, one more for each leaf when open, and only its leaves' when flat. */
export type Fold = 'closed' | 'open' | 'flat';

export interface Line<Branch, Leaf> {
  readonly branch: Branch;
  /** Absent on the branch's own line. */
  readonly leaf: Leaf | undefined;
  readonly fold: Fold;
}

export interface Range {
  readonly start: number;
  readonly count: number;
}

/** The rows or the columns, numbered at a cost that grows with the branches and never with the leaves. */
export class Axis<Branch, Leaf> {
  readonly branches: readonly Branch[];
  readonly total: number;
  readonly #leavesOf: (branch: Branch) => readonly Leaf[];
  readonly #folds: readonly Fold[];
  readonly #starts: readonly number[];

  constructor(
    branches: readonly Branch[],
    leavesOf: (branch: Branch) => readonly Leaf[],
    foldOf: (branch: Branch) => Fold,
  ) {
    let total = 0;
    this.branches = branches;
    this.#leavesOf = leavesOf;
    this.#folds = branches.map(foldOf);
    this.#starts = branches.map((branch, position) => {
      const [start, fold] = [total, this.#folds[position]];
      total += (fold === 'flat' ? 0 : 1) + (fold === 'closed' ? 0 : leavesOf(branch).length);
      return start;
    });
    this.total = total;
  }

  #place(position: number): { fold: Fold; start: number; firstLeaf: number } {
    const [fold, start] = [this.#folds[position] ?? 'closed', this.#starts[position] ?? this.total];
    return { fold, start, firstLeaf: fold === 'flat' ? start : start + 1 };
  }

  *lines({ start, count }: Range = { start: 0, count: this.total }): Generator<Line<Branch, Leaf>> {
    const end = Math.min(start + count, this.total);
    let position = this.#starts.findLastIndex((first) => first <= start);
    for (let index = start; index < end; index++) {
      if (index === this.#starts[position + 1]) position++;
      const branch = this.branches[position] as Branch;
      const { fold, firstLeaf } = this.#place(position);
      yield { branch, fold, leaf: index < firstLeaf ? undefined : this.#leavesOf(branch)[index - firstLeaf] };
    }
  }

  /** A leaf of a closed branch is at the branch's line, and a flat branch at its first leaf's. */
  locate(branch: Branch, leaf: Leaf | undefined): { index: number; fold: Fold } | undefined {
    const position = this.branches.indexOf(branch);
    if (position < 0) return undefined;
    const { fold, start, firstLeaf } = this.#place(position);
    const offset = leaf === undefined || fold === 'closed' ? -1 : this.#leavesOf(branch).indexOf(leaf);
    // An open branch may show only some of its leaves.
    if (offset < 0) return { index: start, fold: leaf === undefined ? fold : 'closed' };
    return { index: firstLeaf + offset, fold };
  }

  /** The stretches of lines that are leaves. */
  leafRanges(): Range[] {
    const ranges: { start: number; count: number }[] = [];
    for (const [position, branch] of this.branches.entries()) {
      const { fold, firstLeaf } = this.#place(position);
      if (fold === 'closed') continue;
      const [last, count] = [ranges.at(-1), this.#leavesOf(branch).length];
      if (last && last.start + last.count === firstLeaf) last.count += count;
      else ranges.push({ start: firstLeaf, count });
    }
    return ranges;
  }
}
