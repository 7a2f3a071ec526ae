import { memoize } from '../../base/memoize.ts';
import type { Question } from '../../base/question.ts';
import { shortHash } from '../../base/text/short-hash.ts';
import type { View } from '../../cluster/view.ts';
import { shownWorkloads, variantsOf, type Workload } from '../../cluster/workloads.ts';
import { admit, type Admitted } from '../../kubernetes/admission/admit.ts';
import { refKey } from '../../model/object.ts';
import { isPending, type Controller, type Pod, type PodSpec } from '../../model/records.ts';
import type { Toleration } from '../../model/taint.ts';
import type { Line } from './axis.ts';
import type { ColumnGroups } from './columns.ts';
import { misplacedAmong } from './misplaced.ts';
import type { RowFilter, Views } from './spec.ts';
import { formerVerdict } from './staged.ts';
import { verdictFinderFor } from './verdict-index.ts';
import { matchingPods } from './words.ts';

/** A workload, or one variant of it. */
export interface RowClass {
  readonly workload: Workload;
  /** Counted from 1, where the workload has several. */
  readonly variant: number | undefined;
  /** Sorted by name. With none, the workload's template is judged. */
  readonly pods: readonly Pod[];
}

export type Row = Line<RowClass, Pod>;

export const ROWS_A_STEP = 64;

const rowClassesOf = memoize((workload: Workload): readonly RowClass[] => {
  const variants = variantsOf(workload);
  if (variants.length === 0) return [{ workload, variant: undefined, pods: [] }];
  return variants.map((pods, index) => ({
    workload,
    variant: variants.length > 1 ? index + 1 : undefined,
    pods,
  }));
});

export function allRowClasses(view: View): readonly RowClass[] {
  const classes: RowClass[] = [];
  for (const workload of shownWorkloads(view)) for (const row of rowClassesOf(workload)) classes.push(row);
  return classes;
}

function admitterFor(view: View): (controller: Controller) => Admitted {
  return memoize((controller: Controller) => admit(view, controller));
}

/** The pod that the workload's template would make, where the template was read. */
export function templatePodOf(view: View, { controller }: Workload): Admitted | undefined {
  return controller && view.memo(admitterFor)(controller);
}

export function tolerationsOf(view: View, { workload, pods }: RowClass): readonly Toleration[] {
  return (pods[0] ?? templatePodOf(view, workload)?.pod)?.spec.tolerations ?? [];
}

export const pendingAmong = memoize((pods: readonly Pod[]): readonly Pod[] => pods.filter(isPending));

/** A pod with no owner is a row by itself, with nothing to open. */
export function isLonePod({ workload, pods }: RowClass): boolean {
  return workload.kind === 'Pod' && workload.podCount === 1 && pods[0]?.name === workload.name;
}

export function podsOfRow({ branch, leaf }: Row): readonly Pod[] {
  return leaf ? [leaf] : branch.pods;
}

const variantIdOf = memoize((spec: PodSpec) => shortHash(JSON.stringify(spec.fields)));

/** A variant's ID comes from its scheduling fields, so it lasts while its pods come and go. */
export function rowIdOf({ branch: { workload, variant, pods }, leaf }: Omit<Row, 'fold'>): string {
  if (leaf) return refKey(leaf);
  return variant && pods[0] ? `${workload.key}#${variantIdOf(pods[0].spec)}` : workload.key;
}

export function* filterRows(
  { planned: view, formerTolerations }: Views,
  { namespace, verdict, pendingOnly, despiteOnly, changedOnly }: RowFilter,
  words: readonly string[],
  columns: ColumnGroups,
): Question<RowClass[]> {
  const isChanged = memoize((tolerations: readonly Toleration[]) =>
    formerVerdict(tolerations, columns.changes),
  );
  const kept: RowClass[] = [];
  let seen = 0;
  for (const row of view.memo(allRowClasses)) {
    if (++seen % ROWS_A_STEP === 0) yield;
    if (namespace && row.workload.namespace !== namespace) continue;
    const placed = despiteOnly ? misplacedAmong(view, row.pods).despite : row.pods;
    const wanted = pendingOnly ? pendingAmong(placed) : placed;
    if ((pendingOnly || despiteOnly) && wanted.length === 0) continue;
    if (changedOnly && !formerTolerations?.has(row.workload.key) && !isChanged(tolerationsOf(view, row)))
      continue;
    const pods = words.length > 0 ? matchingPods(words, row.workload, wanted) : wanted;
    if (!pods) continue;
    if (verdict && !verdictFinderFor(columns)(tolerationsOf(view, row)).has(verdict)) continue;
    kept.push(pods === row.pods ? row : { workload: row.workload, variant: row.variant, pods });
  }
  return kept;
}
