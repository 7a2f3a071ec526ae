import { listed } from '../../../base/text/phrases.ts';
import { judge } from '../../../kubernetes/scheduler/index.ts';
import { isController } from '../../../model/records.ts';
import { formatToleration } from '../../../model/taints/identity.ts';
import { nodeNames, refName } from '../../../wording/names.ts';
import { placeOf } from '../diagnosis/refused.ts';
import type { PodFacts } from '../facts.ts';
import { podFrom, templateOwnerOf, writtenFields } from '../fixes/target.ts';
import { feasibleNodesOf, usableNodes } from '../reach.ts';

function onMisplaced({ candidate, analysis }: PodFacts): string[] {
  const { subject, view } = candidate;
  const defects = subject.origin?.defects?.filter(({ rule }) => rule === 'misplaced-tolerations') ?? [];
  if (defects.length === 0) return [];
  const fields = writtenFields(subject);
  const tolerations = [
    ...(fields.tolerations ?? []),
    ...defects.flatMap((defect) => defect.tolerations ?? []),
  ];
  const moved = feasibleNodesOf(judge(view, podFrom(candidate, subject, { ...fields, tolerations })));
  const outcome =
    moved.length > analysis.feasible.length
      ? ` Once they are moved, it would fit on ${nodeNames(moved)}.`
      : '';
  return defects.map(
    (defect) => `${defect.path}${placeOf(subject, defect)}: ${defect.message}. ${defect.fix}${outcome}`,
  );
}

function onInferred({ candidate: { admitted } }: PodFacts): string[] {
  const inferred = admitted?.added.filter(({ by }) => by === 'ExtendedResourceToleration') ?? [];
  if (inferred.length === 0) return [];
  const names = listed(inferred.map(({ toleration }) => formatToleration(toleration)));
  return [
    `The toleration ${names} was inferred: this cluster's pods show that it adds tolerations for extended resources. Write it into the template to be sure.`,
  ];
}

/** A rollout can stall on a pod that was made before the template was mended. */
function onMendedTemplate({ view, candidate, analysis }: PodFacts): string[] {
  const { subject, boundTo } = candidate;
  if (isController(subject) || boundTo !== undefined || analysis.feasible.length > 0) return [];
  const owner = templateOwnerOf(view, subject);
  const replacement = owner && podFrom(candidate, owner, writtenFields(owner));
  if (!replacement || replacement.spec === subject.spec) return [];
  const judgement = judge(view, replacement);
  const node = usableNodes(view, replacement).find((each) => judgement.fits(each));
  if (!node) return [];
  return [
    `A pod made from today's template of ${refName(owner)} would fit, on ${node.name} for one. If the template was changed, delete this pod; if not, an admission webhook or a namespace default is changing its pods.`,
  ];
}

/** Where what is written differs from what the scheduler sees. */
export function adviseOnTemplate(facts: PodFacts): string[] {
  return [...onMisplaced(facts), ...onInferred(facts), ...onMendedTemplate(facts)];
}
