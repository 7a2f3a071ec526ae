import type { Impact } from '@taintmap/api';
import {
  counted,
  markdownBlock,
  markdownCode,
  markdownText,
  type ObjectRef,
  type FirstOf,
} from '@taintmap/core';
import { formatChange, type Plan } from '@taintmap/core/plan';
import { describeNodes, pathOf } from '../edit-wording.ts';
import {
  afterWhen,
  FATES,
  hiddenIn,
  SIMULATION,
  workloadLists,
  type EvictedWorkload,
} from './impact-wording.ts';

function section<Item>(
  title: string,
  list: FirstOf<Item>,
  line: (item: Item) => string,
  lead?: string,
): string[] {
  if (list.total === 0) return [];
  const lines = [...list.items.map(line), ...(hiddenIn(list) > 0 ? [`and ${hiddenIn(list)} more`] : [])];
  return [`### ${title}`, ...(lead ? [lead] : []), lines.map((text) => `- ${text}`).join('\n')];
}

function whole<Item>(items: readonly Item[]): FirstOf<Item> {
  return { total: items.length, items };
}

function named(workload: ObjectRef): string {
  return `${markdownText(workload.kind)} ${markdownCode(pathOf(workload))}`;
}

function evicted({ workload, replicas, timeline, fates }: EvictedWorkload): string {
  const when = timeline.map(({ pods, afterSeconds }) => `${pods} ${afterWhen(afterSeconds)}`).join(', ');
  const after = FATES.flatMap(([fate, text]) => (fates[fate] > 0 ? [`${fates[fate]} ${text}`] : [])).join(
    ', ',
  );
  return `${named(workload)}, of ${counted(replicas, 'pod')}: ${when}. Replacements: ${after}.`;
}

export function impactMarkdown(context: string, plan: Plan, impact: Impact): string {
  const { changes, evictions, stranded } = impact;
  const blocks = [
    `## Taint plan for ${markdownCode(context)}`,
    `It changes ${counted(changes.total, 'node')}, deletes ${counted(evictions.pods, 'pod')} and strands ${counted(stranded.total, 'workload')}.`,
    ...section(
      'Edits',
      whole(plan.edits),
      (edit) =>
        `${markdownCode(edit.changes.map(formatChange).join(' '))} on ${markdownText(describeNodes(edit))}`,
    ),
    ...section(
      'Warnings',
      impact.warnings,
      ({ code, message }) => `${markdownCode(code)}: ${markdownText(message)}`,
    ),
    ...section('Pods to be deleted', evictions.workloads, evicted, SIMULATION),
    ...workloadLists(impact).flatMap((list) =>
      section(
        list.title,
        list,
        ({ workload, detail }) => `${named(workload)}: ${markdownText(detail)}`,
        list.description,
      ),
    ),
    ...section('Skipped', impact.skipped, ({ message }) => markdownText(message)),
    ...section('Not checked', whole(impact.notChecked), markdownText),
    ...(impact.commands.length > 0 ? ['### Commands', markdownBlock(impact.commands.join('\n'), 'sh')] : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}
