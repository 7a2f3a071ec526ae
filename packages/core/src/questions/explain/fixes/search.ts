import type { Question } from '../../../base/question.ts';
import { sameValue } from '../../../base/same-value.ts';
import { lenderOf } from '../../../cluster/manifests.ts';
import { specFieldsOf } from '../../../cluster/projection/project-pod.ts';
import type { View } from '../../../cluster/view.ts';
import { judge } from '../../../kubernetes/scheduler/index.ts';
import { isController, type Controller, type Node, type Pod } from '../../../model/records.ts';
import { isBeingDeleted } from '../../../providers/catalogue/index.ts';
import type { PodFacts } from '../facts.ts';
import type { RankedGroup } from '../../../placement/nearness.ts';
import { feasibleNodesOf } from '../../../placement/reach.ts';
import { nodePatchesOf, withNodePatches, type NodePatch } from './node-patches.ts';
import { groupsOneChangeAway, missedGroups } from './openings.ts';
import { proposalsFor, type Proposal } from './proposals.ts';
import { templateOwnerOf } from '../../../placement/template.ts';
import { admittedWith, editFields, writtenFields, type Edited } from './target.ts';

export interface CheckedFix extends Proposal {
  readonly gained: readonly Node[];
  /** The change to the pod's spec. With no `owner` it goes to the pod itself. */
  readonly edited: (Edited & { readonly owner: Controller | undefined }) | undefined;
  readonly nodePatches: readonly NodePatch[];
}

const MOST_GROUPS = 60;
/** Each check judges the cluster again, so a search ends after this many that fail. */
const MOST_FAILURES = 8;

/** Smallest first, then best first, with the control plane last. */
function proposalsOf({ candidate, analysis }: PodFacts, groups: readonly RankedGroup[]): Proposal[] {
  const { subject, view, pod } = candidate;
  const isLivePod = !isController(subject) && !subject.written && !templateOwnerOf(view, subject);
  const nearest = (analysis.nearest[0] ?? groups[0])?.distance;
  const all = groups
    .slice(0, MOST_GROUPS)
    .flatMap((group) => proposalsFor({ view, pod, isLivePod, group }, group.distance === nearest))
    .toSorted(
      (a, b) => Number(a.isControlPlane) - Number(b.isControlPlane) || a.size - b.size || a.rank - b.rank,
    );
  const words = all.map(({ remedies }) => remedies.map(({ summary }) => summary).join('\n'));
  return all.filter((_, index) => words.indexOf(words[index] ?? '') === index);
}

/** The nodes that this pod would gain on this view. Undefined if it would lose one. */
function gainOf({ analysis }: PodFacts, view: View, pod: Pod): readonly Node[] | undefined {
  const former = new Set(analysis.feasible.map(({ name }) => name));
  const feasible = feasibleNodesOf(judge(view, pod));
  const gained = former.size === 0 ? feasible : feasible.filter(({ name }) => !former.has(name));
  return feasible.length - gained.length === former.size ? gained : undefined;
}

function namesOf(nodes: readonly Node[] | undefined): readonly string[] | undefined {
  return nodes?.map(({ name }) => name);
}

/** Applies the very steps that will be printed, and asks the same question again. */
function check(facts: PodFacts, proposal: Proposal): CheckedFix | undefined {
  const { candidate } = facts;
  const { subject, pod } = candidate;
  const { remedies } = proposal;
  const nodePatches = nodePatchesOf(remedies);
  const view = withNodePatches(candidate.view, nodePatches);
  const fixOf = (
    gained: readonly Node[] | undefined,
    edited?: CheckedFix['edited'],
  ): CheckedFix | undefined =>
    gained && !gained.every(isBeingDeleted)
      ? {
          ...proposal,
          gained,
          edited: edited && { ...edited, owner: edited.owner && lenderOf(view, edited.owner) },
          nodePatches,
        }
      : undefined;
  if (!remedies.some(({ edit }) => edit)) return fixOf(gainOf(facts, view, pod));

  const own = editFields(writtenFields(subject), remedies);
  if (!own) return undefined;
  // Where a custom resource has no template, only the place of its tolerations is known.
  const hasOnlyTolerations = isController(subject) && subject.custom?.form === 'placement';
  if (hasOnlyTolerations && own.steps.some(({ path }) => path[0] !== 'tolerations')) return undefined;
  const changed = admittedWith(candidate, subject, own.fields).pod;
  const gained = gainOf(facts, view, changed);
  if (isController(subject)) return fixOf(gained, { ...own, owner: subject });

  // The template may have moved on since the pod was made, or a webhook may have changed the pod.
  const owner = gained?.length ? templateOwnerOf(view, subject) : undefined;
  const inTemplate = owner && editFields(writtenFields(owner), remedies);
  const replacement = inTemplate && admittedWith(candidate, owner, inTemplate.fields).pod;
  const agrees =
    replacement &&
    (sameValue(specFieldsOf(replacement), specFieldsOf(changed)) ||
      sameValue(namesOf(gainOf(facts, view, replacement)), namesOf(gained)));
  return fixOf(gained, agrees ? { ...inTemplate, owner } : { ...own, owner: undefined });
}

function* checkInTurn(facts: PodFacts, proposals: readonly Proposal[], most: number): Question<CheckedFix[]> {
  const fixes: CheckedFix[] = [];
  let failures = 0;
  for (const proposal of proposals) {
    if (fixes.length >= most) break;
    const isNeedless = fixes.some(({ size }) => size < proposal.size);
    if (isNeedless || (failures >= MOST_FAILURES && !proposal.isControlPlane)) continue;
    yield;
    const fix = check(facts, proposal);
    if (fix) fixes.push(fix);
    else failures++;
  }
  return fixes;
}

/** Best first. Several changes together are offered only where no single one would do, the control plane aside. */
export function* searchFixes(facts: PodFacts, most: number): Question<CheckedFix[]> {
  const { candidate, analysis } = facts;
  const { subject, boundTo, pod } = candidate;
  const isStatic = subject.owner?.kind === 'Node';
  const isStarting = boundTo !== undefined && pod.phase === 'Pending';
  if (most === 0 || isStatic || isStarting || analysis.judgement.rejections.length > 0) return [];
  if (!analysis.feasible.every(isBeingDeleted)) {
    const proposals = proposalsOf(facts, missedGroups(facts));
    return yield* checkInTurn(
      facts,
      proposals.filter(({ remedies }) => remedies.every(({ edit }) => edit)),
      most,
    );
  }
  const single = proposalsOf(facts, groupsOneChangeAway(analysis)).filter(({ size }) => size === 1);
  const fixes = yield* checkInTurn(facts, single, most);
  if (fixes.some(({ isControlPlane }) => !isControlPlane)) return fixes;
  return yield* checkInTurn(facts, proposalsOf(facts, analysis.groups), most);
}
