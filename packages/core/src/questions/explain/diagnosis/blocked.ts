import { counted, listed } from '../../../base/text/phrases.ts';
import type { Judgement } from '../../../kubernetes/scheduler/index.ts';
import type { Pod } from '../../../model/records.ts';
import { formatRequirement, formatSelector } from '../../../model/selectors/label-selector.ts';
import { CORDON_TAINT } from '../../../providers/catalogue/index.ts';
import { briefClause, rejectionClause, type Alike } from '../../../wording/describe-blocker.ts';
import { nodeNames, sentence } from '../../../wording/names.ts';
import type { Analysis } from '../analysis.ts';
import { causeOf, type Diagnosis } from '../cause.ts';
import { nearMissFor, nearMissClause } from '../near-misses.ts';
import { reasonsOf, type BlockedGroup } from '../survey.ts';
import { unusableDomains } from '../unusable-domains.ts';

const MOST_REASONS = 3;

/** Leaves out a reason that only repeats another. */
function distinctReasons(group: BlockedGroup): readonly Alike[] {
  const isCordoned = reasonsOf(group, 'cordoned').length > 0;
  const repels = reasonsOf(group, 'anti-affinity').length > 0;
  const tainted = new Set<string>();
  return group.blockers.filter(([blocker]) => {
    if (blocker.type !== 'taint') return !(repels && blocker.type === 'existing-anti-affinity');
    const { key } = blocker.taint;
    // The node controller sets its keys under two effects.
    const isTwin = key.startsWith('node.kubernetes.io/') && tainted.has(key);
    tainted.add(key);
    return !isTwin && !(isCordoned && key === CORDON_TAINT.key);
  });
}

/** What the blocker alone does not tell: the toleration that nearly matches, or who holds a minimum down. */
export function asideOf(judgement: Judgement, [blocker]: Alike): string | undefined {
  if (blocker.type === 'taint') {
    const miss = nearMissFor(judgement.view, judgement.pod.spec.tolerations, blocker.taint);
    return miss && nearMissClause(miss);
  }
  if (blocker.type !== 'spread-skew') return undefined;
  const domains = unusableDomains(judgement, blocker.spread);
  if (domains.length === 0) return undefined;
  return `the minimum of ${blocker.spread.minimum} is held by ${listed(domains)}, which the pod cannot use`;
}

function clausesOf(judgement: Judgement, group: BlockedGroup): string[] {
  return distinctReasons(group).map((all) => {
    const [clause, aside] = [briefClause(all), asideOf(judgement, all)];
    return aside ? `${clause}: ${aside}` : clause;
  });
}

/** Every reason of a group, as one clause. Those of the group that was `told` before it are not repeated. */
export function groupClause(judgement: Judgement, group: BlockedGroup, told?: BlockedGroup): string {
  const [own, known] = [clausesOf(judgement, group), told ? clausesOf(judgement, told) : []];
  const repeats = known.length > 0 && known.every((clause) => own.includes(clause));
  const clauses = repeats ? ['the same holds', ...own.filter((clause) => !known.includes(clause))] : own;
  const more = clauses.length - MOST_REASONS;
  return [
    ...clauses.slice(0, MOST_REASONS),
    ...(more > 0 ? [`there ${more > 1 ? 'are' : 'is'} ${counted(more, 'more blocker')}`] : []),
  ].join(', and ');
}

function unselectedClause({ view, pod }: Judgement): string {
  const named = pod.pinnedTo ?? pod.nodeName;
  if (named !== undefined && !view.node(named)) return `it is tied to node ${named}, which does not exist`;
  return `no node matches ${selectionOf(pod, named)}`;
}

function selectionOf({ spec }: Pod, named: string | undefined): string {
  const { nodeSelector } = spec.fields;
  const terms = spec.nodeTerms?.map(({ matchExpressions = [], matchFields = [] }) =>
    [...matchExpressions, ...matchFields].map(formatRequirement).join(','),
  );
  return [
    named !== undefined && `the node name ${named}`,
    nodeSelector && `the node selector ${formatSelector({ matchLabels: nodeSelector })}`,
    terms && `the node affinity ${terms.filter(Boolean).join(' or ') || 'with its empty terms'}`,
  ]
    .filter(Boolean)
    .join(' and ');
}

/** Says why these nodes are the ones, where it is a volume that picks them. */
function volumeLead({ judgement, selected }: Analysis): string {
  if (judgement.pod.volumes.length === 0) return '';
  for (const node of selected) {
    for (const blocker of judgement.blockers(node)) {
      if (blocker.type === 'volume-zone')
        return `claim ${blocker.claim} is in ${blocker.zones.join(' or ')}, and `;
      if (blocker.type === 'volume-affinity' && blocker.needs.length > 0)
        return `the volume of claim ${blocker.claim} needs ${blocker.needs.map(formatRequirement).join(', ')}, and `;
    }
  }
  return '';
}

/** Why no node fits. It leads with the nodes that the pod was meant for, and not with the largest count. */
export function blockedDiagnosis(analysis: Analysis): Diagnosis {
  const { judgement } = analysis;
  const [rejection] = judgement.rejections;
  if (rejection) {
    const cause =
      rejection.type === 'names-conflict'
        ? ({ type: 'selector', title: 'No node is selected' } as const)
        : ({ type: 'volume', title: 'Claim not ready' } as const);
    return { cause, summary: sentence(`no node is tried, because ${rejectionClause(rejection)}`) };
  }
  const [first, ...others] = analysis.nearest;
  const [blocker] = first?.blockers[0] ?? [];
  if (!first || !blocker) {
    return {
      cause: { type: 'selector', title: 'No node is selected' },
      summary: sentence(unselectedClause(judgement)),
    };
  }
  // The nearest group comes first. A larger one must still be told, or the sentence would mislead.
  const [second, ...rest] = others.toSorted((a, b) => b.nodes.length - a.nodes.length);
  const left = rest.reduce((sum, { nodes }) => sum + nodes.length, 0);
  const parts = [first, ...(second ? [second] : [])].map(
    (group) =>
      `on ${nodeNames(group.nodes)}, ${groupClause(judgement, group, group === first ? undefined : first)}`,
  );
  if (left > 0) parts.push(`${counted(left, 'more node has', 'more nodes have')} other blockers`);
  const isTied = reasonsOf(first, 'volume-affinity').length + reasonsOf(first, 'volume-zone').length === 0;
  return {
    cause: causeOf(blocker),
    summary: sentence((isTied ? volumeLead(analysis) : '') + parts.join('; ')),
  };
}
