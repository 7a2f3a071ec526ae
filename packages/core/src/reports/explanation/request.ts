import { bullets, code, commands, named, paragraph, section, strong, whole } from '../document/build.ts';
import type { Block, Doc } from '../document/document.ts';
import type { ExplanationReport, FixReport } from '../schemas/explanation.ts';
import { leadOf } from './lead.ts';

/** Nodes are not a team's to change. */
export function needsAdministrator({ nodeEdits }: FixReport): boolean {
  return nodeEdits.length > 0;
}

/** The cause, and then what is asked for. */
export function requestDoc(explanation: ExplanationReport, cluster: string, blocks: readonly Block[]): Doc {
  return {
    title: ['Request: make room for ', named(explanation), ' in ', code(cluster)],
    lead: leadOf(explanation),
    blocks,
  };
}

export function planBlocks(fix: FixReport, gain: Block): Block[] {
  return section('The plan', [
    paragraph(strong(fix.summary)),
    gain,
    ...bullets('Costs', [...fix.costs, ...fix.notes]),
    ...commands('kubectl commands', fix.commands),
  ]);
}

/** For a pod that fits no node, and that no change to its own workload would place. */
export function helpSection(explanation: ExplanationReport, cluster: string): Block[] {
  const { state, fixes, advice, newNode, preemption } = explanation;
  const isOnItsWay = newNode?.status === 'coming' || newNode?.status === 'possible' || preemption?.chosen;
  if (state !== 'unschedulable' || isOnItsWay || fixes.some(({ lastResort }) => !lastResort)) return [];
  const options = bullets('Options', [...advice, ...(newNode ? [newNode.detail] : [])]);
  const card = {
    title: 'A change to nodes, to a pool or to another team’s pods needs an administrator.',
    blocks: [],
    request: requestDoc(explanation, cluster, section('What could help', options)),
  };
  return section('Ask an administrator', [
    { type: 'cards', label: 'Requests', noun: 'request', ...whole([card]) },
  ]);
}
