import { memoize } from '../../base/memoize.ts';
import type { Question } from '../../base/question.ts';
import type { View } from '../../cluster/view.ts';
import { workloadsOf } from '../../cluster/workloads.ts';
import { refOf, type ObjectRef } from '../../model/object.ts';
import type { Node } from '../../model/records.ts';
import type { Taint, Toleration } from '../../model/taint.ts';
import { bareTaint, formatTaint } from '../../model/taints/identity.ts';
import { blockingTaints } from '../../model/taints/matching.ts';
import { isTransient } from '../../providers/catalogue/category.ts';
import { candidateNodes } from '../../simulation/candidates.ts';
import { nextPodOf } from '../../simulation/next-pod.ts';
import type { NodeChange } from '../../simulation/plan/node-changes.ts';

export interface Admission {
  readonly nodes: readonly string[];
  readonly keptOutBy: readonly Taint[];
}

export interface NewlyAdmitted extends Admission {
  readonly workload: ObjectRef;
}

function admissionTo(view: View, nodes: readonly Node[], tolerations: readonly Toleration[]): Admission {
  const keptOutBy = new Map<string, Taint>();
  const names = nodes.flatMap(({ name }) => {
    const former = view.node(name);
    const barriers = blockingTaints(tolerations, former?.taints ?? []).filter(
      (it) => !isTransient(view, it, former),
    );
    for (const taint of barriers) keptOutBy.set(formatTaint(taint), bareTaint(taint));
    return barriers.length > 0 ? [name] : [];
  });
  return { nodes: names, keptOutBy: [...keptOutBy.values()] };
}

/** Workloads that a reserving taint kept off some nodes, and that taints and labels now let in. Room is not asked. */
export function* newlyAdmittedOf(view: View, changes: readonly NodeChange[]): Question<NewlyAdmitted[]> {
  const opened = changes.filter(({ removed }) => removed.length > 0).map(({ settled }) => settled);
  if (opened.length === 0) return [];
  const admissions = memoize((nodes: readonly Node[]) =>
    memoize((tolerations: readonly Toleration[]) => admissionTo(view, nodes, tolerations)),
  );
  const admitted: NewlyAdmitted[] = [];
  for (const workload of workloadsOf(view)) {
    const pod = nextPodOf(view, workload);
    const admission = pod && admissions(candidateNodes(opened, pod))(pod.spec.tolerations);
    if (admission?.nodes.length) admitted.push({ workload: refOf(workload), ...admission });
    yield;
  }
  return admitted;
}
