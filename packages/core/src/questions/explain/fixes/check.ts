import { sameItems, sameValue } from '../../../base/same-value.ts';
import { listed } from '../../../base/text/phrases.ts';
import { lenderOf } from '../../../cluster/manifests.ts';
import { specFieldsOf } from '../../../cluster/projection/project-pod.ts';
import type { View } from '../../../cluster/view.ts';
import type { Admitted } from '../../../kubernetes/admission/admit.ts';
import { judge } from '../../../kubernetes/scheduler/index.ts';
import { isController, type Controller, type Node, type Pod } from '../../../model/records.ts';
import { feasibleNodesOf } from '../../../placement/reach.ts';
import { templateOwnerOf } from '../../../placement/template.ts';
import { isBeingDeleted } from '../../../providers/catalogue/index.ts';
import type { PodFacts } from '../facts.ts';
import { nodePatchesOf, withNodePatches, type NodePatch } from './node-patches.ts';
import type { Proposal } from './proposals.ts';
import { admittedWith, editFields, writtenFields, type Edited } from './target.ts';

/** A proposal that gets one pod through admission and onto a node. */
export interface CheckedFix extends Proposal {
  readonly gained: readonly Node[];
  /** The change to the pod's spec. With no `owner` it goes to the pod itself. */
  readonly edited?: Edited & { readonly owner: Controller | undefined };
  readonly nodePatches: readonly NodePatch[];
  /** Why admission may undo it all the same. */
  readonly doubt?: string;
}

/** Whether a stored pod can be patched as it is, and need not be made again. */
export function isInPlace({ candidate }: PodFacts, { remedies }: Proposal): boolean {
  return candidate.boundTo === undefined && remedies.every(({ edit, inPlace }) => !edit || inPlace);
}

/** The nodes that this pod would gain on this view. None if it would lose one. */
function gainOf({ analysis }: PodFacts, view: View, pod: Pod): readonly Node[] {
  const former = new Set(analysis.feasible.map(({ name }) => name));
  const feasible = feasibleNodesOf(judge(view, pod));
  const gained = former.size === 0 ? feasible : feasible.filter(({ name }) => !former.has(name));
  return feasible.length - gained.length === former.size ? gained : [];
}

function doubtOf(facts: PodFacts, view: View, { unproven }: Admitted): string | undefined {
  if (!unproven) return undefined;
  const { refusal, pod } = unproven.ifOn;
  if (!refusal && gainOf(facts, view, pod).length > 0) return undefined;
  const fate = refusal
    ? `is refused: ${refusal.message}`
    : "gets its namespace's settings, and still fits no node";
  return `This may not work. If ${listed(unproven.plugins)} is on, which the cluster does not show, the pod ${fate}.`;
}

/** Applies the very steps that will be printed, and asks admission and the scheduler again. */
export function check(facts: PodFacts, proposal: Proposal): CheckedFix | undefined {
  const { candidate } = facts;
  const { subject, pod } = candidate;
  const { remedies } = proposal;
  const hasEdit = remedies.some(({ edit }) => edit);
  const inPlace = isInPlace(facts, proposal);
  // The template may have moved on since the pod was made, or a webhook may have changed the pod.
  const owner = hasEdit && !isController(subject) ? templateOwnerOf(candidate.view, subject) : undefined;
  const inTemplate = owner && editFields(writtenFields(owner), remedies);
  // A controller replaces a deleted pod from its template, sooner than anyone can make a changed copy.
  if (owner && !inTemplate && !inPlace) return undefined;
  const own = hasEdit ? editFields(writtenFields(subject), remedies) : undefined;
  // Where a custom resource has no template, only the place of its tolerations is known.
  const hasOnlyTolerations = isController(subject) && subject.custom?.form === 'placement';
  if (hasEdit && (!own || (hasOnlyTolerations && own.steps.some(({ path }) => path[0] !== 'tolerations'))))
    return undefined;
  const nodePatches = nodePatchesOf(remedies);
  const view = withNodePatches(candidate.view, nodePatches);
  const changed = own && admittedWith(candidate, subject, own.fields, inPlace);
  const gained = gainOf(facts, view, changed?.pod ?? pod);
  if (gained.every(isBeingDeleted)) return undefined;
  const fix = { ...proposal, gained, nodePatches };
  if (!own || !changed) return fix;
  const withEdit = (edited: Edited, admitted: Admitted, target?: Controller): CheckedFix | undefined =>
    admitted.refusal
      ? undefined
      : {
          ...fix,
          edited: { ...edited, owner: target && lenderOf(view, target) },
          doubt: doubtOf(facts, view, admitted),
        };
  if (isController(subject)) return withEdit(own, changed, subject);
  if (!owner || !inTemplate) return withEdit(own, changed);

  const next = admittedWith(candidate, owner, inTemplate.fields);
  const isSame = sameValue(specFieldsOf(next.pod), specFieldsOf(changed.pod));
  const gainedNext = isSame ? gained : gainOf(facts, view, next.pod);
  if (sameItems(gainedNext, gained)) return withEdit(inTemplate, next, owner);
  if (inPlace) return withEdit(own, changed);
  const viaTemplate = gainedNext.every(isBeingDeleted) ? undefined : withEdit(inTemplate, next, owner);
  return viaTemplate && { ...viaTemplate, gained: gainedNext };
}
