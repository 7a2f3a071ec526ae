import { formatSeconds } from '../../base/text/phrases.ts';
import { timeOfEvent, type Event } from '../../cluster/events.ts';
import { quotedOfOwn } from '../../cluster/foreign-text.ts';
import type { View } from '../../cluster/view.ts';
import { NODE_POOL_LABEL } from '../catalogue/index.ts';
import { LAUNCH_MILLISECONDS, stateOf } from './node-claims.ts';
import { ALLOW_LARGER } from './node-pools.ts';

/** The last thing that an autoscaler said about a pod. */
export interface AutoscalerWord {
  readonly by: 'Karpenter' | 'cluster-autoscaler';
  /** Absent when the event settles nothing. */
  readonly status?: 'coming' | 'launch-failed' | 'at-limit' | 'no-pool-matches';
  readonly pool?: string;
  readonly detail: string;
}

function quote(view: View, by: AutoscalerWord['by'], event: Event): string {
  const time = timeOfEvent(event);
  const age = time === undefined ? '' : ` ${formatSeconds((view.now - time) / 1000)} ago`;
  return `${by} said${age}: "${quotedOfOwn(view, `${event.message ?? event.reason}`)}".`;
}

function isRecent(view: View, event: Event): boolean {
  return view.now - (timeOfEvent(event) ?? view.now) <= LAUNCH_MILLISECONDS;
}

function nomination(view: View, event: Event): AutoscalerWord {
  const by = 'Karpenter';
  const name = /nodeclaim\/([\w.-]*\w)/.exec(event.message ?? '')?.[1];
  const claim = name === undefined ? undefined : view.get('NodeClaim', name);
  const state = claim && stateOf(view, claim);
  const pool = claim?.labels[NODE_POOL_LABEL];
  if (state && 'detail' in state)
    return {
      by,
      status: 'launch-failed',
      pool,
      detail: `Karpenter nominated a node for it, but ${state.detail}.`,
    };
  if (state?.type === 'starting') {
    const detail = `Karpenter is starting NodeClaim ${name} for this pod.`;
    return { by, status: 'coming', pool, detail };
  }
  if (name === undefined) return { by, detail: quote(view, by, event) };
  // A claim that the cloud refuses is deleted, and its nomination stays behind.
  const outcome = claim
    ? 'is no longer starting'
    : view.isComplete('NodeClaim')
      ? 'no longer exists'
      : 'was not found';
  return { by, detail: `Karpenter nominated NodeClaim ${name}, which ${outcome}.` };
}

function refusalStatus(message: string): AutoscalerWord['status'] {
  if (/max (node group size|total nodes|cluster .*limit)|exceeded quota/.test(message)) return 'at-limit';
  // A group that has failed to grow does match, and will be tried again.
  return /backoff|not ready for scale-up/.test(message) ? undefined : 'no-pool-matches';
}

/** Karpenter repeats a refusal every few minutes for as long as it holds. */
function karpenterRefusal(view: View, event: Event): AutoscalerWord {
  const by = 'Karpenter';
  const { message = '' } = event;
  const detail = quote(view, by, event);
  if (!isRecent(view, event)) return { by, detail };
  if (/exceed limits|limits have been exhausted/.test(message)) return { by, status: 'at-limit', detail };
  const isTooSmall = /no instance type (has enough|satisfied|.*had the required) resources/.test(message);
  return { by, status: 'no-pool-matches', detail: isTooSmall ? `${detail} ${ALLOW_LARGER}` : detail };
}

function read(view: View, event: Event): AutoscalerWord | undefined {
  const { reason, message = '' } = event;
  if (reason === 'Nominated') return nomination(view, event);
  if (reason === 'FailedScheduling' && message.startsWith('Failed to schedule pod'))
    return karpenterRefusal(view, event);
  const by = 'cluster-autoscaler';
  if (reason === 'NotTriggerScaleUp')
    return { by, status: refusalStatus(message), detail: quote(view, by, event) };
  if (reason === 'FailedScaleUp') return { by, detail: quote(view, by, event) };
  if (reason !== 'TriggeredScaleUp') return undefined;
  return { by, status: isRecent(view, event) ? 'coming' : undefined, detail: quote(view, by, event) };
}

/** `events` are the pod's own, newest first. */
export function lastAutoscalerWord(view: View, events: readonly Event[]): AutoscalerWord | undefined {
  for (const event of events) {
    const word = read(view, event);
    if (word) return word;
  }
  return undefined;
}
