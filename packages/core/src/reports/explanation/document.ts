import { counted, formatCount, saidWhen } from '../../base/text/phrases.ts';
import { formatToleration } from '../../model/taints/identity.ts';
import { NEW_NODE_LABELS } from '../../providers/autoscalers/new-node.ts';
import {
  badge,
  bullets,
  callout,
  code,
  muted,
  named,
  nodes,
  paragraph,
  section,
  strong,
  whole,
} from '../document/build.ts';
import type { Block, Card, Doc, Span, Text } from '../document/document.ts';
import type { ExplanationReport } from '../schemas/explanation.ts';
import { fixCards, gainOf, isPartial } from './fixes.ts';
import { leadOf } from './lead.ts';
import { NEW_NODE_LOOKS, stateBadge } from './looks.ts';
import { displacedNote, noPreemptionSection, rankingSection, victimsNote } from './placement.ts';
import { helpSection, requestDoc } from './request.ts';

export interface Setting {
  /** How many pods of the workload get this same answer. */
  readonly replicas?: number;
  /** For a reader who cannot see which cluster is meant. */
  readonly cluster?: string;
  readonly isPlanned?: boolean;
  readonly mostGroups?: number;
  /** The cluster, for a reader who sees only some of its namespaces, and must ask for what is not theirs to do. */
  readonly asksIn?: string;
}

function titleOf(explanation: ExplanationReport, replicas = 1): Span[] {
  const { kind, name } = explanation.workload;
  const others = replicas > 1 ? ` and ${formatCount(replicas - 1)} more of ${kind} ${name}` : '';
  return [named(explanation), `${others}: `, stateBadge(explanation)];
}

export function readiness(
  { ready, wanted }: NonNullable<ExplanationReport['pods']>,
  state: ExplanationReport['state'],
): string {
  const share = `${formatCount(ready)} of ${formatCount(wanted)}`;
  if (ready !== wanted) return `Not every pod is ready (${share}).`;
  return `Every pod is ready (${share})${state === 'failing' ? ', but only for now' : ''}.`;
}

function planNote({ withoutPlan }: ExplanationReport): Block[] {
  return callout('As it would be with the staged plan', { tone: 'accent', icon: 'edit' }, [
    ...(withoutPlan ? [paragraph(`Without the plan: ${withoutPlan}`)] : []),
    paragraph('Pods are where one run of the simulation puts them. The scheduler may choose other nodes.'),
  ]);
}

function funnelSection({ nodeCount, funnel, feasibleNodes }: ExplanationReport): Block[] {
  // No node was ruled out and none fits where none was judged.
  if (funnel.length + feasibleNodes.count === 0) return [];
  const label = 'Nodes left after each rule';
  const steps = funnel.map((step): [Text, Text] => [
    step.label,
    `${formatCount(step.removed)} ruled out, ${formatCount(step.left)} left`,
  ]);
  const text: Block = {
    type: 'pairs',
    label,
    noun: 'rule',
    ...whole<[Text, Text]>([['All nodes', formatCount(nodeCount)], ...steps]),
  };
  return section(label, [{ type: 'picture', picture: { of: 'funnel', nodeCount, funnel }, blocks: [text] }]);
}

function schedulerSection({ schedulerMessage: said, predictedMessage }: ExplanationReport): Block[] {
  if (!said)
    return predictedMessage
      ? section('The scheduler would say', [{ type: 'quote', text: predictedMessage }])
      : [];
  const changed = badge('The cluster has changed since', { tone: 'warning', icon: 'history' });
  return section(saidWhen(said.ageSeconds), [
    { type: 'quote', text: said.message },
    ...(said.outdated ? [paragraph(changed)] : []),
  ]);
}

function fitSection({ feasibleNodes }: ExplanationReport): Block[] {
  if (feasibleNodes.count === 0) return [];
  return section(`Fits on ${counted(feasibleNodes.count, 'node')}`, [paragraph(nodes(feasibleNodes, 8))]);
}

function blockedSection({ blocked, blockedGroups }: ExplanationReport, most?: number): Block[] {
  if (blocked.length === 0) return [];
  const items = blocked.slice(0, most).map((group): Card => {
    const blockers = group.blockers.map(({ label, detail }) => [muted(label), detail] as const);
    return {
      title: [strong(counted(group.nodes.count, 'node')), ' ', nodes(group.nodes)],
      blocks: [{ type: 'pairs', label: 'Blockers', noun: 'blocker', ...whole(blockers) }],
    };
  });
  return section('Every blocker, nearest nodes first', [
    { type: 'cards', label: 'Blocked nodes', noun: 'group', few: 4, total: blockedGroups, items },
  ]);
}

