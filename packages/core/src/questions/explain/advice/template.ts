import { listed } from '../../../base/text/phrases.ts';
import { judge } from '../../../kubernetes/scheduler/index.ts';
import { formatToleration } from '../../../model/taints/identity.ts';
import { nodeNames } from '../../../wording/names.ts';
import { placeOf } from '../diagnosis/refused.ts';
import type { PodFacts } from '../facts.ts';
import { admittedWith, writtenFields } from '../fixes/target.ts';
import { feasibleNodesOf } from '../../../placement/reach.ts';

function onMisplaced({ candidate, analysis }: PodFacts): string[] {
  const { subject, view } = candidate;
  const defects = subject.origin?.defects?.filter(({ rule }) => rule === 'misplaced-tolerations') ?? [];
  if (defects.length === 0) return [];
  const fields = writtenFields(subject);
  const tolerations = [
    ...(fields.tolerations ?? []),
    ...defects.flatMap((defect) => defect.tolerations ?? []),
  ];
  const moved = feasibleNodesOf(
    judge(view, admittedWith(candidate, subject, { ...fields, tolerations }).pod),
  );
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

/** Where what is written differs from what the scheduler sees. */
export function adviseOnTemplate(facts: PodFacts): string[] {
  return [...onMisplaced(facts), ...onInferred(facts)];
}
