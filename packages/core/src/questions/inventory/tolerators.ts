import { memoize } from '../../base/memoize.ts';
import type { Question } from '../../base/question.ts';
import type { View } from '../../cluster/view.ts';
import { workloadsOf, type Workload } from '../../cluster/workloads.ts';
import { admit } from '../../kubernetes/admission/admit.ts';
import type { Pod } from '../../model/records.ts';
import type { Taint, Toleration } from '../../model/taint.ts';
import { matchingToleration } from '../../model/taints/matching.ts';

type Tolerations = readonly Toleration[];

/** The workloads that have each list, under every key that the list names. The empty key stands for any. */
export type TolerationIndex = ReadonlyMap<string, ReadonlyMap<Tolerations, readonly Workload[]>>;

const WORKLOADS_PER_SLICE = 200;

const listsOf = memoize((pods: readonly Pod[]): Tolerations[] => [
  ...new Set(pods.map(({ spec }) => spec.tolerations)),
]);

const indexes = new WeakMap<View, TolerationIndex>();

/** A workload with no pods counts with the tolerations that its pods would get. */
export function* indexTolerations(view: View): Question<TolerationIndex> {
  const known = indexes.get(view);
  if (known) return known;
  const byList = new Map<Tolerations, Workload[]>();
  for (const [position, workload] of workloadsOf(view).entries()) {
    if (position % WORKLOADS_PER_SLICE === 0) yield;
    const { controller, podGroups } = workload;
    const isIdle = controller && podGroups.length === 0;
    for (const list of isIdle ? [admit(view, controller).pod.spec.tolerations] : podGroups.flatMap(listsOf)) {
      if (!byList.get(list)?.push(workload)) byList.set(list, [workload]);
    }
  }
  const index = new Map<string, Map<Tolerations, Workload[]>>();
  for (const [list, workloads] of byList) {
    for (const { key = '' } of list) index.set(key, (index.get(key) ?? new Map()).set(list, workloads));
  }
  indexes.set(view, index);
  return index;
}

/** Each workload that tolerates the taint, with the toleration that counts. */
export function toleratorsOf(index: TolerationIndex, taint: Taint): Map<Workload, Toleration> {
  const found = new Map<Workload, Toleration>();
  for (const key of ['', taint.key]) {
    for (const [list, workloads] of index.get(key) ?? []) {
      const toleration = matchingToleration(list, taint);
      if (toleration) for (const workload of workloads) found.set(workload, toleration);
    }
  }
  return found;
}
