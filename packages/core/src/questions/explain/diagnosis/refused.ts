import { quotedOfOwn } from '../../../cluster/foreign-text.ts';
import { podSpecPath } from '../../../cluster/projection/project-controller.ts';
import { findWorkload } from '../../../cluster/workloads.ts';
import { asWritten } from '../../../kubernetes/admission/admit.ts';
import { formatPath } from '../../../model/field-path.ts';
import type { Defect } from '../../../model/object.ts';
import { isController } from '../../../model/records.ts';
import { validateToleration } from '../../../model/taints/validation.ts';
import { REFUSAL_ADVICE } from '../../../wording/describe-refusal.ts';
import { sentence } from '../../../wording/names.ts';
import type { Diagnosis } from '../../../placement/cause.ts';
import type { PodFacts } from '../facts.ts';
import type { Subject } from '../subject.ts';

const CAUSE = { type: 'refused', title: 'Refused by the API' } as const;

type Fault = Pick<Defect, 'path' | 'message' | 'fix' | 'line'>;

/** A file's defects come first: they know of wrong types, which the record has dropped. */
function faultsOf(subject: Subject): readonly Fault[] {
  const defects = subject.origin?.defects?.filter(
    ({ rule }) => rule === 'invalid-toleration' || rule === 'invalid-placement',
  );
  if (defects?.length) return defects;
  const tolerations = isController(subject)
    ? subject.template.spec?.tolerations
    : asWritten(subject).spec.tolerations;
  // A pod that has a status was accepted.
  if (!tolerations || (!isController(subject) && subject.uid !== '')) return [];
  return tolerations.flatMap((toleration, index) =>
    validateToleration(toleration).map(({ field, message, fix }) => ({
      path: `${formatPath(podSpecPath(subject))}.tolerations[${index}]${field ? `.${field}` : ''}`,
      message,
      fix,
    })),
  );
}

/** Where in its file a defect is, to follow its path. */
export function placeOf(subject: Subject, { line }: Pick<Defect, 'line'>): string {
  return subject.origin && line !== undefined ? ` (${subject.origin.file}:${line})` : '';
}

/** What the controller was told when it last tried to make a pod. */
function creationFailure({ view, candidate: { subject }, events }: PodFacts): string | undefined {
  if (!isController(subject)) return undefined;
  const condition = subject.conditions.find(({ type }) => type === 'ReplicaFailure');
  if (condition) return condition.message ?? condition.reason;
  // Unlike a condition, an event stays after the trouble is over.
  if (subject.uid === '' || findWorkload(view, subject)?.podCount) return undefined;
  const last = events.find(({ reason }) => reason === 'FailedCreate' || reason === 'SuccessfulCreate');
  return last?.reason === 'FailedCreate' ? last.message : undefined;
}

/** Why the API would not make this pod at all. */
export function refusedDiagnosis(facts: PodFacts): Diagnosis | undefined {
  const { subject, admitted } = facts.candidate;
  const faults = faultsOf(subject);
  if (faults.length > 0) {
    const reasons = faults.map(({ path, message }) => `in ${path}, ${message}`);
    return {
      cause: CAUSE,
      summary: sentence(`the API would refuse it, so no pod is made: ${reasons.join('; ')}`),
      advice: faults.map((fault) => `${fault.path}${placeOf(subject, fault)}: ${fault.fix}`),
    };
  }
  if (admitted?.refusal) {
    return {
      cause: CAUSE,
      summary: sentence(`admission would refuse the pod: ${admitted.refusal.message}`),
      advice: [REFUSAL_ADVICE[admitted.refusal.by]],
    };
  }
  const failure = creationFailure(facts);
  if (failure === undefined) return undefined;
  return {
    cause: CAUSE,
    summary: sentence(
      `its pods are refused when the controller tries to create them (FailedCreate): ${quotedOfOwn(facts.view, failure)}`,
    ),
    advice: [
      'Mend what the refusal names, such as a quota, a service account or a policy. The controller then tries again.',
    ],
  };
}
