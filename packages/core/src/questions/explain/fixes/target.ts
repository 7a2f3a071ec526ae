import { specFieldsOf } from '../../../cluster/projection/project-pod.ts';
import { admit, asScheduled, asWritten, type Admitted } from '../../../kubernetes/admission/admit.ts';
import { isController, type PodSpecFields } from '../../../model/records.ts';
import { podSpec } from '../../../model/shapes/pod.ts';
import { mapAdmitted, replacementOf, withFields, withSpec } from '../../../placement/template.ts';
import type { Candidate, Subject } from '../subject.ts';
import { applySteps, type Step } from '../../../wording/json-patch.ts';
import type { Remedy } from './remedy.ts';

export function writtenFields(target: Subject): PodSpecFields {
  return isController(target) ? (target.template.spec ?? {}) : specFieldsOf(asWritten(target));
}

export interface Edited {
  readonly steps: readonly Step[];
  readonly fields: PodSpecFields;
}

/** Applies each remedy's steps before making the next one's. Undefined if one has nothing to work on. */
export function editFields(original: PodSpecFields, remedies: readonly Remedy[]): Edited | undefined {
  const steps: Step[] = [];
  let fields = original;
  for (const { edit } of remedies) {
    const more = edit ? edit(fields) : [];
    if (!more) return undefined;
    steps.push(...more);
    fields = podSpec.read(applySteps(fields, more)) ?? {};
  }
  return steps.length > 0 ? { steps, fields } : undefined;
}

/** What admission makes of the target once it has these fields. `isInPlace`: a stored pod is patched, and not made again. */
export function admittedWith(
  { view, subject, pod }: Candidate,
  target: Subject,
  fields: PodSpecFields,
  isInPlace = false,
): Admitted {
  if (isController(target)) {
    const changed = withSpec(target, fields);
    return isController(subject)
      ? mapAdmitted(admit(view, changed), asScheduled)
      : replacementOf(view, pod, changed);
  }
  const own = withFields(pod, { ...fields, nodeName: pod.nodeName });
  if (target.written) return mapAdmitted(admit(view, own), asScheduled);
  const { priority } = fields;
  const admitted = mapAdmitted(admit(view, own), (made) =>
    isInPlace ? own : withFields(own, { ...specFieldsOf(made), priority }),
  );
  // Of the plugins that are modelled, only this one looks at an update.
  const stands = !isInPlace || admitted.refusal?.by === 'PodTolerationRestriction';
  return stands ? admitted : { ...admitted, refusal: undefined };
}