function newNodeNote({ newNode }: ExplanationReport): Block[] {
  if (!newNode) return [];
  return callout(NEW_NODE_LABELS[newNode.status], NEW_NODE_LOOKS[newNode.status], [
    paragraph(newNode.detail),
  ]);
}

function remedySections(explanation: ExplanationReport, asksIn: string | undefined): Block[] {
  const { fixes, advice } = explanation;
  const ask =
    asksIn === undefined ? undefined : (plan: readonly Block[]): Doc => requestDoc(explanation, asksIn, plan);
  const safe = fixes.filter(({ lastResort }) => !lastResort);
  const last = fixes.filter(({ lastResort }) => lastResort);
  return [
    ...section('Fixes', fixCards('Fixes', safe, ask), {
      description: 'Best first. Each was checked by simulation.',
    }),
    ...section('Advice', bullets('Advice', advice)),
    ...(asksIn === undefined ? [] : helpSection(explanation, asksIn)),
    ...section('Last resort: the control plane', fixCards('Last resort', last, ask)),
  ];
}

function tolerationSection({ tolerations }: ExplanationReport): Block[] {
  if (tolerations.length === 0) return [];
  const title = 'Its tolerations';
  const lines = tolerations.map(({ toleration, addedBy }) => [
    code(formatToleration(toleration)),
    muted(addedBy ? `, added by ${addedBy}` : ''),
  ]);
  return section(title, [
    { type: 'picture', picture: { of: 'tolerations', tolerations }, blocks: bullets(title, lines) },
  ]);
}

export function explanationDoc(explanation: ExplanationReport, setting: Setting = {}): Doc {
  const { pods, nodeCount, notChecked } = explanation;
  const { replicas, cluster, isPlanned, mostGroups } = setting;
  return {
    title: titleOf(explanation, replicas),
    lead: [
      ...(pods ? [readiness(pods, explanation.state)] : []),
      ...leadOf(explanation),
      ...(cluster ? [['In ', code(cluster), `, of ${counted(nodeCount, 'node')}.`]] : []),
    ],
    blocks: [
      ...(isPlanned ? planNote(explanation) : []),
      ...displacedNote(explanation),
      ...victimsNote(explanation),
      { type: 'columns', blocks: [...funnelSection(explanation), ...schedulerSection(explanation)] },
      ...fitSection(explanation),
      ...rankingSection(explanation),
      ...blockedSection(explanation, mostGroups),
      ...noPreemptionSection(explanation),
      ...newNodeNote(explanation),
      ...remedySections(explanation, setting.asksIn),
      ...section('Not checked', bullets('Not checked', notChecked)),
      ...tolerationSection(explanation),
    ],
  };
}

/** A few lines, for a list of many workloads. */
export function shortExplanationDoc(explanation: ExplanationReport, replicas: number): Doc {
  const { fixes, advice, check, state, newNode, schedulerMessage: said } = explanation;
  // One safe and whole fix says enough. Without one, the rest is told, and before the control plane.
  const isFixed = check !== 'pass' && fixes.some((fix) => !fix.lastResort && !isPartial(fix));
  const lead: Text[] = leadOf(explanation);
  if (explanation.displaced) lead.push(explanation.displaced.detail);
  // Where no blocker was found, the scheduler's own words are the best lead.
  if (said && (state === 'unknown' || state === 'schedulable'))
    lead.push(`${saidWhen(said.ageSeconds)}: ${said.message}`);
  if (newNode) {
    const { status, detail } = newNode;
    // The detail of a possible node says just that, with the pool's name.
    lead.push(status === 'possible' ? detail : `${NEW_NODE_LABELS[status]}. ${detail}`);
  }
  if (!isFixed) lead.push(...advice.map((each) => `Advice: ${each}`));
  for (const fix of fixes)
    lead.push([`${fix.lastResort ? 'Last resort' : 'Fix'}: ${fix.summary} `, ...gainOf(fix), '.']);
  return { title: titleOf(explanation, replicas), lead, blocks: [] };
}
