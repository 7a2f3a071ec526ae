import { sameValue } from '../../../base/same-value.ts';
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
  const nodePatches = nodePatchesOf(remedies);
  const view = withNodePatches(candidate.view, nodePatches);
  const hasEdit = remedies.some(({ edit }) => edit);
  const own = hasEdit ? editFields(writtenFields(subject), remedies) : undefined;
  // Where a custom resource has no template, only the place of its tolerations is known.
  const hasOnlyTolerations = isController(subject) && subject.custom?.form === 'placement';
  if (hasEdit && (!own || (hasOnlyTolerations && own.steps.some(({ path }) => path[0] !== 'tolerations'))))
    return undefined;
  const changed = own && admittedWith(candidate, subject, own.fields, isInPlace(facts, proposal));
  const gained = gainOf(facts, view, changed?.pod ?? pod);
  if (gained.every(isBeingDeleted)) return undefined;
  const fix = { ...proposal, gained, nodePatches };
  if (!own || !changed) return fix;
  const withEdit = (edited: Edited, admitted: Admitted, owner?: Controller): CheckedFix | undefined =>
    admitted.refusal
      ? undefined
      : {
          ...fix,
          edited: { ...edited, owner: owner && lenderOf(view, owner) },
          doubt: doubtOf(facts, view, admitted),
        };
  if (isController(subject)) return withEdit(own, changed, subject);

  // The template may have moved on since the pod was made, or a webhook may have changed the pod.
  const owner = templateOwnerOf(view, subject);
  const inTemplate = owner && editFields(writtenFields(owner), remedies);
  const next = inTemplate && admittedWith(candidate, owner, inTemplate.fields);
  const agrees =
    next &&
    (sameValue(specFieldsOf(next.pod), specFieldsOf(changed.pod)) ||
      sameValue(namesOf(gainOf(facts, view, next.pod)), namesOf(gained)));
  if (agrees) return withEdit(inTemplate, next, owner);
  if (!owner || isInPlace(facts, proposal)) return withEdit(own, changed);
  // A controller replaces a deleted pod from its template, sooner than anyone can make a changed copy.
  const gainedNext = next ? gainOf(facts, view, next.pod) : [];
  const viaTemplate =
    next && !gainedNext.every(isBeingDeleted) ? withEdit(inTemplate, next, owner) : undefined;
  return viaTemplate && { ...viaTemplate, gained: gainedNext };
}

function namesOf(nodes: readonly Node[]): readonly string[] {
  return nodes.map(({ name }) => name);
}
