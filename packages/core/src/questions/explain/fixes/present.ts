import { objectNameOf, podSpecPath } from '../../../cluster/projection/project-controller.ts';
import { topOwnerOf } from '../../../cluster/workloads.ts';
import { managerOf } from '../../../model/manager.ts';
import type { Meta } from '../../../model/object.ts';
import { isController } from '../../../model/records.ts';
import {
  deletionCommands,
  deliveryClauses,
  deliveryCosts,
  deliveryFields,
  deliverySteps,
} from '../../../placement/describe-delivery.ts';
import { isBeingDeleted } from '../../../providers/catalogue/index.ts';
import { toOperations, withAbsenceTests } from '../../../wording/json-patch.ts';
import type { Destination } from '../../../wording/kubectl.ts';
import { namesFor, nodeNames, refName, sentence } from '../../../wording/names.ts';
import { patchCommand, replaceCommand } from '../../../wording/patch-commands.ts';
import type { Fix } from '../../../reports/schemas/explanation.ts';
import type { PodFacts } from '../facts.ts';
import type { Subject } from '../subject.ts';
import { isInPlace } from './check.ts';
import type { PlayedFix } from './play.ts';
import { specYaml } from './spec-yaml.ts';
import { templateOwnerOf } from '../../../placement/template.ts';

export function managerNotes(object: Meta): string[] {
  const manager = managerOf(object);
  if (!manager) return [];
  return [
    manager.tool === 'Argo CD'
      ? `Argo CD manages it (application ${manager.application}): make the change in Git, or the next sync undoes it.`
      : `Helm manages it${manager.release ? ` (release ${manager.release})` : ''}: make the change in the chart's values, or an upgrade may undo it.`,
  ];
}

export const SAFEGUARDS =
  'It first saves a copy in the current folder, and stops if a dry run refuses the new one.';

/** These replace their pods by themselves when the template changes. */
const ROLLS_OUT = new Set(['Deployment', 'StatefulSet', 'DaemonSet']);

function ownerNotes({ view, candidate: { subject } }: PodFacts, target: Subject): string[] {
  const top = isController(subject) ? subject : topOwnerOf(view, subject);
  if (top.kind === target.kind) return [];
  if (view.controller(top)?.custom?.form === 'placement')
    return [
      `This goes to the ${target.kind} alone, and the operator of ${refName(top)} may undo it. It lasts once the operator itself makes the change.`,
    ];
  const hasDrifted = target.kind === 'Pod' && templateOwnerOf(view, subject);
  const why = hasDrifted ? 'differs from this pod' : 'was not read';
  return [
    `The template of ${refName(top)} ${why}, so this goes to the ${target.kind} alone. To last, the change belongs in that owner.`,
  ];
}

function targetNotes(facts: PodFacts, target: Subject, fix: PlayedFix): string[] {
  const notes = ownerNotes(facts, target);
  if (target.uid === '' && target.origin)
    notes.push(
      `The change belongs in the manifest (${target.origin.file}). The command is for a copy that is deployed already.`,
    );
  if (target.kind === 'Job')
    notes.push(
      `A Job's template cannot be changed, so the command deletes the Job, with its pods, and makes it again. ${SAFEGUARDS}`,
    );
  else if (!isController(target) && !isInPlace(facts, fix))
    notes.push(
      `This cannot be changed on a pod that exists, so the command deletes the pod and makes it again. ${SAFEGUARDS}`,
    );
  else if (
    fix.edited &&
    isController(target) &&
    ROLLS_OUT.has(target.kind) &&
    target.rollout.strategy?.type !== 'OnDelete'
  )
    notes.push(`Changing the template restarts all pods of ${refName(target)}.`);
  else if (!fix.delivery && target !== facts.candidate.subject)
    notes.push('If the pod is not replaced, delete it, so that the next one is made from the new template.');
  return [...notes, ...managerNotes(target)];
}

type WorkloadPart = Pick<Fix, 'recreate' | 'notes' | 'patches' | 'yaml' | 'commands'>;

function workloadPart(facts: PodFacts, fix: PlayedFix, destination: Destination | undefined): WorkloadPart {
  const { edited, delivery } = fix;
  const { subject } = facts.candidate;
  const own = toOperations(['spec'], delivery ? deliverySteps(delivery) : []);
  const isReplaced = delivery !== undefined && (delivery.resumes || delivery.stale.length > 0);
  if (!edited && own.length === 0) return { recreate: isReplaced, notes: [], patches: [], commands: [] };
  const target = edited?.owner ?? delivery?.workload ?? subject;
  const { kind, namespace } = target;
  const steps = edited?.steps ?? [];
  const jsonPatch = [...toOperations(podSpecPath(target), steps), ...own];
  const guarded = [...toOperations(podSpecPath(target), withAbsenceTests(steps)), ...own];
  const mustReplace = kind === 'Job' || (kind === 'Pod' && !isInPlace(facts, fix));
  return {
    recreate: mustReplace || isReplaced || (edited !== undefined && target !== subject),
    notes: targetNotes(facts, target, fix),
    patches: [{ kind, namespace, name: objectNameOf(target), jsonPatch }],
    yaml: specYaml(target, edited, delivery && deliveryFields(delivery)),
    commands: [(mustReplace ? replaceCommand : patchCommand)(destination, target, guarded)],
  };
}

export function presentFix(facts: PodFacts, fix: PlayedFix, destination: Destination | undefined): Fix {
  const { remedies, gained, nodePatches, isControlPlane, delivery, doubt, rollout, victims = [] } = fix;
  const workload = workloadPart(facts, fix, destination);
  const ofNodes = nodePatches.map(({ after, steps }) => ({
    after,
    jsonPatch: toOperations(['spec'], steps),
  }));
  const clauses = [...remedies.map(({ summary }) => summary), ...(delivery ? deliveryClauses(delivery) : [])];
  const doomed = gained.filter(isBeingDeleted);
  return {
    summary: sentence(
      clauses.length > 1 ? `${clauses.slice(0, -1).join(', ')}, and ${clauses.at(-1)}` : clauses.join(''),
    ),
    rollout,
    nodesGained: gained.map(({ name }) => name),
    ...workload,
    lastResort: isControlPlane,
    costs: [
      ...(doubt === undefined ? [] : [doubt]),
      ...new Set(remedies.flatMap(({ costs }) => costs)),
      ...(delivery ? deliveryCosts(delivery) : []),
      ...(victims.length > 0
        ? [`To make room, its pods preempt ${namesFor(facts.view.audience, victims, 'pod')}.`]
        : []),
      ...(doomed.length > 0 ? [`Do not count on ${nodeNames(doomed)}: being deleted.`] : []),
    ],
    patches: [
      ...workload.patches,
      ...ofNodes.map(({ after, jsonPatch }) => ({ kind: 'Node', name: after.name, jsonPatch })),
    ],
    commands: [
      ...workload.commands,
      ...ofNodes.map(({ after, jsonPatch }) => patchCommand(destination, after, jsonPatch)),
      ...(delivery ? deletionCommands(destination, delivery) : []),
    ],
    nodeEdits: remedies.flatMap(({ nodeChanges }) =>
      nodeChanges ? [{ nodes: nodeChanges.nodes.map(({ name }) => name), changes: nodeChanges.changes }] : [],
    ),
  };
}
