import { shared, type Question } from '../../../base/question.ts';
import type { View } from '../../../cluster/view.ts';
import { podsOfController } from '../../../kubernetes/controllers/rollout/revisions.ts';
import { compareRefs, ownerIn, refKey } from '../../../model/object.ts';
import { isController } from '../../../model/records.ts';
import type { Applied } from '../../../simulation/applied.ts';
import { rolloutsOf, type RolloutResult } from '../../../simulation/rollout.ts';
import type { Subject } from '../subject.ts';

export function isUnread(subject: Subject): boolean {
  return isController(subject) && subject.custom?.form === 'unread';
}

/** In files that are laid over nothing, a manifest is new unless it replaces a stored object, or has pods already. */
function isDeployed(view: View, subject: Subject): boolean {
  if (!subject.origin || subject.origin.isApplied) return subject.origin !== undefined;
  if (subject.uid !== '' || subject.owner) return false;
  if (!isController(subject)) return subject.written !== undefined && subject.nodeName === undefined;
  return subject.former !== undefined || podsOfController(view, subject).length === 0;
}

function findDeployed(view: View): readonly Subject[] {
  const controllers = [...view.controllers.values()].filter((each) => isDeployed(view, each));
  const keys = new Set(controllers.map(refKey));
  const isTop = ({ owner, namespace }: Subject): boolean =>
    !owner || !keys.has(refKey(ownerIn(namespace, owner)));
  const pods = [...view.pods()].filter((pod) => pod.origin && isDeployed(view, pod));
  return [...controllers, ...pods].filter(isTop).toSorted(compareRefs);
}

/** The workloads and pods that the files would deploy. */
export function deployedSubjects(view: View): readonly Subject[] {
  return view.common.memo(findDeployed);
}

/** Those of them that can be played. */
export function appliedBy(view: View): Applied[] {
  const isPlayed = (subject: Subject): boolean =>
    isController(subject) ? !isUnread(subject) : subject.written !== undefined;
  return deployedSubjects(view)
    .filter(isPlayed)
    .map((record) => ({ record }));
}

function sharedRollouts(view: View): () => Question<ReadonlyMap<string, RolloutResult>> {
  return shared(rolloutsOf(view, { apply: appliedBy(view) }));
}

/** How the subject's rollout ends beside all the others of the files. Undefined where it is not being deployed. */
export function* deployOf(view: View, subject: Subject): Question<RolloutResult | undefined> {
  if (!isDeployed(view, subject) || isUnread(subject)) return undefined;
  return (yield* view.memo(sharedRollouts)()).get(refKey(subject));
}
