import type { View } from '../../../cluster/view.ts';
import { isDeviceGap } from '../../../kubernetes/scheduler/gap.ts';
import { judge, type Blocker } from '../../../kubernetes/scheduler/index.ts';
import { valueAt, type FieldPath } from '../../../model/field-path.ts';
import { changedPod } from '../../../model/layout.ts';
import { isController, type Plain, type Pod } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import { narrowestToleration } from '../../../model/taints/near-miss.ts';
import { feasibleNodesOf } from '../../../placement/reach.ts';
import { reasonsOf } from '../../../placement/survey.ts';
import { isDeviceFault } from '../../../providers/catalogue/device-taints.ts';
import type { Fix } from '../../../reports/schemas/explanation.ts';
import { applySteps, toOperations, withAbsenceTests, type Step } from '../../../wording/json-patch.ts';
import { kubectl, type Destination } from '../../../wording/kubectl.ts';
import { refName } from '../../../wording/names.ts';
import { replaceCommand } from '../../../wording/patch-commands.ts';
import type { PodFacts } from '../facts.ts';
import { managerNotes, SAFEGUARDS } from './present.ts';
import { yamlOf } from './spec-yaml.ts';

type Target = Plain<'ResourceClaim' | 'ResourceClaimTemplate'>;
type Shortage = Extract<Blocker, { type: 'devices' }>;

const MOST_TRIES = 4;

/** Where the pod's claim is written. */
function targetOf(view: View, { spec, namespace }: Pod, claim: string): Target | undefined {
  const entry = spec.fields.resourceClaims?.find(({ name }) => name === claim);
  return (
    view.get('ResourceClaim', entry?.resourceClaimName ?? '', namespace) ??
    view.get('ResourceClaimTemplate', entry?.resourceClaimTemplateName ?? '', namespace)
  );
}

/** To the request's tolerations, in the form of v1. */
function pathOf(target: Target, request: string): FieldPath | undefined {
  const isTemplate = target.kind === 'ResourceClaimTemplate';
  const requests = (isTemplate ? target.spec?.spec : target.spec)?.devices?.requests ?? [];
  const [name, subName] = request.split('/');
  const index = requests.findIndex((each) => each.name === name);
  const subIndex = requests[index]?.firstAvailable?.findIndex((each) => each.name === subName);
  if (index < 0 || subIndex === -1) return undefined;
  const within = subIndex === undefined ? ['exactly'] : ['firstAvailable', subIndex];
  return ['spec', ...(isTemplate ? ['spec'] : []), 'devices', 'requests', index, ...within, 'tolerations'];
}

function fixFor(
  facts: PodFacts,
  shortage: Shortage,
  taint: Taint,
  destination: Destination | undefined,
): Fix[] {
  const { view, pod } = facts.analysis.judgement;
  const target = targetOf(view, pod, shortage.claim);
  const path = target && pathOf(target, shortage.request);
  if (!path) return [];
  const toleration = narrowestToleration(taint);
  const step: Step = valueAt(target, path)
    ? { op: 'add', path: [...path, '-'], value: toleration }
    : { op: 'add', path, value: [toleration] };
  const isTemplate = target.kind === 'ResourceClaimTemplate';
  const changed = applySteps(target, [step]) as Target;
  const next = isTemplate ? changedPod(pod, { madeClaims: undefined }) : pod;
  const judgement = judge(view.with({ objects: [changed] }), next);
  const gained = judgement.notChecked.some(isDeviceGap) ? [] : feasibleNodesOf(judgement);
  if (gained.length === 0) return [];
  const hasExactly = !/v1(alpha3|beta1)$/.test(target.apiVersion);
  const written = { ...step, path: step.path.filter((part) => hasExactly || part !== 'exactly') };
  const { kind, namespace, name } = target;
  const { subject } = facts.candidate;
  const mustRecreate = isTemplate && !isController(subject) && subject.uid !== '';
  const recreation = (live: Pod): string =>
    live.owner
      ? kubectl(destination, 'delete', `pod/${live.name}`, '-n', namespace)
      : replaceCommand(destination, live, []);
  return [
    {
      summary: `Tolerate the device taint ${formatTaint(taint)} in request ${shortage.request} of ${refName(target)}.`,
      nodesGained: gained.map((node) => node.name),
      recreate: mustRecreate,
      lastResort: false,
      costs: [
        `Every pod that uses the ${kind} may then take devices that are reserved by ${formatTaint(taint)}.`,
      ],
      notes: [
        `A ${kind}'s spec cannot be changed, so the command deletes it and makes it again. ${SAFEGUARDS}`,
        ...(mustRecreate
          ? ['A pod keeps the claim that was made for it, so each waiting pod must be made again.']
          : []),
        ...managerNotes(target),
      ],
      patches: [{ kind, namespace, name, jsonPatch: toOperations([], [written]) }],
      yaml: yamlOf({ tolerations: valueAt(changed, path) }),
      commands: [
        replaceCommand(destination, target, toOperations([], withAbsenceTests([written]))),
        ...(mustRecreate ? [recreation(subject)] : []),
      ],
      nodeEdits: [],
    },
  ];
}

/** A claim's toleration for a taint that reserves devices. One that takes them out of service is never tolerated. */
export function deviceFixes(facts: PodFacts, destination: Destination | undefined): Fix[] {
  const { analysis } = facts;
  if (!analysis.judgement.pod.spec.fields.resourceClaims || analysis.feasible.length > 0) return [];
  const tries = new Map<string, readonly [Shortage, Taint]>();
  for (const shortage of analysis.nearest.flatMap((group) => reasonsOf(group, 'devices').flat())) {
    for (const { taint } of shortage.tainted)
      if (!isDeviceFault(taint))
        tries.set(`${shortage.claim} ${shortage.request} ${formatTaint(taint)}`, [shortage, taint]);
  }
  return [...tries.values()]
    .slice(0, MOST_TRIES)
    .flatMap(([shortage, taint]) => fixFor(facts, shortage, taint, destination));
}
