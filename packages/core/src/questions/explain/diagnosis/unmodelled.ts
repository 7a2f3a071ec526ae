import { listed } from '../../../base/text/phrases.ts';
import { quotedOfOwn } from '../../../cluster/foreign-text.ts';
import { isNewerThanKnown, NEWEST_RELEASE } from '../../../kubernetes/releases.ts';
import type { Pod } from '../../../model/records.ts';
import { sentence } from '../../../wording/names.ts';
import type { PodFacts } from '../facts.ts';
import { recordedRefusal, unmodelledReasons, withoutTail } from '../scheduler-message.ts';
import type { Finding } from './finding.ts';

/** The group that the scheduler places as a whole. 1.35 calls the field `workloadRef`. */
export function schedulingGroupOf({ spec: { fields } }: Pod): string | undefined {
  return fields.schedulingGroup?.podGroupName ?? fields.workloadRef?.podGroup;
}

function refusalDiagnosis(facts: PodFacts, own: Finding, fit: string): Finding | undefined {
  const { view, analysis } = facts;
  const message = recordedRefusal(facts)?.message;
  if (message === undefined) return undefined;
  const reasons = unmodelledReasons(facts, message);
  if (reasons.length === 0 && !isNewerThanKnown(view)) return undefined;
  const fits = analysis.feasible.length > 0;
  const rest = {
    state: fits ? 'unknown' : own.state,
    details: fits
      ? [sentence(`by the rules that taintmap knows, ${fit}`)]
      : [own.summary, ...(own.details ?? [])],
  };
  if (reasons.length === 0) {
    const { number } = view.settings.version;
    return {
      ...(fits ? { cause: { type: 'unchecked', title: 'Refused by a newer scheduler' } } : own),
      ...rest,
      summary: `The scheduler says "${quotedOfOwn(view, withoutTail(message))}"; Kubernetes ${number} is newer than ${NEWEST_RELEASE}, the last that taintmap knows.`,
    };
  }
  return {
    ...rest,
    cause: { type: 'unchecked', title: 'Refused by a rule that taintmap does not model' },
    summary: `The scheduler says ${listed(reasons.map((reason) => `"${quotedOfOwn(view, reason)}"`))}, which taintmap does not model.`,
    advice: reasons.some((reason) => /(required|declared) features/.test(reason))
      ? [
          "The pod uses a feature that those nodes' kubelets do not declare. Compare its spec with each node's status.declaredFeatures, then upgrade the kubelets, turn on the feature's gate there, or drop the field.",
        ]
      : [
          "Look for those words in the scheduler's log, and among the plugins and extenders of its configuration.",
        ],
  };
}

function groupDiagnosis(
  { analysis, candidate: { pod, admitted } }: PodFacts,
  fit: string,
): Finding | undefined {
  const group = schedulingGroupOf(pod);
  if (group === undefined || admitted || analysis.feasible.length === 0) return undefined;
  return {
    state: 'unknown',
    cause: { type: 'unchecked', title: 'In a scheduling group' },
    summary: sentence(
      `it belongs to the scheduling group ${group}, and may wait for the rest of that group; by itself, ${fit}`,
    ),
    advice: [
      `A gang is bound only once its minCount of pods exist and all fit. Check that the group ${group} exists in namespace ${pod.namespace}, and explain its other pods.`,
    ],
  };
}

/** Where the scheduler follows a rule that taintmap lacks, that leads, and `own` from the known rules comes second. */
export function unmodelledDiagnosis(facts: PodFacts, own: Finding, fit: string): Finding | undefined {
  const { deleting, nominatedNodeName, unscheduled } = facts.candidate.pod;
  // A nomination is newer than the refusal. The pods of a gang hold one while they wait for each other.
  if (deleting !== undefined || (nominatedNodeName !== undefined && unscheduled)) return undefined;
  return refusalDiagnosis(facts, own, fit) ?? groupDiagnosis(facts, fit);
}
