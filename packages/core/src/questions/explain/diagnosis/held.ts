import { counted, formatSeconds, listed } from '../../../base/text/phrases.ts';
import type { Pod } from '../../../model/records.ts';
import { byQualifiedName, namesFor, sentence } from '../../../wording/names.ts';
import type { Diagnosis } from '../../../placement/cause.ts';
import type { PodFacts } from '../facts.ts';

/** GKE's second profile has the default filters. */
const DEFAULT_FILTERS = new Set(['default-scheduler', 'gke.io/optimize-utilization-scheduler']);

/** A scheduler that runs answers well within this. */
const PATIENCE_SECONDS = 60;

/** The pod's scheduler, where it is not one whose rules are known. */
export function otherScheduler({ spec }: Pod): string | undefined {
  const { schedulerName = 'default-scheduler' } = spec.fields;
  return DEFAULT_FILTERS.has(schedulerName) ? undefined : schedulerName;
}

export function gatedDiagnosis({ spec }: Pod, fit: string): Diagnosis | undefined {
  const gates = spec.fields.schedulingGates?.map(({ name = '' }) => name);
  if (!gates) return undefined;
  return {
    cause: { type: 'gated', title: 'Held by a scheduling gate' },
    summary: sentence(
      `it is held by the scheduling ${gates.length > 1 ? 'gates' : 'gate'} ${listed(gates)}, so no scheduler looks at it; once released, ${fit}`,
    ),
    advice: [
      'A gate is removed by whatever added it, often a queue or quota controller. Check that controller.',
    ],
  };
}

function bindingDiagnosis({ analysis }: PodFacts, nodeName: string): Diagnosis | undefined {
  if (!analysis.feasible.some(({ name }) => name === nodeName)) return undefined;
  return {
    cause: { type: 'nominated', title: 'Being bound' },
    summary: sentence(
      `it is being bound to ${nodeName}, which has room for it; no victim of preemption has to leave`,
    ),
    advice: [
      "Binding waits for volumes to be provisioned and devices to be prepared. If it lasts, look at the events of the pod's claims.",
    ],
  };
}

function nominatedDiagnosis(facts: PodFacts, pod: Pod, nodeName: string): Diagnosis | undefined {
  const { view } = facts;
  const victims = byQualifiedName(
    view
      .podsOn(nodeName)
      .filter(({ deleting, spec }) => deleting !== undefined && spec.priority < pod.spec.priority),
  );
  // A pod preempts only after a refusal. From 1.35 the scheduler also nominates one that it is binding.
  const mayHideVictims = pod.unscheduled !== undefined && !view.isComplete('Pod');
  if (victims.length === 0 && !mayHideVictims) return bindingDiagnosis(facts, nodeName);
  const whom =
    victims.length > 0
      ? `${counted(victims.length, 'victim')} of preemption to leave: ${namesFor(view.audience, victims, 'pod')}`
      : 'the victims of preemption to leave';
  return {
    cause: { type: 'nominated', title: 'Nominated, waiting for victims' },
    summary: sentence(`it is nominated to ${nodeName} and waits for ${whom}`),
  };
}

/** A pod that no scheduler has answered has no `PodScheduled` condition at all. */
function unansweredDiagnosis({ view, analysis }: PodFacts, pod: Pod, fit: string): Diagnosis | undefined {
  if (pod.unscheduled || pod.phase === undefined) return undefined;
  const cause = { type: 'scheduler', title: 'No answer from its scheduler' } as const;
  const other = otherScheduler(pod);
  if (other !== undefined) {
    return {
      cause,
      summary: sentence(
        `it waits for the scheduler ${other}, which has not answered and may be absent; by the default rules, ${fit}`,
      ),
      advice: [
        `Check that a scheduler named ${other} is running, or remove schedulerName from the pod's spec.`,
      ],
    };
  }
  const seconds = (view.now - (pod.created ?? view.now)) / 1000;
  if (seconds < PATIENCE_SECONDS || analysis.feasible.length === 0) return undefined;
  const claims = pod.spec.fields.resourceClaims ? ', and that its ResourceClaims have been made' : '';
  return {
    cause,
    summary: sentence(`${fit}, but the scheduler has not answered in ${formatSeconds(seconds)}`),
    advice: [`Check that kube-scheduler is running${claims}.`],
  };
}

/** What keeps an unbound pod waiting, other than the filters. `fit` is a clause on where it would fit. */
export function heldDiagnosis(facts: PodFacts, pod: Pod, fit: string): Diagnosis | undefined {
  if (pod.deleting !== undefined) {
    return {
      cause: { type: 'deleting', title: 'Being deleted' },
      summary: 'It is being deleted, so it will not be scheduled.',
      advice: ['If it stays, look at its finalizers.'],
    };
  }
  if (pod.nominatedNodeName !== undefined) return nominatedDiagnosis(facts, pod, pod.nominatedNodeName);
  return unansweredDiagnosis(facts, pod, fit);
}
