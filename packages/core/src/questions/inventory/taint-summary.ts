import { compareText } from '../../base/compare.ts';
import type { Question } from '../../base/question.ts';
import { firstShown } from '../../cluster/audience.ts';
import type { View } from '../../cluster/view.ts';
import { workloadsOf } from '../../cluster/workloads.ts';
import { refOf, compareRefs } from '../../model/object.ts';
import {
  agentState,
  CATALOGUE,
  describeTaint,
  knownTaint,
  TAINT_CATEGORIES,
  taintAge,
  type KnownTaint,
  type TaintAge,
} from '../../providers/catalogue/index.ts';
import { durabilityOf, poolsOf } from '../../providers/pools/index.ts';
import type {
  KnownTaint as CatalogueEntry,
  TaintDetail,
  TaintSummary,
} from '../../reports/schemas/taints.ts';
import { capacityOf } from './capacity.ts';
import { distinctTaintsOf, type DistinctTaint } from './distinct-taints.ts';
import { firstItems, textFilter, type Listing, type Range } from './listing.ts';
import type { Staging } from './staging.ts';
import { indexTolerations, toleratorsOf, type TolerationIndex } from './tolerators.ts';

const MOST_SHOWN = 100;

function entryOf({
  key,
  value,
  effects,
  category,
  meaning,
  owner,
  reverted,
  onRemoval,
  remedy,
  unverified,
}: KnownTaint): CatalogueEntry {
  return { key, value, effects, category, meaning, owner, reverted, onRemoval, remedy, unverified };
}

function tallied<T extends { readonly detail: string }>(answers: readonly T[]): (T & { nodes: number })[] {
  const counts = new Map<string, T & { nodes: number }>();
  for (const each of answers) {
    const known = counts.get(each.detail);
    if (known) known.nodes++;
    else counts.set(each.detail, { ...each, nodes: 1 });
  }
  return [...counts.values()].toSorted((a, b) => b.nodes - a.nodes);
}

/** With the taints that the plan takes off their last node, so that the removal can be marked. */
function allTaints({ current, planned }: Staging): ReadonlyMap<string, DistinctTaint> {
  const after = distinctTaintsOf(planned.nodes);
  return current === planned ? after : new Map([...distinctTaintsOf(current.nodes), ...after]);
}

function describe(view: View, { taint, holders }: DistinctTaint): KnownTaint | undefined {
  return describeTaint(view, taint, holders[0]?.[0]);
}

export function oldestAge(view: View, holders: DistinctTaint['holders']): TaintAge | undefined {
  return holders
    .flatMap(([node, held]) => taintAge(view, node, held) ?? [])
    .reduce<TaintAge | undefined>(
      (oldest, age) => (oldest && oldest.since <= age.since ? oldest : age),
      undefined,
    );
}

function summarise(
  { current, planned }: Staging,
  index: TolerationIndex,
  distinct: DistinctTaint,
): TaintSummary {
  const { text, taint, holders } = distinct;
  const known = describe(current, distinct);
  const before = distinctTaintsOf(current.nodes).get(text)?.holders ?? [];
  const after = distinctTaintsOf(planned.nodes).get(text)?.holders ?? [];
  const tolerations = [...toleratorsOf(index, holders[0]?.[1] ?? taint).values()];
  const byKey = tolerations.filter(({ key }) => key).length;
  return {
    id: text,
    taint,
    category: known?.category ?? 'custom',
    known: known && entryOf(known),
    capacity: capacityOf(
      planned,
      after.map(([node]) => node),
    ),
    nodesBefore: before.length,
    removal: firstItems(
      tallied(before.map(([node, held]) => durabilityOf(current, node, 'remove', held))),
      10,
    ),
    toleratedBy: { byKey, byWildcard: tolerations.length - byKey },
    age: oldestAge(current, before),
  };
}

/** Faults first. */
export function* listTaints(
  staging: Staging,
  { text, offset, limit }: Range & { readonly text?: string | undefined },
): Question<Listing<TaintSummary>> {
  const matches = textFilter(text);
  const found = [...allTaints(staging).values()]
    .map((distinct) => ({ distinct, known: describe(staging.current, distinct) }))
    .filter(({ distinct, known }) =>
      matches(() => [distinct.text, known?.meaning, known?.owner, known?.category]),
    )
    .map(({ distinct, known }) => ({ distinct, rank: TAINT_CATEGORIES.indexOf(known?.category ?? 'custom') }))
    .toSorted((a, b) => a.rank - b.rank || compareText(a.distinct.text, b.distinct.text));
  const index = yield* indexTolerations(staging.planned.common);
  const items: TaintSummary[] = [];
  for (const { distinct } of found.slice(offset, offset + limit)) {
    items.push(summarise(staging, index, distinct));
    yield;
  }
  return { total: found.length, items };
}

export function* taintDetail(staging: Staging, id: string): Question<TaintDetail | undefined> {
  const distinct = allTaints(staging).get(id);
  if (!distinct) return undefined;
  const { current, planned } = staging;
  const index = yield* indexTolerations(planned.common);
  const workloads = [...toleratorsOf(index, distinct.holders[0]?.[1] ?? distinct.taint)]
    .toSorted(([a, first], [b, second]) => Number(!first.key) - Number(!second.key) || compareRefs(a, b))
    .map(([workload, toleration]) => ({ ...refOf(workload), pods: workload.podCount, toleration }));
  yield;
  const agents = tallied(distinct.holders.flatMap(([node, held]) => agentState(current, node, held) ?? []));
  const holders = distinctTaintsOf(planned.nodes).get(id)?.holders ?? [];
  return {
    ...summarise(staging, index, distinct),
    nodeNames: firstItems(
      holders.map(([node]) => node.name),
      MOST_SHOWN,
    ),
    workloads: firstShown(planned.audience, workloads, MOST_SHOWN, (workload) => workload),
    allWorkloads: workloadsOf(planned).length,
    agents: agents.map(({ detail, removable, nodes }) => ({ detail, removable, nodes })),
  };
}

/** Every well-known taint, with how many of this cluster's nodes have it. */
export function listCatalogue(view: View): (CatalogueEntry & { readonly nodes: number })[] {
  const holders = new Map<string | undefined, Set<string>>();
  for (const distinct of distinctTaintsOf(view.nodes).values()) {
    const key = knownTaint(distinct.taint)?.key;
    const names = holders.get(key) ?? new Set();
    for (const [node] of distinct.holders) names.add(node.name);
    holders.set(key, names);
  }
  return CATALOGUE.map((entry) => ({ ...entryOf(entry), nodes: holders.get(entry.key)?.size ?? 0 }));
}

export function inventoryCounts(staging: Staging): { taints: number; nodes: number; pools: number } {
  const { current } = staging;
  return { taints: allTaints(staging).size, nodes: current.nodes.length, pools: poolsOf(current).length };
}
