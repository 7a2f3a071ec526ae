import { compareText } from '../base/compare.ts';
import { memoize } from '../base/memoize.ts';
import { counted, listed } from '../base/text/phrases.ts';
import type { View } from '../cluster/view.ts';
import { isResolvable } from '../kubernetes/scheduler/blocker.ts';
import type { Blocker, Judgement } from '../kubernetes/scheduler/index.ts';
import type { Node, Pod } from '../model/records.ts';
import { formatRequirement, formatSelector } from '../model/selectors/label-selector.ts';
import { CORDON_TAINT, isTransient } from '../providers/catalogue/index.ts';
import { poolOf } from '../providers/pools/index.ts';
import { blockerAt, rejectionClause, type Alike } from '../wording/describe-blocker.ts';
import { nodeNames, sentence } from '../wording/names.ts';
import type { Analysis } from './analysis.ts';
import { causeOf, type Diagnosis } from './cause.ts';
import { absentDriver } from './device-drivers.ts';
import { nearMissFor, nearMissClause } from './near-misses.ts';
import { reasonKey, reasonsOf, variantOf, type BlockedGroup } from './survey.ts';
import { unusableDomains } from './unusable-domains.ts';

const MOST_REASONS = 4;
const MOST_POOLS = 2;

/** What lasts comes before what passes, and what more room would cure comes last. */
function orderOf(view: View, [blocker]: Alike, node: Node): number {
  if (isResolvable(blocker)) return 2;
  return Number(
    blocker.type === 'cordoned' || (blocker.type === 'taint' && isTransient(view, blocker.taint, node)),
  );
}

/** The main one first. Leaves out a reason that only repeats another. */
function distinctReasons(view: View, group: BlockedGroup): readonly Alike[] {
  const isCordoned = reasonsOf(group, 'cordoned').length > 0;
  const repels = reasonsOf(group, 'anti-affinity').length > 0;
  const tainted = new Set<string>();
  const distinct = group.blockers.filter(([blocker]) => {
    if (blocker.type !== 'taint') return !(repels && blocker.type === 'existing-anti-affinity');
    const { key } = blocker.taint;
    // The node controller sets its keys under two effects.
    const isTwin = key.startsWith('node.kubernetes.io/') && tainted.has(key);
    tainted.add(key);
    return !isTwin && !(isCordoned && key === CORDON_TAINT.key);
  });
  return distinct.toSorted((a, b) => orderOf(view, a, group.nodes[0]) - orderOf(view, b, group.nodes[0]));
}

/** The blocker that the first of `reasonSentences` tells. */
export function mainBlocker(view: View, [first]: readonly BlockedGroup[]): Blocker | undefined {
  return first && distinctReasons(view, first)[0]?.[0];
}

/** What the blocker alone does not tell: the toleration that nearly matches, a driver that does not run, or who holds a minimum down. */
export function asideOf(judgement: Judgement, [blocker]: Alike): string | undefined {
  if (blocker.type === 'taint') {
    const miss = nearMissFor(judgement.view, judgement.pod.spec.tolerations, blocker.taint);
    return miss && nearMissClause(miss);
  }
  if (blocker.type !== 'spread-skew') return absentDriver(judgement, blocker);
  const domains = unusableDomains(judgement, blocker.spread);
  if (domains.length === 0) return undefined;
  return `the minimum of ${blocker.spread.minimum} is held by ${listed(domains)}, which the pod cannot use`;
}

/** One reason, with every node on which it holds. */
interface Reason {
  readonly nodes: Node[];
  readonly blockers: [Blocker, ...Blocker[]];
}

/** Those of the nearest group come first, and then the commonest. */
function reasonsAcross(view: View, groups: readonly BlockedGroup[]): Reason[] {
  const byVariant = new Map<string, Map<unknown, Reason>>();
  const reasons: Reason[] = [];
  for (const group of groups) {
    for (const all of distinctReasons(view, group)) {
      const byKey = byVariant.get(variantOf(all[0])) ?? new Map<unknown, Reason>();
      const known = byKey.get(reasonKey(all[0]));
      known?.nodes.push(...group.nodes);
      known?.blockers.push(...all);
      if (known) continue;
      const reason: Reason = { nodes: [...group.nodes], blockers: [...all] };
      byVariant.set(variantOf(all[0]), byKey.set(reasonKey(all[0]), reason));
      reasons.push(reason);
    }
  }
  const nearest = groups[0] ? distinctReasons(view, groups[0]).length : 0;
  return [
    ...reasons.slice(0, nearest),
    ...reasons.slice(nearest).toSorted((a, b) => b.nodes.length - a.nodes.length),
  ];
}

