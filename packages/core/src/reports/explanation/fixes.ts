import { counted, formatCount } from '../../base/text/phrases.ts';
import { badge, commands, nodes, paragraph, whole } from '../document/build.ts';
import type { Block, Card, Doc, Span } from '../document/document.ts';
import type { FixReport } from '../schemas/explanation.ts';
import { needsAdministrator, planBlocks } from './request.ts';

export function fixOutcome({ rollout }: FixReport): string {
  if (!rollout) return 'Checked for one pod';
  const { outcome, replicas, ready, placed } = rollout;
  const lead = placed > 0 ? `Places ${counted(placed, 'pod')}` : 'Lets the rollout finish';
  const share = `${formatCount(ready)} of ${formatCount(replicas)}`;
  if (outcome === 'completes') return `${lead}: ${share} ready`;
  if (outcome === 'waits-for-nodes') return `${lead}: ${share} ready, and the rest wait for new nodes`;
  return outcome === 'unknown'
    ? `${lead}: ${share} ready, but that is not certain`
    : `${lead}, but the rollout stops at ${share}`;
}

export function gainOf(fix: FixReport): Span[] {
  const { nodesGained } = fix;
  if (nodesGained.count === 0) return [fixOutcome(fix)];
  return [`${fixOutcome(fix)}. Gains ${counted(nodesGained.count, 'node')}: `, nodes(nodesGained)];
}

/** Whether the fix is known to leave pods waiting. */
export function isPartial({ rollout }: FixReport): boolean {
  return rollout !== undefined && rollout.outcome !== 'completes';
}

/** Words a request around a plan. Absent for someone who sees the whole cluster. */
type Ask = ((plan: readonly Block[]) => Doc) | undefined;

function fixCard(fix: FixReport, index: number, ask: Ask): Card {
  const { summary, recreate, lastResort, costs, notes, yaml, nodeEdits } = fix;
  const label = yaml === undefined ? 'Stage this edit' : 'Stage the node’s part';
  const request = needsAdministrator(fix) ? ask?.(planBlocks(fix, paragraph(gainOf(fix)))) : undefined;
  const badges = [
    ...(recreate ? [' ', badge('Needs a new pod', { tone: 'neutral', icon: 'refresh' })] : []),
    ...(request ? [' ', badge('Needs an administrator', { tone: 'info', icon: 'lock' })] : []),
  ];
  return {
    title: badges.length > 0 ? [summary, ...badges] : summary,
    ...(request && { request }),
    stage: nodeEdits.length > 0 ? { label, edits: nodeEdits } : undefined,
    blocks: [
      paragraph(gainOf(fix), { tone: isPartial(fix) ? 'warning' : 'success', icon: 'plus' }),
      ...costs.map((cost) => paragraph(cost, { tone: 'warning', icon: 'alert' })),
      {
        type: 'fold',
        summary: yaml === undefined ? 'As a command' : 'As YAML and as a command',
        isOpen: index === 0 && !lastResort && (yaml !== undefined || nodeEdits.length === 0),
        blocks: [
          ...notes.map((note) => paragraph(note)),
          ...(yaml === undefined
            ? []
            : [{ type: 'code', label: 'YAML', language: 'yaml', code: yaml } as const]),
          ...commands('kubectl command', fix.commands),
        ],
      },
    ],
  };
}

export function fixCards(label: string, fixes: readonly FixReport[], ask: Ask): Block[] {
  if (fixes.length === 0) return [];
  return [
    {
      type: 'cards',
      label,
      noun: 'fix',
      isRanked: true,
      ...whole(fixes.map((fix, index) => fixCard(fix, index, ask))),
    },
  ];
}
