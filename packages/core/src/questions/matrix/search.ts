import { compareText } from '../../base/compare.ts';
import type { Question } from '../../base/question.ts';
import type { View } from '../../cluster/view.ts';
import { shownPods, shownWorkloads } from '../../cluster/workloads.ts';
import { refOf } from '../../model/object.ts';
import { isPending, type Pod } from '../../model/records.ts';
import { poolsOf } from '../../providers/pools/pools.ts';
import type { SearchResults } from '../../reports/schemas/matrix.ts';
import { facetValues } from './facets.ts';
import { wordsOf } from './words.ts';

interface Matches<T> {
  readonly total: number;
  /** A name that equals a word comes first, then one that starts with a word. */
  readonly items: readonly T[];
}

const ITEMS_A_STEP = 2048;

/** Each item has a name, and a path before it that a word may match too. Only the best few are ever sorted. */
function* best<T, U>(
  all: Iterable<T>,
  { words, limit }: { readonly words: readonly string[]; readonly limit: number },
  read: { name: (item: T) => string; path?: (item: T) => string; shown: (item: T) => U },
): Question<Matches<U>> {
  const kept: { item: T; name: string; rank: number }[] = [];
  const spansPath = words.some((word) => word.includes('/'));
  let [seen, total] = [0, 0];
  for (const item of all) {
    if (++seen % ITEMS_A_STEP === 0) yield;
    const [name, path = ''] = [read.name(item), read.path?.(item)];
    const whole = spansPath ? `${path}/${name}` : name;
    if (!words.every((word) => whole.includes(word) || path.includes(word))) continue;
    total++;
    const rank = words.includes(name) ? 0 : 2 - Number(words.some((word) => name.startsWith(word)));
    const isAhead = (other: (typeof kept)[number]): boolean =>
      (rank - other.rank || compareText(name, other.name)) < 0;
    const last = kept[limit - 1];
    if (last && !isAhead(last)) continue;
    const place = kept.findIndex(isAhead);
    kept.splice(place < 0 ? kept.length : place, 0, { item, name, rank });
    kept.length = Math.min(kept.length, limit);
  }
  return { total, items: kept.map(({ item }) => read.shown(item)) };
}

/** Finds the workloads, pods, nodes, pools and taints that hold every word of the text. */
export function* search(view: View, text: string, limit: number): Question<SearchResults> {
  const query = { words: wordsOf(text), limit };
  return {
    workloads: yield* best(
      shownWorkloads(view).filter(({ kind }) => kind !== 'Pod'),
      query,
      {
        name: ({ name }) => name,
        path: ({ kind, namespace }) => `${kind.toLowerCase()}/${namespace}`,
        shown: (workload) => ({ ...refOf(workload), pods: workload.podCount }),
      },
    ),
    pods: yield* best(shownPods(view), query, {
      name: ({ name }: Pod) => name,
      path: ({ namespace }) => namespace,
      shown: (pod) => ({ ...refOf(pod), node: pod.nodeName, pending: isPending(pod) }),
    }),
    nodes: yield* best(view.nodes, query, {
      name: ({ name }) => name,
      shown: ({ name, taints }) => ({ name, taints: taints.length }),
    }),
    pools: yield* best(poolsOf(view), query, {
      name: ({ name }) => name.toLowerCase(),
      shown: ({ id, name, nodes }) => ({ id, name, nodes: nodes.length }),
    }),
    taints: yield* best(facetValues(view, 'taint'), query, {
      name: ({ value }) => value.toLowerCase(),
      shown: ({ value, count }) => ({ taint: value, nodes: count }),
    }),
  };
}
