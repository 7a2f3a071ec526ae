import { projectSpec, specFieldsOf } from '../../../cluster/projection/project-pod.ts';
import type { View } from '../../../cluster/view.ts';
import { SYSTEM_PRIORITIES } from '../../../kubernetes/admission/priority.ts';
import { judge } from '../../../kubernetes/scheduler/index.ts';
import { preemptionOf } from '../../../kubernetes/scheduler/preemption/preemption.ts';
import type { Candidate } from '../../../kubernetes/scheduler/preemption/victims.ts';
import { changedPod } from '../../../model/layout.ts';
import type { Node, Pod } from '../../../model/records.ts';
import { namesFor } from '../../../wording/names.ts';
import type { PodFacts } from '../facts.ts';
import { priorityClause } from '../preemption.ts';
import { usableNodes } from '../../../placement/reach.ts';
import { isDaemonTemplate } from '../subject.ts';

/** Of a DaemonSet's full nodes, so many are tried. */
const MOST_NODES = 20;

/** Lowest first. The system's two are for the cluster's own agents, so they come last. */
function preemptingClasses(view: View): (readonly [name: string, value: number])[] {
  const own = [...view.all('PriorityClass').values()]
    .filter(({ preemptionPolicy }) => preemptionPolicy !== 'Never')
    .map(({ name, value = 0 }) => [name, value] as const);
  return [...new Map([...own, ...SYSTEM_PRIORITIES])]
    .filter(([name]) => name !== 'system-cluster-critical')
    .toSorted((a, b) => a[1] - b[1]);
}

function candidatesOf(view: View, pod: Pod, nodes: readonly Node[]): readonly Candidate[] {
  const preemption = preemptionOf(judge(view, pod), nodes);
  return preemption.type === 'preempts' ? preemption.candidates : [];
}

function withPriority(pod: Pod, priority: number): Pod {
  const { spec } = projectSpec({ ...specFieldsOf(pod), priority, preemptionPolicy: undefined });
  return changedPod(pod, { spec });
}

/** The nodes that a DaemonSet's pod has to run on, and does not fit. A new node does nothing for those. */
function fullNodesOf({ candidate, analysis: { judgement } }: PodFacts): readonly Node[] {
  const { view, pod } = judgement;
  const isDaemon =
    isDaemonTemplate(candidate) || (pod.owner?.kind === 'DaemonSet' && pod.pinnedTo !== undefined);
  if (!isDaemon || pod.nominatedNodeName !== undefined) return [];
  return usableNodes(view, pod)
    .filter((node) => !judgement.fits(node))
    .slice(0, MOST_NODES);
}

/** Names the lowest class with which the pod would get onto all those nodes that any class could open. */
export function adviseOnPriority(facts: PodFacts): string[] {
  const { view, pod } = facts.analysis.judgement;
  const nodes = fullNodesOf(facts);
  if (nodes.length === 0) return [];
  const opened = candidatesOf(view, pod, nodes).length;
  let best: { readonly name: string; readonly candidates: readonly Candidate[] } | undefined;
  for (const [name, value] of opened < nodes.length ? preemptingClasses(view) : []) {
    const candidates = candidatesOf(view, withPriority(pod, value), nodes);
    if (candidates.length > (best?.candidates.length ?? opened)) best = { name, candidates };
    if (candidates.length === nodes.length) break;
  }
  const first = best?.candidates[0];
  if (!best || !first) return [];
  const highest = Math.max(...best.candidates.map(({ victims }) => victims[0].spec.priority));
  const choice = SYSTEM_PRIORITIES.has(best.name)
    ? `a PriorityClass above ${highest}, or ${best.name} if the node cannot work without it`
    : `priorityClassName: ${best.name}`;
  return [
    `A DaemonSet's pod cannot go to another node, and its priority is ${priorityClause(pod)}. Give the template ${choice}. On ${first.node.name} it would then preempt ${namesFor(view.audience, first.victims, 'pod')}.`,
  ];
}
