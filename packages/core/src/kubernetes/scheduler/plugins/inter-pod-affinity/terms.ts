import { groupsOf, type Group } from '../../../../base/grouping.ts';
import { memoize } from '../../../../base/memoize.ts';
import { heldLabels } from '../../../../cluster/anti-affinity-labels.ts';
import type { Groups } from '../../../../cluster/group-index.ts';
import type { View } from '../../../../cluster/view.ts';
import type { Node, Pod, PodAffinityTerm, PodSpec } from '../../../../model/records.ts';
import type { Labels } from '../../../../model/selector.ts';
import { matchesSelector } from '../../../../model/selectors/label-selector.ts';
import { boundPodsMatching, coversNamespace } from '../../matching-pods.ts';

const bySpec = memoize((pods: readonly Pod[]) => groupsOf(pods, ({ spec }) => spec));

/** The pods in an index of terms that may match these labels, by spec. Some of them may not. */
export function holdersIn(index: Groups<string, Pod>, labels: Labels): Iterable<Group<Pod>> {
  const found = new Map<PodSpec, Group<Pod>>();
  for (const label of heldLabels(labels))
    for (const holders of bySpec(index.get(label))) found.set(holders[0].spec, holders);
  return found.values();
}

/** Matches affinity terms with pods, and notes what it could not see. */
export class Terms {
  readonly gaps = new Set<'Pod' | 'Namespace'>();
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
  }

  #covers(term: PodAffinityTerm, own: string, namespace: string): boolean {
    const result = coversNamespace(this.#view, term, own, namespace);
    if (result === undefined) this.gaps.add('Namespace');
    return result ?? false;
  }

  matches(term: PodAffinityTerm, holder: Pod, other: Pod): boolean {
    // Most terms name no namespace, and most pods are in another one.
    if (holder.namespace !== other.namespace && !term.namespaces && !term.namespaceSelector) return false;
    return (
      matchesSelector(term.labelSelector, other.labels) &&
      this.#covers(term, holder.namespace, other.namespace)
    );
  }

  /** Calls `visit` for each of these bound pods whose node is known. */
  onNodes(pods: readonly Pod[], visit: (pod: Pod, node: Node) => void): void {
    for (const pod of pods) {
      const node = this.#view.node(pod.nodeName ?? '');
      if (node) visit(pod, node);
    }
  }

  /** The same for each bound pod that the holder's term matches. */
  eachMatch(term: PodAffinityTerm, holder: Pod, visit: (pod: Pod, node: Node) => void): void {
    const view = this.#view;
    const listed = term.namespaceSelector ? undefined : (term.namespaces ?? [holder.namespace]);
    if (!(listed?.every((namespace) => view.isComplete('Pod', namespace)) ?? view.isComplete('Pod')))
      this.gaps.add('Pod');
    const namespaces =
      listed ??
      [...view.podIndexes.byLabels.keys()].filter((each) => this.#covers(term, holder.namespace, each));
    for (const namespace of new Set(namespaces))
      for (const pods of boundPodsMatching(view, namespace, term.labelSelector)) this.onNodes(pods, visit);
  }
}
