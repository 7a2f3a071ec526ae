import { intern } from '../../base/intern.ts';
import { memoize } from '../../base/memoize.ts';
import { beforeEdits, nodeIndexes } from '../../cluster/node-places.ts';
import type { Node, PodSpec } from '../../model/records.ts';
import { selectionId, selectsNode } from '../../model/selectors/node-selector.ts';
import type { Toleration } from '../../model/taint.ts';
import { passesTaints } from '../../model/taints/matching.ts';
import { mayPass } from '../../model/taints/taint-index.ts';

const selections = memoize((_nodes: readonly Node[]) => new Map<string, readonly Node[]>());

function select(nodes: readonly Node[], spec: PodSpec): readonly Node[] {
  if (!spec.fields.nodeSelector && !spec.nodeTerms) return nodes;
  const original = beforeEdits(nodes);
  if (original === nodes) return nodes.filter((node) => selectsNode({ spec, pinnedTo: undefined }, node));
  const indexes = nodeIndexes(nodes);
  const selected = selectedAmong(original, spec);
  const edited = selected.map(({ name }) => nodes[indexes.get(name) ?? 0] as Node);
  return edited.every((node, at) => node === selected[at]) ? selected : edited;
}

/** The nodes that the spec's selector and required affinity allow. Specs that choose alike get the same array. */
export function selectedAmong(nodes: readonly Node[], spec: PodSpec): readonly Node[] {
  const [known, id] = [selections(nodes), selectionId(spec)];
  let found = known.get(id);
  if (!found) known.set(id, (found = select(nodes, spec)));
  return found;
}

function covers(wide: Toleration, narrow: Toleration): boolean {
  return (
    wide.operator === 'Exists' &&
    (!wide.key || wide.key === narrow.key) &&
    (!wide.effect || wide.effect === narrow.effect)
  );
}

/** Without those that a wider one makes needless, so that lists which differ only in those share an answer. */
const essentialOf = memoize((tolerations: readonly Toleration[]): readonly Toleration[] => {
  const needed = tolerations.filter(
    (each) => !tolerations.some((wide) => covers(wide, each) && !covers(each, wide)),
  );
  return needed.length < tolerations.length ? intern('tolerations', needed) : tolerations;
});

const tolerated = memoize((nodes: readonly Node[]) =>
  memoize((tolerations: readonly Toleration[]) =>
    mayPass(nodes, tolerations).filter(({ taints }) => passesTaints(tolerations, taints)),
  ),
);

/** The nodes whose taints let these tolerations past. Equal lists get the same array. */
export function toleratedAmong(nodes: readonly Node[], tolerations: readonly Toleration[]): readonly Node[] {
  return tolerated(nodes)(essentialOf(tolerations));
}
