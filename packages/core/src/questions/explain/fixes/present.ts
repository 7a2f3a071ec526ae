import { objectNameOf, podSpecPath } from '../../../cluster/projection/project-controller.ts';
import { topOwnerOf } from '../../../cluster/workloads.ts';
import { managerOf } from '../../../model/manager.ts';
import type { Meta } from '../../../model/object.ts';
import { isController } from '../../../model/records.ts';
import { isBeingDeleted } from '../../../providers/catalogue/index.ts';
import { toOperations, withAbsenceTests } from '../../../wording/json-patch.ts';
import type { Destination } from '../../../wording/kubectl.ts';
import { nodeNames, refName, sentence } from '../../../wording/names.ts';
import { patchCommand, replaceCommand } from '../../../wording/patch-commands.ts';
import type { Fix } from '../../../reports/schemas/explanation.ts';
import type { PodFacts } from '../facts.ts';
import type { Subject } from '../subject.ts';
import type { CheckedFix } from './search.ts';
import { specYaml } from './spec-yaml.ts';
import { templateOwnerOf } from '../../../placement/template.ts';

function managerNotes(object: Meta): string[] {
  const manager = managerOf(object);
  if (!manager) return [];
  return [
    manager.tool === 'Argo CD'
      ? `Argo CD manages it (application ${manager.application}): make the change in Git, or the next sync undoes it.`
      : `Helm manages it${manager.release ? ` (release ${manager.release})` : ''}: make the change in the chart's values, or an upgrade may undo it.`,
  ];
}

const SAFEGUARDS = 'It first saves a copy in the current folder, and stops if a dry run refuses the new one.';

/** These replace their pods by themselves when the template changes. */
const ROLLS_OUT = new Set(['Deployment', 'DaemonSet']);

function targetNotes(
  { view, candidate: { subject } }: PodFacts,
  target: Subject,
  isInPlace: boolean,
): string[] {
  const top = isController(subject) ? subject : topOwnerOf(view, subject);
  const notes: string[] = [];
  if (top.kind !== target.kind) {
    const hasDrifted = target.kind === 'Pod' && templateOwnerOf(view, subject);
    const why = hasDrifted ? 'differs from this pod' : 'was not read';
    notes.push(
      `The template of ${refName(top)} ${why}, so this goes to the ${target.kind} alone. To last, the change belongs in that owner.`,
    );
  }
  if (target.uid === '' && target.origin)
    notes.push(
      `The change belongs in the manifest (${target.origin.file}). The command is for a copy that is deployed already.`,
    );
  if (target.kind === 'Job')
    notes.push(
      `A Job's template cannot be changed, so the command deletes the Job, with its pods, and makes it again. ${SAFEGUARDS}`,
    );
  else if (!isController(target) && !isInPlace)
    notes.push(
      `This cannot be changed on a pod that exists, so the command deletes the pod and makes it again. ${SAFEGUARDS}`,
    );
  else if (ROLLS_OUT.has(target.kind))
    notes.push(`Changing the template restarts all pods of ${refName(target)}.`);
  else if (target !== subject)
    notes.push(
      `Then delete ${target.kind === 'CronJob' ? "the pod's Job" : 'the pod'}, so that the next one is made from the new template.`,
    );
  return [...notes, ...managerNotes(target)];
}

type WorkloadPart = Pick<Fix, 'recreate' | 'notes' | 'patches' | 'yaml' | 'commands'>;

function workloadPart(
  facts: PodFacts,
  { edited, remedies }: CheckedFix,
  destination: Destination | undefined,
): WorkloadPart {
  if (!edited) return { recreate: false, notes: [], patches: [], commands: [] };
  const { subject, boundTo } = facts.candidate;
  const target = edited.owner ?? subject;
  const { kind, namespace } = target;
  const name = objectNameOf(target);
  const jsonPatch = toOperations(podSpecPath(target), edited.steps);
  const guarded = toOperations(podSpecPath(target), withAbsenceTests(edited.steps));
  const isInPlace = boundTo === undefined && remedies.every(({ edit, inPlace }) => !edit || inPlace);
  const mustReplace = kind === 'Job' || (kind === 'Pod' && !isInPlace);
  return {
    recreate: mustReplace || target !== subject,
    notes: targetNotes(facts, target, isInPlace),
    patches: [{ kind, namespace, name, jsonPatch }],
    yaml: specYaml(target, edited),
    commands: [(mustReplace ? replaceCommand : patchCommand)(destination, target, guarded)],
  };
}

export function presentFix(facts: PodFacts, fix: CheckedFix, destination: Destination | undefined): Fix {
  const { remedies, gained, nodePatches, isControlPlane } = fix;
  const workload = workloadPart(facts, fix, destination);
  const ofNodes = nodePatches.map(({ after, steps }) => ({
    after,
    jsonPatch: toOperations(['spec'], steps),
  }));
  const doomed = gained.filter(isBeingDeleted);
  return {
    summary: sentence(remedies.map(({ summary }) => summary).join(', and ')),
    nodesGained: gained.map(({ name }) => name),
    ...workload,
    lastResort: isControlPlane,
    costs: [
      ...new Set(remedies.flatMap(({ costs }) => costs)),
      ...(doomed.length > 0 ? [`Do not count on ${nodeNames(doomed)}: being deleted.`] : []),
    ],
    patches: [
      ...workload.patches,
      ...ofNodes.map(({ after, jsonPatch }) => ({ kind: 'Node', name: after.name, jsonPatch })),
    ],
    commands: [
      ...workload.commands,
      ...ofNodes.map(({ after, jsonPatch }) => patchCommand(destination, after, jsonPatch)),
    ],
    nodeEdits: remedies.flatMap(({ nodeChanges }) =>
      nodeChanges ? [{ nodes: nodeChanges.nodes.map(({ name }) => name), changes: nodeChanges.changes }] : [],
    ),
  };
}
