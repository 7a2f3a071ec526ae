import { compareText } from '../../base/compare.ts';
import type { Question } from '../../base/question.ts';
import type { View } from '../../cluster/view.ts';
import { compareRefs, refOf, type ObjectRef } from '../../model/object.ts';
import type { LabelSelector } from '../../model/selector.ts';
import { matchesSelector } from '../../model/selectors/label-selector.ts';
import type { Taint } from '../../model/taint.ts';
import { categoryOf, type TaintAge, type TaintCategory } from '../../providers/catalogue/index.ts';
import { durabilityOf } from '../../providers/pools/index.ts';
import { distinctTaintsOf } from './distinct-taints.ts';
import { oldestAge } from './taint-summary.ts';
import { indexTolerations, toleratorsOf } from './tolerators.ts';

export interface TaintRow {
  readonly taint: Taint;
  readonly category: TaintCategory;
  readonly nodes: readonly string[];
  readonly owners: readonly string[];
  readonly age: TaintAge | undefined;
  /** Without `byKey`, it tolerates any key. */
  readonly workloads: readonly (ObjectRef & { readonly byKey: boolean })[];
}

/** Every taint of these nodes, with nothing cut short. */
export function* taintRows(view: View, selector: LabelSelector): Question<TaintRow[]> {
  const index = yield* indexTolerations(view);
  const nodes = view.nodes.filter(({ labels }) => matchesSelector(selector, labels));
  return [...distinctTaintsOf(nodes).values()]
    .toSorted((a, b) => compareText(a.text, b.text))
    .map(({ taint, holders }) => ({
      taint,
      category: categoryOf(view, taint, holders[0]?.[0]),
      nodes: holders.map(([node]) => node.name),
      owners: [
        ...new Set(holders.flatMap(([node, held]) => durabilityOf(view, node, 'remove', held).owner ?? [])),
      ],
      age: oldestAge(view, holders),
      workloads: [...toleratorsOf(index, holders[0]?.[1] ?? taint)]
        .map(([workload, { key }]) => ({ ...refOf(workload), byKey: key !== undefined }))
        .toSorted(compareRefs),
    }));
}
