import { memoize } from '../../base/memoize.ts';
import type { Node, PodSpec } from '../../model/records.ts';
import { selectionId, selectsNode } from '../../model/selectors/node-selector.ts';
import type { Toleration } from '../../model/taint.ts';
import { passesTaints } from '../../model/taints/matching.ts';
import { mayPass } from '../../model/taints/taint-index.ts';

const selections = memoize((_nodes: readonly Node[]) => new Map<string, readonly Node[]>());

/** The nodes that the spec's selector and required affinity allow. Specs that choose alike get the same array. */
export function selectedAmong(nodes: readonly Node[], spec: PodSpec): readonly Node[] {
  const [known, id] = [selections(nodes), selectionId(spec)];
  let found = known.get(id);
  if (!found)
    known.set(id, (found = nodes.filter((node) => selectsNode({ spec, pinnedTo: undefined }, node))));
  return found;
}

const tolerated = memoize((nodes: readonly Node[]) =>
  memoize((tolerations: readonly Toleration[]) =>
    mayPass(nodes, tolerations).filter(({ taints }) => passesTaints(tolerations, taints)),
  ),
);

/** The nodes whose taints let these tolerations past. Equal lists get the same array. */
export function toleratedAmong(nodes: readonly Node[], tolerations: readonly Toleration[]): readonly Node[] {
  return tolerated(nodes)(tolerations);
}