/** Several nodes go by their pools, where those are few. */
function placeOf(view: View, nodes: readonly Node[]): string {
  const pools = [...new Set(nodes.map((node) => poolOf(view, node)))];
  if (nodes.length === 1 || pools.length > MOST_POOLS || !pools.every((pool) => pool !== undefined))
    return nodeNames(nodes.toSorted((a, b) => compareText(a.name, b.name)));
  const isWhole = pools.reduce((sum, pool) => sum + pool.nodes.length, 0) === nodes.length;
  const names = listed(pools.map(({ name }) => name).toSorted());
  return `${isWhole ? 'the ' : ''}${counted(nodes.length, 'node')} of ${pools.length > 1 ? 'pools' : 'pool'} ${names}`;
}

const reasonsIn = (view: View): ((groups: readonly BlockedGroup[]) => readonly Reason[]) =>
  memoize((groups) => reasonsAcross(view, groups));

/** A sentence for each of the first reasons of these groups, the main one first. */
export function reasonSentences(judgement: Judgement, groups: readonly BlockedGroup[]): string[] {
  const reasons = judgement.view.memo(reasonsIn)(groups);
  const told = reasons.slice(0, MOST_REASONS).map(({ nodes, blockers }) => {
    const aside = asideOf(judgement, blockers);
    return `${blockerAt(judgement.view.audience, placeOf(judgement.view, nodes), blockers)}${aside ? `: ${aside}` : ''}.`;
  });
  const more = reasons.length - told.length;
  return more > 0 ? [...told, `There ${more > 1 ? 'are' : 'is'} ${counted(more, 'more blocker')}.`] : told;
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
function volumeTie({ judgement, selected }: Analysis): string | undefined {
  if (judgement.pod.volumes.length === 0) return undefined;
  for (const node of selected) {
    for (const blocker of judgement.blockers(node)) {
      if (blocker.type === 'volume-zone')
        return `claim ${blocker.claim} ties the pod to ${blocker.zones.join(' or ')}`;
      if (blocker.type === 'volume-affinity' && blocker.needs.length > 0)
        return `the volume of claim ${blocker.claim} ties the pod to ${blocker.needs.map(formatRequirement).join(', ')}`;
    }
  }
  return undefined;
}

/** Why no node fits. It leads with the nodes that the pod was meant for, and not with the largest count. */
export function blockedDiagnosis(analysis: Analysis): Diagnosis {
  const { judgement } = analysis;
  const [rejection] = judgement.rejections;
  if (rejection?.filter === 'DynamicResources') {
    const summary = sentence(`no node can be chosen, because ${rejectionClause(rejection)}`);
    return { cause: { type: 'devices', title: 'Device claim cannot be used' }, summary };
  }
  if (rejection) {
    const cause =
      rejection.type === 'names-conflict'
        ? ({ type: 'selector', title: 'No node is selected' } as const)
        : ({ type: 'volume', title: 'Claim not ready' } as const);
    return { cause, summary: sentence(`no node is tried, because ${rejectionClause(rejection)}`) };
  }
  const [first] = analysis.nearest;
  const blocker = mainBlocker(judgement.view, analysis.nearest);
  if (!first || !blocker) {
    return {
      cause: { type: 'selector', title: 'No node is selected' },
      summary: sentence(unselectedClause(judgement)),
    };
  }
  const [summary = '', ...details] = reasonSentences(judgement, analysis.nearest);
  const isTied = reasonsOf(first, 'volume-affinity').length + reasonsOf(first, 'volume-zone').length === 0;
  const tie = isTied ? volumeTie(analysis) : undefined;
  return { cause: causeOf(blocker), summary, details: tie ? [sentence(tie), ...details] : details };
}
