import { memoize } from '../../base/memoize.ts';
import type { Taint, Toleration } from '../taint.ts';
import { listById, matchId, matchIds, totalLength, valueId } from './match-ids.ts';
import { blocksScheduling } from './matching.ts';

interface Tainted {
  readonly taints: readonly Taint[];
}

/** Positions in a list. */
interface TaintIndex {
  readonly untainted: readonly number[];
  /** By the `matchIds` of each item's rarest blocking taint. */
  readonly byRarest: ReadonlyMap<string, readonly number[]>;
}

/** An index costs about as much as this many passes over its list, so one is made only for a list in demand. */
const PASSES_TO_BUILD = 20;
/** Where more than this share is left, sorting it costs more than testing every item. */
const USEFUL_SHARE = 1 / 4;

function taintIndexOf(items: readonly Tainted[]): TaintIndex {
  const blocking = items.map(({ taints }) => taints.filter(blocksScheduling));
  const alike = listById(blocking.flat(), ({ key, value }) => [valueId(key, value)]);
  const countOf = ({ key, value }: Taint): number => alike.get(valueId(key, value))?.length ?? 0;
  const rarest = blocking.map((taints) => taints.toSorted((a, b) => countOf(a) - countOf(b))[0]);
  const positions = [...items.keys()];
  return {
    untainted: positions.filter((position) => !rarest[position]),
    byRarest: listById(positions, (position) => (rarest[position] ? matchIds(rarest[position]) : [])),
  };
}

const demandFor = memoize((_items: readonly Tainted[]): { passes: number; index?: TaintIndex } => ({
  passes: 0,
}));

/**
 * In their order, all items whose taints these tolerations pass, and perhaps others. Where every node has a
 * taint of its own, this spares each workload a look at every node.
 */
export function mayPass<T extends Tainted>(
  items: readonly T[],
  tolerations: readonly Toleration[],
): readonly T[] {
  const demand = demandFor(items);
  if (demand.passes++ < PASSES_TO_BUILD) return items;
  const { untainted, byRarest } = (demand.index ??= taintIndexOf(items));
  const lists = [untainted, ...tolerations.map((each) => byRarest.get(matchId(each)) ?? [])];
  if (totalLength(lists) > items.length * USEFUL_SHARE) return items;
  return [...new Set(lists.flat())].toSorted((a, b) => a - b).map((position) => items[position] as T);
}
