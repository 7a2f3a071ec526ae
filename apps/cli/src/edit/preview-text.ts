import { answer, counted, formatCount, type View } from '@taintmap/core';
import { immediateImpactOf, type Impact } from '@taintmap/core/impact';
import { describeChange, type Plan } from '@taintmap/core/plan';
import { impactDoc, impactReportOf, toMarkdown } from '@taintmap/core/reports';
import type { Source } from '@taintmap/sources';
import { documentLines, MOST_ROWS } from '../terminal/document.ts';
import { note, print, printLines, warn } from '../terminal/output.ts';
import type { EditFlags } from './flags.ts';
import { seekCure } from './seek-cure.ts';

/** In a smaller cluster the whole preview is there at once. */
const MANY_PODS = 5000;

export function announceDeletions(view: View, plan: Plan): void {
  if (!process.stderr.isTTY || view.podCount < MANY_PODS) return;
  const { evictions } = answer(immediateImpactOf(view, plan));
  if (evictions.length > 0)
    note(`The taints delete ${counted(evictions.length, 'pod')}. Working out what follows...`);
}

export async function showPreview(source: Source, impact: Impact, { output }: EditFlags): Promise<void> {
  const { name, destination } = source.status();
  const report = answer(impactReportOf(impact, MOST_ROWS, destination));
  const cure = seekCure(impact, report);
  // Like changes share a line, so all of them fit.
  const items = impact.changes.map(({ before, written }) => describeChange(before.name, before, written));
  const whole = { ...report, changes: { total: items.length, items }, commands: [] };
  if (output === 'markdown') return print(toMarkdown(impactDoc(whole, impact.plan, name, cure)));
  const lines = documentLines(
    impactDoc({ ...whole, warnings: { total: 0, items: [] } }, impact.plan, name, cure),
  );
  // Standard output is kept for the JSON.
  if (output === 'json') process.stderr.write(`${lines.join('\n')}\n`);
  else await printLines(lines);
  if (impact.warnings.length > 0) note('');
  for (const { code, message, more = [] } of impact.warnings)
    warn(
      `${message}${more.length > 0 ? ` (${formatCount(more.length)} more like it; -o json lists them.)` : ''} [${code}]`,
    );
}
