import { internLabels } from '../../cluster/projection/project-meta.ts';
import { withTaints } from '../../cluster/projection/project-node.ts';
import type { View } from '../../cluster/view.ts';
import { changedNode } from '../../model/layout.ts';
import type { Node } from '../../model/records.ts';
import { bareTaint } from '../../model/taints/identity.ts';
import { isTransient } from '../catalogue/category.ts';
import { poolOf } from './pools.ts';

/** A healthy new node from the same pool, of the same size and in the same zone, once it has started. */
export function nextNodeLike(view: View, model: Node, name: string): Node {
  const taints =
    poolOf(view, model)?.taints ?? model.taints.filter((taint) => !isTransient(view, taint, model));
  return changedNode(withTaints(model, taints.map(bareTaint)), {
    name,
    uid: '',
    labels: internLabels({ ...model.labels, 'kubernetes.io/hostname': name }),
    unschedulable: false,
    deleting: undefined,
    conditions: [{ type: 'Ready', status: 'True' }],
  });
}
