import { listed } from '../../base/text/phrases.ts';
import { eventsAbout, type Event } from '../../cluster/events.ts';
import type { View } from '../../cluster/view.ts';
import type { Pod } from '../../model/records.ts';
import { NODE_POOL_LABEL } from '../catalogue/index.ts';
import { lastAutoscalerWord, type AutoscalerWord } from './autoscaler-events.ts';
import { unreadAutoscalers } from './autoscalers.ts';
import { claimFor, judgeNodePool, poolsInOrder, type PoolVerdict } from './node-pools.ts';
import { tieToNode } from './pool-requirements.ts';

export interface NewNode {
  readonly status: 'coming' | 'possible' | 'at-limit' | 'no-pool-matches' | 'unknown';
  /** The pools that the status is about: none when no pool matches. */
  readonly pools: readonly string[];
  readonly detail: string;
}

export const NEW_NODE_LABELS: Readonly<Record<NewNode['status'], string>> = {
  coming: 'A node is coming',
  possible: 'A pool could make a node',
  'at-limit': 'The pool is at its limit',
  'no-pool-matches': 'No pool would make a node',
  unknown: 'Unknown whether a node is coming',
};

const SIZES = 'Instance sizes were not checked.';
const MOST_POOLS = 5;

function newNode(
  status: NewNode['status'],
  pools: readonly string[],
  ...parts: (string | undefined)[]
): NewNode {
  return { status, pools, detail: parts.filter(Boolean).join(' ') };
}

function reasonsOf(verdicts: readonly PoolVerdict[]): string {
  const nearest = verdicts.toSorted((a, b) => a.reasons.length - b.reasons.length).slice(0, MOST_POOLS);
  const rest = verdicts.length > MOST_POOLS ? [`${verdicts.length - MOST_POOLS} more are not shown.`] : [];
  return [...nearest.map(({ name, reasons }) => `NodePool ${name}: ${reasons.join('; ')}.`), ...rest].join(
    ' ',
  );
}

function fromPools(verdicts: readonly PoolVerdict[], said: string | undefined): NewNode {
  for (const status of ['possible', 'at-limit'] as const) {
    const found = verdicts.filter((verdict) => verdict.status === status);
    const names = found.map(({ name }) => name);
    if (found.length === 0) continue;
    const lead =
      status === 'possible'
        ? `NodePool ${listed(names)} could make a node for it.`
        : `Every NodePool that matches is at its limit. ${reasonsOf(found)}`;
    return newNode(status, names, lead, said, SIZES);
  }
  return newNode('no-pool-matches', [], 'No NodePool matches.', reasonsOf(verdicts), said, SIZES);
}

/** Why some pool that cannot be read might still help, if one might. */
function doubtOf(view: View, word: AutoscalerWord | undefined): string | undefined {
  const unread = unreadAutoscalers(view);
  if (unread.clusterAutoscaler || word?.by === 'cluster-autoscaler')
    return "cluster-autoscaler's node groups are not in the Kubernetes API, so they could not be checked.";
  const lacksPools = view.all('NodePool').size === 0 && !view.isComplete('NodePool');
  return unread.karpenter || (word && lacksPools) ? "Karpenter's NodePools could not be read." : undefined;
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
  const isWaiting = pod.nodeName === undefined && pod.phase !== undefined;
  const word = isWaiting ? lastAutoscalerWord(view, eventsAbout(view, pod, events)) : undefined;
  const pools = poolsInOrder(view.all('NodePool'));
  const doubt = doubtOf(view, word);
  if (word?.status === 'coming') return newNode('coming', word.pool ? [word.pool] : [], word.detail, SIZES);
  if (pools.length === 0 && !doubt) return undefined;

  const obstacle = hopeless ?? tieToNode(view, pod);
  if (obstacle) return newNode('no-pool-matches', [], `A new node would not help: ${obstacle}.`);
  const claim = isWaiting ? claimFor(view, pod) : undefined;
  if (claim) {
    const pool = claim.labels[NODE_POOL_LABEL];
    const lead = `Karpenter is starting NodeClaim ${claim.name}, whose taints and labels suit the pod.`;
    return newNode('coming', pool ? [pool] : [], lead, SIZES);
  }

  const verdicts = pools.map((pool) => judgeNodePool(view, pod, pool));
  const known = verdicts.length > 0 ? fromPools(verdicts, word?.detail) : undefined;
  if (known && (known.status === 'possible' || !doubt)) return known;
  if (!word?.status) return newNode('unknown', [], doubt, known?.detail ?? word?.detail);
  return known?.status === 'at-limit' ? known : newNode(word.status, [], known?.detail ?? word.detail);
}
