import { groupsOf } from '../base/grouping.ts';
import { NONE } from '../base/intern.ts';
import { memoize } from '../base/memoize.ts';
import type { Blocker, Judgement } from '../kubernetes/scheduler/index.ts';
import { NODE_ONLY_FILTERS } from '../kubernetes/scheduler/plugins/index.ts';
import type { Node } from '../model/records.ts';
import type { Taint, Toleration } from '../model/taint.ts';
import { formatTaint } from '../model/taints/identity.ts';
import { blockingTaints, blocksScheduling } from '../model/taints/matching.ts';
import { isInUse } from './near-misses.ts';

type Members = readonly [Node, ...Node[]];

/** Nodes that the filters which read no other pod cannot tell apart, for one pod. */
interface NodeClass {
  readonly nodes: Members;
  /** From those filters. Any node may have more. */
  readonly blockers: readonly Blocker[];
}

interface Partition {
  /** Nodes that are alike in their cordon, in the labels that the pod reads, and in all taints. The largest first. */
  readonly parts: readonly Members[];
  /** The same without the taints that the pod tolerates whatever their value, which may differ on each node. */
  readonly merged: readonly Members[];
  /** For each part, its place in `merged`. */
  readonly places: readonly number[];
}

const taintsId = memoize((taints: readonly Taint[]) =>
  JSON.stringify(taints.filter(blocksScheduling).map(formatTaint)),
);

/** By the label keys that are told apart and the taints that are not. Most pods have one of the same few. */
const partitionsOf = memoize((_nodes: readonly Node[]) => new Map<string, Partition>());
const MOST_PARTITIONS = 64;

function partition(nodes: readonly Node[], keys: readonly string[], wide: readonly Toleration[]): Partition {
  const idOf = (node: Node, taints: readonly Taint[]): string =>
    taintsId(taints) + JSON.stringify([node.unschedulable, keys.map((key) => node.labels[key])]);
  const parts = groupsOf(nodes, (node) => idOf(node, node.taints)).toSorted((a, b) => b.length - a.length);
  const alike = groupsOf(parts, ([node]) => idOf(node, blockingTaints(wide, node.taints)));
  const places = new Map(alike.flatMap((own, place) => own.map((part) => [part, place])));
  return {
    parts,
    merged: alike.map(([[first, ...rest], ...more]) => [first, ...rest, ...more.flat()]),
    places: parts.map((part) => places.get(part) ?? 0),
  };
}

function splitOff(members: Members, names: ReadonlySet<string>): Members[] {
  const named = members.filter(({ name }) => names.has(name));
  if (named.length === 0) return [members];
  const [first, ...rest] = members.filter(({ name }) => !names.has(name));
  return [...named.map((node): Members => [node]), ...(first ? [[first, ...rest] as const] : [])];
}

function partitionFor({ view, pod }: Judgement): Partition {
  const reads = NODE_ONLY_FILTERS.map(({ filter }) => filter.reads.nodeOnly?.(pod));
  const keys = [...new Set(reads.flatMap((read) => read?.labelKeys ?? []))].toSorted();
  const wide = pod.spec.tolerations.filter((each) => each.operator === 'Exists' && isInUse(view, each));
  const [known, id] = [partitionsOf(view.nodes), JSON.stringify([keys, wide])];
  const shared = known.get(id) ?? partition(view.nodes, keys, wide);
  if (known.size >= MOST_PARTITIONS) known.clear();
  known.set(id, shared);
  const names = new Set(reads.flatMap((read) => read?.names ?? []));
  if (pod.nominatedNodeName !== undefined) names.add(pod.nominatedNodeName);
  if (names.size === 0) return shared;
  const parts = shared.parts.flatMap((members) => splitOff(members, names));
  return { parts, merged: parts, places: [...parts.keys()] };
}

const classify = memoize((judgement: Judgement): Partition & { readonly classes: readonly NodeClass[] } => {
  const found = partitionFor(judgement);
  const classes = found.merged.map((nodes) => ({ nodes, blockers: judgement.nodeOnlyBlockers(nodes[0]) }));
  return { ...found, classes };
});

/**
 * Picks from each set of nodes that are alike in all their taints, the largest set first. `pickerFor` is asked once
 * for each class, and gives nothing for one from which no node is wanted.
 */
export function sampleNodes(
  judgement: Judgement,
  pickerFor: (nodeClass: NodeClass) => ((nodes: Members) => readonly Node[]) | undefined,
): Node[] {
  const { parts, places, classes } = classify(judgement);
  const pickers = classes.map(pickerFor);
  const samples: Node[] = [];
  parts.forEach((part, at) => {
    for (const node of pickers[places[at] ?? 0]?.(part) ?? NONE) samples.push(node);
  });
  return samples;
}

/** The judgement's message where no node fits, with no second look at a class that is ruled out as a whole. */
export function refusalOf(judgement: Judgement): string {
  return judgement.refusal(classify(judgement).classes);
}
