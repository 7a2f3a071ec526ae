import { firstOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { outcomeJsonOf } from '../impact/json.ts';
import { outcomeReportOf, SAMPLE } from '../impact/outcome-report.ts';
import { newlyAdmittedReportOf } from '../impact/report.ts';
import type { DiffJson, DiffReport } from '../schemas/diff.ts';
import type { Diff } from './diff.ts';

export function* diffReportOf(
  { type, check, pools, changes, workloads, impact }: Diff,
  limit: number,
): Question<DiffReport> {
  const ranked = workloads.toSorted(
    (a, b) =>
      Number(!a.placeless) - Number(!b.placeless) ||
      Number(a.loses.length === 0) - Number(b.loses.length === 0) ||
      Number(a.isNew) - Number(b.isNew),
  );
  return {
    ...(yield* outcomeReportOf(impact, limit)),
    type,
    check,
    pools: firstOf(pools, limit, (pool) => pool),
    changes: firstOf(changes, limit, (change) => change),
    workloads: firstOf(ranked, limit, ({ workload, isNew, gains, loses }) => ({
      workload,
      isNew,
      gains: firstOf(gains, SAMPLE, String),
      loses: firstOf(loses, SAMPLE, String),
    })),
    newlyAdmitted: newlyAdmittedReportOf(impact, limit),
  };
}

export function diffJsonOf({ check, pools, changes, workloads, impact }: Diff): DiffJson {
  return {
    ...outcomeJsonOf(impact),
    check,
    pools,
    changes,
    workloads: workloads.map(({ workload, isNew, gains, loses }) => ({ ...workload, isNew, gains, loses })),
    newlyAdmitted: impact.newlyAdmitted.map(({ workload }) => workload),
  };
}
