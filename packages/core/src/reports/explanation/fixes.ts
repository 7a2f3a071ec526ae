import { counted } from '../../base/text/phrases.ts';
import { badge, commands, nodes, paragraph, whole } from '../document/build.ts';
import type { Block, Card, Span } from '../document/document.ts';
import type { FixReport } from '../schemas/explanation.ts';

export function gainOf({ nodesGained }: FixReport): Span[] {
  return [`Gains ${counted(nodesGained.count, 'node')}: `, nodes(nodesGained)];
}

function fixCard(fix: FixReport, index: number): Card {
  const { summary, recreate, lastResort, costs, notes, yaml, nodeEdits } = fix;
  const label = yaml === undefined ? 'Stage this edit' : 'Stage the node’s part';
  return {
    title: recreate
      ? [summary, ' ', badge('Needs a new pod', { tone: 'neutral', icon: 'refresh' })]
      : summary,
    stage: nodeEdits.length > 0 ? { label, edits: nodeEdits } : undefined,
    blocks: [
      paragraph(gainOf(fix), { tone: 'success', icon: 'plus' }),
      ...costs.map((cost) => paragraph(cost, { tone: 'warning', icon: 'alert' })),
      {
        type: 'fold',
        summary: yaml === undefined ? 'As a command' : 'As YAML and as a command',
        isOpen: index === 0 && !lastResort && yaml !== undefined,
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

export function fixCards(label: string, fixes: readonly FixReport[]): Block[] {
  if (fixes.length === 0) return [];
  return [{ type: 'cards', label, noun: 'fix', isRanked: true, ...whole(fixes.map(fixCard)) }];
}
