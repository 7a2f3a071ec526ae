import { groupsOf } from '../../base/grouping.ts';
import { memoize } from '../../base/memoize.ts';
import type { Question } from '../../base/question.ts';
import type { View } from '../../cluster/view.ts';
import { isMirrorPod, successorOf } from '../../kubernetes/controllers/successor.ts';
import { judge } from '../../kubernetes/scheduler/judge.ts';
import { podClassesOf } from '../../kubernetes/scheduler/pod-classes.ts';
import type { Node, Pod, PodSpec } from '../../model/records.ts';
import type { Toleration } from '../../model/taint.ts';
import { passesTaints } from '../../model/taints/matching.ts';
import { candidateNodes } from '../../simulation/candidates.ts';
import type { NodeChange } from '../../simulation/plan/node-changes.ts';

export interface PodOnNode {
  readonly pod: Pod;
  readonly node: string;
}

function fitsSomewhere(view: View, pod: Pod): boolean {
  const nodes = candidateNodes(view.nodes, pod);
  if (nodes.length === 0) return false;
  const judgement = judge(view, pod);
  return nodes.some((node) => judgement.fits(node));
}

/** Each of these judgements counts pods over every node. */
const MOST_SPREAD_CHECKS = 300;

function honouredKeys({ fields }: PodSpec): string[] {
  return (fields.topologySpreadConstraints ?? []).flatMap(
    ({ whenUnsatisfiable, nodeTaintsPolicy, topologyKey = '' }) =>
      whenUnsatisfiable === 'DoNotSchedule' && nodeTaintsPolicy === 'Honor' ? [topologyKey] : [],
  );
}

/** Under `nodeTaintsPolicy: Honor` a taint decides which domains count, and so bears on other nodes. */
function spreadSensitivePods(view: View, changes: readonly NodeChange[]): Pod[] {
  const isCrossed = memoize((tolerations: readonly Toleration[]) =>
    changes.some(
      ({ before, settled }) =>
        passesTaints(tolerations, before.taints) !== passesTaints(tolerations, settled.taints),
    ),
  );
  const isSensitive = memoize(
    (spec: PodSpec) => honouredKeys(spec).length > 0 && isCrossed(spec.tolerations),
  );
  const found: Pod[] = [];
  for (const [, pods] of view.podIndexes.byOwner.entries())
    for (const pod of pods)
      if (pod.spec.fields.topologySpreadConstraints && isSensitive(pod.spec)) found.push(pod);
  return found;
}

function isSkewedOn(view: View, pod: Pod, node: Node | undefined): boolean {
  return (
    node !== undefined &&
    judge(view, pod)
      .blockers(node)
      .some(({ type }) => type === 'spread-skew')
  );
}

export interface CannotReturn {
  readonly pods: readonly PodOnNode[];
  readonly notChecked: readonly string[];
}

/** Pods that keep running where the scheduler would no longer put them. `moved` are those in `after` that are new there, or deleted all the same. */
export function* cannotReturnOf(
  before: View,
  after: View,
  changes: readonly NodeChange[],
  moved: ReadonlySet<Pod>,
): Question<CannotReturn> {
  const stays = (pod: Pod): boolean => pod.deleting === undefined && !moved.has(pod) && !isMirrorPod(pod);
  const found = new Set<Pod>();
  for (const { before: node, settled } of changes) {
    for (const pod of after.podsOn(node.name)) {
      const { tolerations } = pod.spec;
      if (stays(pod) && passesTaints(tolerations, node.taints) && !passesTaints(tolerations, settled.taints))
        found.add(pod);
    }
    yield;
  }
  const others = spreadSensitivePods(after, changes).filter(
    (pod) => pod.nodeName && stays(pod) && !found.has(pod),
  );
  const inOneDomain = podClassesOf(others).flatMap((members) => {
    const keys = honouredKeys(members[0].spec);
    return groupsOf(members, ({ nodeName = '' }) =>
      keys.map((key) => before.node(nodeName)?.labels[key]).join(),
    );
  });
  for (const members of inOneDomain.slice(0, MOST_SPREAD_CHECKS)) {
    const [pod] = members;
    const name = pod.nodeName ?? '';
    if (isSkewedOn(after, pod, after.node(name)) && !isSkewedOn(before, pod, before.node(name)))
      for (const member of members) found.add(member);
    yield;
  }
  const unchecked = inOneDomain.slice(MOST_SPREAD_CHECKS).flat().length;
  return {
    pods: [...found].map((pod) => ({ pod, node: pod.nodeName ?? '' })),
    notChecked:
      unchecked > 0
        ? [`Whether topology spread would let ${unchecked} more pods return to their nodes.`]
        : [],
  };
}

/** Of those pods, the ones whose replacement had somewhere to go and would now have nowhere. Each is judged alone. */
export function* strandedOnRestart(before: View, after: View, stuck: readonly PodOnNode[]): Question<Pod[]> {
  const stranded: Pod[] = [];
  for (const members of podClassesOf(stuck.map(({ pod }) => pod))) {
    const [pod] = members;
    const successor = successorOf(after, pod);
    if (successor.type !== 'scheduled') continue;
    const fitsIn = (view: View): boolean => fitsSomewhere(view.with({ removePods: [pod] }), successor.pod);
    if (!fitsIn(after) && fitsIn(before)) for (const member of members) stranded.push(member);
    yield;
  }
  return stranded;
}
