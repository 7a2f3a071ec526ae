import { firstOf, groupsOf } from '../../base/grouping.ts';
import { counted, formatCount, listed } from '../../base/text/phrases.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { formatChange, taintDifference } from '../../simulation/plan/index.ts';
import type { Edit, Plan } from '../../simulation/plan/plan.ts';
import { code, commands, leftOut, nodes, section } from '../document/build.ts';
import type { Block, Doc, Text } from '../document/document.ts';
import type { ImpactReport } from '../schemas/impact.ts';
import { cureNote, type SoughtCure } from './cure.ts';
import { deletionSections } from './deletions.ts';
import { harmClauses } from './outcomes.ts';
import { roomSections } from './room.ts';
import { notes, warningSection } from './warnings.ts';
import { sideEffectSections, strandedSections, waitingSection } from './workload-lists.ts';

const MOST_LINES = 30;

/** `6 nodes (pool gpu): a, b, c and 3 more`, or the name of the only one. */
export function describeNodes({ nodes: targets, chosenBy }: Pick<Edit, 'nodes' | 'chosenBy'>): string {
  const names = listed(targets.map(({ name }) => name));
  if (targets.length === 1) return names;
  return `${counted(targets.length, 'node')}${chosenBy && chosenBy !== names ? ` (${chosenBy})` : ''}: ${names}`;
}

export function differenceOf({
  before,
  after,
  cordoned,
}: Omit<ImpactReport['changes']['items'][number], 'node'>): string {
  const { added, removed } = taintDifference(before, after);
  return [
    ...removed.map((taint) => `- ${formatTaint(taint)}`),
    ...added.map((taint) => `+ ${formatTaint(taint)}`),
    ...(cordoned === undefined ? [] : [cordoned ? 'cordon' : 'uncordon']),
  ].join('  ');
}

export function changeSection({ changes, unchanged }: Pick<ImpactReport, 'changes' | 'unchanged'>): Block[] {
  if (changes.total === 0) return [];
  const label = 'The change on each node';
  const alike = firstOf(groupsOf(changes.items, differenceOf), MOST_LINES, (group): [Text, Text] => [
    code(differenceOf(group[0])),
    ['on ', nodes({ count: group.length, names: group.map(({ node }) => node) })],
  ]);
  const unlisted = changes.total - changes.items.length;
  const blocks: Block[] = [
    { type: 'pairs', label, noun: 'change', items: alike.items, total: alike.total + unlisted },
  ];
  return section(
    unchanged > 0 ? `${label} (${formatCount(unchanged)} need none)` : label,
    [{ type: 'picture', picture: { of: 'changes', changes }, blocks }],
    { isFolded: true },
  );
}

function summaryOf(impact: ImpactReport): string {
  const { changes, evictions, preempted, notChecked } = impact;
  if (changes.total === 0) return 'No node would change.';
  const none = notChecked.length > 0 ? 'no pod that can be seen' : 'no pod';
  const all = evictions.pods + preempted.pods;
  const deletes =
    evictions.pods > 0 ? [`deletes ${counted(evictions.pods, 'pod')}`] : all > 0 ? [] : [`deletes ${none}`];
  const inAll =
    evictions.pods > 0 && preempted.pods > 0 ? ` That is ${counted(all, 'pod')} deleted in all.` : '';
  return `It ${listed([`changes ${counted(changes.total, 'node')}`, ...deletes, ...harmClauses(impact)], Infinity)}.${inAll}`;
}

function editLines({ edits }: Plan): Text[] {
  const lines = firstOf(edits, MOST_LINES, (edit): Text => [
    code(edit.changes.map(formatChange).join(' ')),
    ` on ${describeNodes(edit)}`,
  ]);
  return [...lines.items, ...[leftOut({ ...lines, noun: 'edit' }) ?? []].flat()];
}

export function impactBlocks(impact: ImpactReport, cure?: SoughtCure): Block[] {
  const { skipped } = impact;
  const skips = [
    ...skipped.items.map(({ message }) => message),
    leftOut({ ...skipped, noun: 'node' }) ?? [],
  ].flat();
  return [
    ...notes('Not checked', impact.notChecked),
    ...notes('Nodes that will be skipped', skips),
    ...strandedSections(impact),
    ...cureNote(cure),
    ...warningSection(impact.warnings),
    ...deletionSections(impact, 'taint'),
    ...waitingSection(impact),
    ...roomSections(impact.room),
    ...sideEffectSections(impact),
    ...changeSection(impact),
    ...section('The same with kubectl', commands('kubectl commands', impact.commands), { isFolded: true }),
  ];
}

export function impactDoc(impact: ImpactReport, plan: Plan, cluster: string, cure: SoughtCure): Doc {
  return {
    title: ['Taint plan for ', code(cluster)],
    lead: [summaryOf(impact), ...editLines(plan)],
    blocks: impactBlocks(impact, cure),
  };
}
