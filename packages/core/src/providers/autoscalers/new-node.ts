import { counted, listed } from '../../base/text/phrases.ts';
import { eventsAbout, type Event } from '../../cluster/events.ts';
import type { View } from '../../cluster/view.ts';
import type { Pod } from '../../model/records.ts';
import { NODE_POOL_LABEL } from '../catalogue/index.ts';
import { isFargatePod, mayMatchProfile } from '../platforms/fargate.ts';
import { lastAutoscalerWord, type AutoscalerWord } from './autoscaler-events.ts';
import { unreadAutoscalers } from './autoscalers.ts';
import { withFeatures } from './declared-features.ts';
import { stateOf } from './node-claims.ts';
import { judgeNodeGroup, nodeGroupsOf } from './node-groups.ts';
import { claimsFor, judgeNodePool, poolsInOrder } from './node-pools.ts';
import { tieToNode } from './pool-requirements.ts';
import type { PoolVerdict } from './verdict.ts';

export interface NewNode {
  readonly status: 'coming' | PoolVerdict['status'];
  /** The pools that the status is about: none when no pool matches. */
  readonly pools: readonly string[];
  readonly detail: string;
}

export const NEW_NODE_LABELS: Readonly<Record<NewNode['status'], string>> = {
  coming: 'A node is coming',
  possible: 'A pool could make a node',
  'launch-failed': 'The launch of a node failed',
  'at-limit': 'The pool is at its limit',
  'no-pool-matches': 'No pool would make a node',
  unknown: 'Unknown whether a node is coming',
};

const MOST_POOLS = 3;

function newNode(
  status: NewNode['status'],
  pools: readonly string[],
  ...parts: (string | undefined)[]
): NewNode {
  return { status, pools, detail: parts.filter(Boolean).join(' ') };
}

/** Those of the pools that the pod was meant for, the nearest first. */
function reasonsOf(verdicts: readonly PoolVerdict[]): string {
  const meant = verdicts.filter(({ isElsewhere }) => !isElsewhere);
  const nearest = (meant.length > 0 ? meant : verdicts)
    .toSorted((a, b) => a.reasons.length - b.reasons.length)
    .slice(0, MOST_POOLS);
  const others = verdicts.length - nearest.length;
  return [
    ...nearest.map(({ title, reasons }) => `${title}: ${reasons.join('; ')}.`),
    ...(others > 0 ? [`${counted(others, 'other pool is', 'other pools are')} no nearer.`] : []),
  ].join(' ');
}

/** The most hopeful first. */
const STATUSES = ['possible', 'unknown', 'launch-failed', 'at-limit', 'no-pool-matches'] as const;

function fromPools(verdicts: readonly PoolVerdict[], said: string | undefined): NewNode | undefined {
  for (const status of STATUSES) {
    const found = verdicts.filter((verdict) => verdict.status === status);
    if (found.length === 0) continue;
    const names = status === 'no-pool-matches' ? [] : [...new Set(found.map(({ name }) => name))];
    if (status === 'possible')
      return newNode(
        status,
        names,
        `${listed(found.map(({ title }) => title))} could make a node for it.`,
        said,
      );
    const remedy = found.find((each) => each.remedy && !said?.includes(each.remedy))?.remedy;
    return newNode(status, names, reasonsOf(found), said, remedy);
  }
  return undefined;
}

/** Why some pool that cannot be read might still help, if one might. */
function doubtOf(view: View, pod: Pod, word: AutoscalerWord | undefined): string | undefined {
  if (mayMatchProfile(view, pod))
    return 'A Fargate profile covers other pods of its namespace, and may cover it. Profiles cannot be read.';
  const unread = unreadAutoscalers(view);
  if ((unread.clusterAutoscaler || word?.by === 'cluster-autoscaler') && nodeGroupsOf(view).length === 0)
    return "cluster-autoscaler's node groups could not be checked, because its status ConfigMap was not read.";
  const lacksPools = view.all('NodePool').size === 0 && !view.isComplete('NodePool');
  return unread.karpenter || (word?.by === 'Karpenter' && lacksPools)
    ? "Karpenter's NodePools could not be read."
    : undefined;
}

/** For each pool that can be read, in the order in which they would be tried. */
export function poolVerdicts(view: View, pod: Pod): PoolVerdict[] {
  return [
    ...poolsInOrder(view.all('NodePool')).map((pool) => judgeNodePool(view, pod, pool)),
    ...nodeGroupsOf(view).map((group) => judgeNodeGroup(view, pod, group)),
  ].map((verdict) => withFeatures(view, pod, verdict));
}

/** An autoscaler knows its instance types and its settings, so its refusal outranks a guess. */
function overruled(
  verdicts: readonly PoolVerdict[],
  word: AutoscalerWord | undefined,
): readonly PoolVerdict[] {
  const status = word?.status;
  if (status !== 'at-limit' && status !== 'no-pool-matches') return verdicts;
  return verdicts.map((each) =>
    each.by === word?.by && (each.status === 'possible' || each.status === 'unknown')
      ? { ...each, status, reasons: [`${each.by} has turned it down`] }
      : each,
  );
}

function fromClaims(view: View, pod: Pod): NewNode | undefined {
  const claims = claimsFor(view, pod).map((claim) => ({ claim, state: stateOf(view, claim) }));
  const found =
    claims.find(({ state }) => state.type === 'starting') ??
    claims.find(({ state }) => state.type === 'stuck');
  if (!found) return undefined;
  const { claim, state } = found;
  const pools = [claim.labels[NODE_POOL_LABEL] ?? []].flat();
  return 'detail' in state
    ? newNode('launch-failed', pools, `A node that suits the pod was started, but ${state.detail}.`)
    : newNode(
        'coming',
        pools,
        `Karpenter is starting NodeClaim ${claim.name}, whose taints and labels suit the pod.`,
      );
}

/**
 * Whether an autoscaler would add a node for this pod, wherever the pod is now. Undefined where there is no sign
 * of one. Without `events`, those in the view are read. `hopeless` says why no new node could help.
 */
export function judgeNewNode(
  view: View,
  pod: Pod,
  { events, hopeless }: { readonly events?: readonly Event[]; readonly hopeless?: string } = {},
): NewNode | undefined {
  if (isFargatePod(pod))
    return newNode('possible', ['Fargate'], 'Fargate makes a node for each of its pods.');
  const isWaiting = pod.nodeName === undefined && pod.phase !== undefined;
  const word = isWaiting ? lastAutoscalerWord(view, eventsAbout(view, pod, events)) : undefined;
  const doubt = doubtOf(view, pod, word);
  if (word?.status === 'coming' || word?.status === 'launch-failed')
    return newNode(word.status, word.pool ? [word.pool] : [], word.detail);
  if (view.all('NodePool').size + nodeGroupsOf(view).length === 0 && !doubt) return undefined;

  const obstacle = hopeless ?? tieToNode(view, pod);
  if (obstacle) return newNode('no-pool-matches', [], `A new node would not help: ${obstacle}.`);
  const claimed = isWaiting && !word?.status ? fromClaims(view, pod) : undefined;
  if (claimed) return claimed;

  const known = fromPools(overruled(poolVerdicts(view, pod), word), word?.detail);
  if (known && (known.status === 'possible' || !doubt)) return known;
  if (!word?.status) return newNode('unknown', [], doubt, known?.detail ?? word?.detail);
  return known?.status === 'at-limit' ? known : newNode(word.status, [], known?.detail ?? word.detail);
}
