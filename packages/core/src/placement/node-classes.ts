import { memoize } from '../base/memoize.ts';
import type { Blocker, Judgement } from '../kubernetes/scheduler/index.ts';
import { NODE_ONLY_FILTERS } from '../kubernetes/scheduler/plugins/index.ts';
import type { Node } from '../model/records.ts';
import type { Taint } from '../model/taint.ts';
import { formatTaint } from '../model/taints/identity.ts';
import { blocksScheduling } from '../model/taints/matching.ts';

/** Nodes that the filters which read no other pod cannot tell apart. */
interface NodeClass {
  readonly nodes: Members;
  /** From those filters. Any node may have more. */
  readonly blockers: readonly Blocker[];
}

type Members = readonly [Node, ...Node[]];

const taintsId = memoize((taints: readonly Taint[]) =>
  JSON.stringify(taints.filter(blocksScheduling).map(formatTaint)),
);

/** By the label keys that were told apart. Most pods select by the same few. */
const partitionsOf = memoize((_nodes: readonly Node[]) => new Map<string, readonly Members[]>());

function partition(nodes: readonly Node[], keys: readonly string[]): readonly Members[] {
  const classes = new Map<string, [Node, ...Node[]]>();
  for (const node of nodes) {
    const id =
      taintsId(node.taints) + JSON.stringify([node.unschedulable, keys.map((key) => node.labels[key])]);
    const members = classes.get(id);
    if (members) members.push(node);
    else classes.set(id, [node]);
  }
  return [...classes.values()].toSorted((a, b) => b.length - a.length);
}

function splitOff(members: Members, names: ReadonlySet<string>): Members[] {
  const named = members.filter(({ name }) => names.has(name));
  if (named.length === 0) return [members];
  const [first, ...rest] = members.filter(({ name }) => !names.has(name));
  return [...named.map((node): Members => [node]), ...(first ? [[first, ...rest] as const] : [])];
}

function classify(judgement: Judgement): readonly NodeClass[] {
  const { view, pod } = judgement;
  const reads = NODE_ONLY_FILTERS.map(({ filter }) => filter.reads.nodeOnly?.(pod));
  const keys = [...new Set(reads.flatMap((read) => read?.labelKeys ?? []))].toSorted();
  const [known, id] = [partitionsOf(view.nodes), JSON.stringify(keys)];
  const shared = known.get(id) ?? partition(view.nodes, keys);
  known.set(id, shared);
  const names = new Set(reads.flatMap((read) => read?.names ?? []));
  if (pod.nominatedNodeName !== undefined) names.add(pod.nominatedNodeName);
  return (names.size === 0 ? shared : shared.flatMap((members) => splitOff(members, names))).map((nodes) => ({
    nodes,
    blockers: judgement.nodeOnlyBlockers(nodes[0]),
  }));
}

export const nodeClassesOf = memoize(classify);

/** The judgement's message where no node fits, from one node of each class that is ruled out as a whole. */
export function refusalOf(judgement: Judgement): string {
  const samples: Node[] = [];
  const weights = new Map<Node, number>();
  for (const { nodes, blockers } of nodeClassesOf(judgement)) {
    if (blockers.length > 0) weights.set(nodes[0], nodes.length);
    else for (const node of nodes) samples.push(node);
  }
  return judgement.refusal([...samples, ...weights.keys()], weights);
}
