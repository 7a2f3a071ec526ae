import { mayPreemptionHelp } from './blocker.ts';
import type { NodeInfo } from './node-info.ts';
import type { Prepared } from './plugin.ts';
import type { Follower, LoggedChange } from './state-cache.ts';

const UNKNOWN = 0;
export const PASSES = 1;
/** Preemption may help. */
export const OCCUPIED = 2;
const RULED_OUT = 3;

/** Each keeps its filters' states alive. */
const MOST_MISSES = 128;

const NO_VERDICTS = new Uint8Array();

/** A prepared filter that remembers its verdict on each node, until a change may have altered it. */
export class Verdicts implements Follower {
  readonly state: Prepared;
  readonly isNodeOnly: boolean;
  readonly follow: Follower['follow'];
  /** Rises with each change that may have reached other nodes than its own. */
  version = 0;
  readonly #known: Uint8Array;
  readonly #test: Prepared['test'];
  /** A pod that comes to another node can close this one, so that pass is not kept. */
  readonly #keepsPasses: boolean;

  constructor(state: Prepared, isNodeOnly: boolean, nodeCount: number) {
    this.state = state;
    this.isNodeOnly = isNodeOnly;
    this.#test = state.test;
    this.#keepsPasses = !state.update;
    this.#known = state.test ? new Uint8Array(nodeCount) : NO_VERDICTS;
    const readsPods = !isNodeOnly && (state.test ?? state.update) !== undefined;
    this.follow = readsPods ? (change) => this.#follow(change) : undefined;
  }

  #follow(change: LoggedChange): boolean {
    const effect = this.state.update?.(change) ?? 'none';
    if (!this.state.test) return effect === 'none';
    if (effect !== 'none') this.version++;
    if (effect === 'opens') this.#known.fill(UNKNOWN);
    else this.#known[change.place] = UNKNOWN;
    return true;
  }

  /** Whether it is known to, with no test. */
  hasRefused(place: number): boolean {
    return (this.#known[place] ?? UNKNOWN) > PASSES;
  }

  on(info: NodeInfo, place: number): number {
    const known = this.#known[place];
    if (known) return known;
    const blockers = this.#test?.(info);
    if (blockers) return (this.#known[place] = mayPreemptionHelp(blockers) ? OCCUPIED : RULED_OUT);
    if (this.#keepsPasses) this.#known[place] = PASSES;
    return PASSES;
  }
}

/** The verdict of the first filter that fails. */
export function verdictOf(filters: readonly Verdicts[], info: NodeInfo, place: number): number {
  for (const filter of filters) {
    const verdict = filter.on(info, place);
    if (verdict !== PASSES) return verdict;
  }
  return PASSES;
}

interface Miss {
  readonly filters: readonly Verdicts[];
  readonly versions: readonly number[];
}

/** The searches that found no node. Another pod's arrival changes that only where it raises a filter's version. */
export class Misses {
  /** By the last filter, which tends to be the one that fewest pods share. */
  readonly #known = new Map<Verdicts | undefined, Map<Int32Array, Miss>>();

  has(filters: readonly Verdicts[], places: Int32Array): boolean {
    const miss = this.#known.get(filters.at(-1))?.get(places);
    return (
      miss?.filters.every((each, at) => each === filters[at] && each.version === miss.versions[at]) ?? false
    );
  }

  add(filters: readonly Verdicts[], places: Int32Array): void {
    if (this.#known.size >= MOST_MISSES) this.clear();
    const byPlaces = this.#known.get(filters.at(-1)) ?? new Map<Int32Array, Miss>();
    byPlaces.set(places, { filters, versions: filters.map(({ version }) => version) });
    this.#known.set(filters.at(-1), byPlaces);
  }

  /** Once a pod has left. */
  clear(): void {
    if (this.#known.size > 0) this.#known.clear();
  }
}
