import type { ImpactReport } from '@taintmap/core/impact';
import type { ChangeRecord } from '@taintmap/core/plan';
import { impactBlocks, impactSummary } from '@taintmap/core/reports';
import { documentLines } from '../terminal/document.ts';

/** The most rows in each section. The JSON has them all. */
export const MOST_ROWS = 30;

/** `changes` is the whole list, which the report cuts short. Warnings go to standard error instead. */
export function previewLines(report: ImpactReport, changes: readonly ChangeRecord[]): string[] {
  const shown = {
    ...report,
    changes: { total: changes.length, items: changes },
    warnings: { total: 0, items: [] },
    commands: [],
  };
  return documentLines({ title: impactSummary(shown), lead: [], blocks: impactBlocks(shown) });
}
