import { memoize } from '../../base/memoize.ts';
import { filterOf, type Blocker, type FilterName, type Judgement } from '../../kubernetes/scheduler/index.ts';
import type { Node, Pod } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { blocksScheduling } from '../../model/taints/matching.ts';

/** Nodes that the first four filters cannot tell apart. Those look at no other pod, and at no amount. */
interface NodeClass {
  readonly nodes: Members;
  /** From those four filters. Any node may have more. */
  readonly blockers: readonly Blocker[];
}

type Members = readonly [Node, ...Node[]];

const SHARED_FILTERS: ReadonlySet<FilterName> = new Set([
  'NodeUnschedulable',
  'NodeName',
  'TaintToleration',
  'NodeAffinity',
]);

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

function namesIn({ spec, pinnedTo, nodeName, nominatedNodeName }: Pod): ReadonlySet<string> {
  const inTerms = spec.nodeTerms?.flatMap(({ matchFields = [] }) =>
    matchFields.flatMap(({ values = [] }) => values),
  );
  return new Set(
    [pinnedTo, nodeName, nominatedNodeName, ...(inTerms ?? [])].filter((name) => name !== undefined),
  );
}

function splitOff(members: Members, names: ReadonlySet<string>): Members[] {
  const named = members.filter(({ name }) => names.has(name));
  if (named.length === 0) return [members];
  const [first, ...rest] = members.filter(({ name }) => !names.has(name));
  return [...named.map((node): Members => [node]), ...(first ? [[first, ...rest] as const] : [])];
}

function classify(judgement: Judgement): readonly NodeClass[] {
  const { view, pod } = judgement;
  const inTerms = pod.spec.nodeTerms?.flatMap(({ matchExpressions = [] }) =>
    matchExpressions.map(({ key }) => key),
  );
  const keys = [
    ...new Set([...Object.keys(pod.spec.fields.nodeSelector ?? {}), ...(inTerms ?? [])]),
  ].toSorted();
  const [known, id] = [partitionsOf(view.nodes), JSON.stringify(keys)];
  const shared = known.get(id) ?? partition(view.nodes, keys);
  known.set(id, shared);
  const names = namesIn(pod);
  return (names.size === 0 ? shared : shared.flatMap((members) => splitOff(members, names))).map((nodes) => ({
    nodes,
    blockers: judgement.blockers(nodes[0]).filter((blocker) => SHARED_FILTERS.has(filterOf(blocker))),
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
