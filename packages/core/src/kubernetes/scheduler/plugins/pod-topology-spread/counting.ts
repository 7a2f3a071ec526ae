import { withLabelKeys } from '../../../../cluster/projection/pod-defaults.ts';
import type { View } from '../../../../cluster/view.ts';
import type { Node, Pod, SpreadConstraint } from '../../../../model/records.ts';
import type { LabelSelector } from '../../../../model/selector.ts';
import { matchesSelector, requirementsOf } from '../../../../model/selectors/label-selector.ts';
import { selectsNode } from '../../../../model/selectors/node-selector.ts';
import { passesTaints } from '../../../../model/taints/matching.ts';
import { boundPodsMatching } from '../../matching-pods.ts';
import type { PodChange } from '../../plugin.ts';

/** By default a tainted node still counts, so one that the pod cannot use can hold the minimum at zero. */
export function policiesOf({ nodeTaintsPolicy, nodeAffinityPolicy }: SpreadConstraint): [boolean, boolean] {
  return [nodeTaintsPolicy === 'Honor', nodeAffinityPolicy !== 'Ignore'];
}

/** Whether a node's pods and its domain count. It has to have all of `keys`. */
export function inclusionOf(
  { spec, pinnedTo }: Pod,
  constraint: SpreadConstraint,
  keys: readonly string[],
): (node: Node) => boolean {
  const [honoursTaints, honoursAffinity] = policiesOf(constraint);
  return (node) =>
    keys.every((key) => node.labels[key] !== undefined) &&
    (!honoursAffinity || selectsNode({ spec, pinnedTo }, node)) &&
    (!honoursTaints || passesTaints(spec.tolerations, node.taints));
}

/** The pods that a constraint counts. */
export class Peers {
  readonly selector: LabelSelector | undefined;
  readonly #namespace: string;
  readonly #isEmpty: boolean;

  constructor(pod: Pod, constraint: SpreadConstraint) {
    this.selector = withLabelKeys(constraint.labelSelector, pod.labels, constraint);
    this.#namespace = pod.namespace;
    this.#isEmpty = requirementsOf(this.selector ?? {}).length === 0;
  }

  /** Each one's node. An empty selector counts no placed pod, and a terminating pod never counts. */
  nodesIn(view: View): Node[] {
    const nodes: Node[] = [];
    for (const pods of this.#isEmpty ? [] : boundPodsMatching(view, this.#namespace, this.selector)) {
      for (const { nodeName = '', deleting } of pods) {
        const node = deleting === undefined && view.node(nodeName);
        if (node) nodes.push(node);
      }
    }
    return nodes;
  }

  /** The scheduler's dry runs take another path, which makes neither of those two exceptions. */
  includes({ pod, isDryRun }: PodChange): boolean {
    return (
      pod.namespace === this.#namespace &&
      (isDryRun || (!this.#isEmpty && pod.deleting === undefined)) &&
      matchesSelector(this.selector, pod.labels)
    );
  }
}
