import type { Explanation, Fix, NodeNames } from '@taintmap/api';
import { counted, markdownBlock, markdownCode, markdownText, nameKey, saidWhen } from '@taintmap/core';
import { NEW_NODE_LABELS } from '@taintmap/core/explain';
import { andMore, stateLabel } from './wording.ts';

const MOST_NODES = 5;
const MOST_GROUPS = 20;

function names(nodes: NodeNames): string {
  return nodes.names.slice(0, MOST_NODES).map(markdownCode).join(', ') + andMore(nodes, MOST_NODES);
}

function section(title: string, blocks: readonly string[]): string[] {
  return blocks.length === 0 ? [] : [`### ${title}`, ...blocks];
}

function list(items: readonly string[]): string[] {
  return items.length === 0 ? [] : [items.map((item) => `- ${item}`).join('\n')];
}

function fixBlocks({ summary, nodesGained, costs, notes, yaml, commands }: Fix): string[] {
  return [
    `#### ${markdownText(summary)}`,
    ...list([`Gains ${names(nodesGained)}.`, ...[...costs, ...notes].map(markdownText)]),
    ...(yaml === undefined ? [] : [markdownBlock(yaml, 'yaml')]),
    markdownBlock(commands.join('\n'), 'sh'),
  ];
}

function blockedItems({ blocked, blockedGroups }: Explanation): string[] {
  return [
    ...blocked
      .slice(0, MOST_GROUPS)
      .map(({ nodes, blockers }) =>
        [names(nodes), ...blockers.map(({ detail }) => markdownText(detail))].join('\n  - '),
      ),
    ...(blockedGroups > MOST_GROUPS ? [`and ${counted(blockedGroups - MOST_GROUPS, 'more group')}`] : []),
  ];
}

function schedulerSection({ schedulerMessage }: Explanation): string[] {
  if (!schedulerMessage) return [];
  const { message, ageSeconds, outdated } = schedulerMessage;
  return section(saidWhen(ageSeconds), [
    markdownBlock(message),
    ...(outdated ? ['The cluster has changed since.'] : []),
  ]);
}

/** For a ticket. */
export function explanationMarkdown(
  explanation: Explanation,
  { cluster, isPlanned }: { readonly cluster: string; readonly isPlanned: boolean },
): string {
  const { kind, namespace, name, summary, nodeCount, feasibleNodes, funnel, newNode, fixes } = explanation;
  const steps = funnel.map(({ label, removed, left }) => `${label}: ${removed} ruled out, ${left} left`);
  const blocks = [
    `## ${markdownText(kind)} ${markdownCode(nameKey(namespace, name))}: ${markdownText(stateLabel(explanation))}`,
    markdownText(summary),
    `In ${markdownCode(cluster)}, of ${counted(nodeCount, 'node')}${isPlanned ? ', as it would be with a plan that is not applied yet' : ''}.`,
    ...section('Fits on', feasibleNodes.count > 0 ? [names(feasibleNodes)] : []),
    ...section('Nodes left after each rule', list(steps)),
    ...section('Every blocker, nearest nodes first', list(blockedItems(explanation))),
    ...schedulerSection(explanation),
    ...(newNode ? section(NEW_NODE_LABELS[newNode.status], [markdownText(newNode.detail)]) : []),
    ...section('Fixes', fixes.filter(({ lastResort }) => !lastResort).flatMap(fixBlocks)),
    ...section('Advice', list(explanation.advice.map(markdownText))),
    ...section(
      'Last resort: the control plane',
      fixes.filter(({ lastResort }) => lastResort).flatMap(fixBlocks),
    ),
    ...section('Not checked', list(explanation.notChecked.map(markdownText))),
  ];
  return `${blocks.join('\n\n')}\n`;
}
