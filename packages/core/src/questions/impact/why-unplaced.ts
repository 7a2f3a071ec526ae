import { groupsOf } from '../../base/grouping.ts';
import { counted, listed } from '../../base/text/phrases.ts';
import type { Audience } from '../../cluster/audience.ts';
import type { View } from '../../cluster/view.ts';
import { reasonOf } from '../../kubernetes/scheduler/blocker.ts';
import { judge } from '../../kubernetes/scheduler/judge.ts';
import type { Pod } from '../../model/records.ts';
import { selectsNode } from '../../model/selectors/node-selector.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { blockingTaints } from '../../model/taints/matching.ts';
import type { NewNode } from '../../providers/autoscalers/new-node.ts';
import { isFargatePod } from '../../providers/platforms/fargate.ts';
import { candidateNodes } from '../../simulation/candidates.ts';
import type { Unplaced } from '../../simulation/unplaced.ts';
import { blockerClause, describeBlocker } from '../../wording/describe-blocker.ts';

/** The Pending screen has every node. This many are enough to name the cause. */
const SAMPLED_NODES = 100;

function keptOffByTaints(view: View, pod: Pod): string {
  const selected = view.nodes.filter((node) => selectsNode(pod, node));
  if (selected.length === 0) return 'No node matches its node selector and affinity.';
  if (selected.every(({ unschedulable }) => unschedulable))
    return 'Every node that it could use is cordoned.';
  const lists = groupsOf(selected, ({ taints }) => taints).toSorted((a, b) => b.length - a.length);
  const taints = new Set(
    lists.flatMap(([node]) => blockingTaints(pod.spec.tolerations, node.taints).map(formatTaint)),
  );
  if (taints.size === 0) return 'The only nodes that would take it are being deleted.';
  return `Every node that it could use has a taint that it does not tolerate: ${listed([...taints])}.`;
}

function causeOf(audience: Audience, view: View, pod: Pod): string {
  const nodes = candidateNodes(view.nodes, pod);
  if (nodes.length === 0) return keptOffByTaints(view, pod);
  const judgement = judge(view, pod);
  const [rejection] = judgement.rejections;
  if (rejection) return describeBlocker(audience, rejection);
  const step = Math.ceil(nodes.length / SAMPLED_NODES);
  const blockers = nodes.flatMap((node, index) =>
    index % step === 0 ? judgement.firstBlockers(node).slice(0, 1) : [],
  );
  const commonest = groupsOf(blockers, reasonOf)
    .toSorted((a, b) => b.length - a.length)
    .slice(0, 2);
  return `Taints and labels leave it ${counted(nodes.length, 'node')}, where ${commonest.map((all) => blockerClause(audience, all)).join(', or ')}.`;
}

/** The Pending screen has each pool's reasons. */
const NEW_NODE_NOTES: Readonly<Record<NewNode['status'], string>> = {
  coming: 'A new node is on its way.',
  possible: 'A pool could make a node for it.',
  'launch-failed': 'The pool that would take it is failing to launch nodes.',
  'at-limit': 'Every pool that would take it is at its limit.',
  'no-pool-matches': 'No pool would make a node for it.',
  unknown: 'Whether an autoscaler would add a node for it cannot be told.',
};

/** Asked only for the workloads that are shown. */
export function whyUnplaced(audience: Audience, { view, pod, newNode, hold }: Unplaced): string {
  if (hold?.type === 'refused') return `Admission would refuse its replacement: ${hold.refusal.message}.`;
  if (!hold && isFargatePod(pod)) return 'It runs on Fargate, which makes a node for each new pod.';
  if (hold) return `Its StatefulSet makes pods in order, and ${hold.behind} would not be ready.`;
  return newNode
    ? `${causeOf(audience, view, pod)} ${NEW_NODE_NOTES[newNode.status]}`
    : causeOf(audience, view, pod);
}
