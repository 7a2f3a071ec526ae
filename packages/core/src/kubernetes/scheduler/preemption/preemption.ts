import { compareText } from '../../../base/compare.ts';
import type { Node, Pod } from '../../../model/records.ts';
import { mayPreemptionHelp } from '../blocker.ts';
import type { Judgement } from '../judge.ts';
import { nodeInfoOf } from '../node-info.ts';
import { breakingBudgets, type Budget } from './budgets.ts';
import { candidateOn, compareCandidates, fitsAlone, type Candidate, type Preemptor } from './victims.ts';

export type Preemption =
  /** Every candidate, the scheduler's choice first. */
  | { readonly type: 'preempts'; readonly candidates: readonly [Candidate, ...Candidate[]] }
  /** Its `preemptionPolicy` is `Never`. */
  | { readonly type: 'never' }
  /** It has preempted already, and waits for these pods on its nominated node to end. */
  | { readonly type: 'waits'; readonly node: string; readonly victims: readonly Pod[] }
  /** Every node is ruled out by something that no deletion changes. */
  | { readonly type: 'not-helpful' }
  /** Of the nodes that deletions could open, none has a pod of lower priority. */
  | { readonly type: 'no-lower-priority' }
  /** Some have, but the pod would not fit even without those. */
  | { readonly type: 'not-enough' };

export function mayPreempt({ spec }: Pod): boolean {
  return spec.fields.preemptionPolicy !== 'Never';
}

function allowedByStatus({ status }: Budget): number {
  return status?.disruptionsAllowed ?? 0;
}

/** What preemption does for a pod that fits no node. `nodes` may leave out those that labels or taints rule out. */
export function preemptionOf(
  judgement: Judgement,
  nodes: readonly Node[] = judgement.view.nodes,
  allowed: (budget: Budget) => number = allowedByStatus,
): Preemption {
  const { view, pod, states, rejections } = judgement;
  const { priority } = pod.spec;
  const infos = (rejections.length > 0 ? [] : nodes)
    .filter((node) => {
      const blockers = judgement.firstBlockers(node);
      return blockers.length > 0 && mayPreemptionHelp(blockers);
    })
    .map((node) => nodeInfoOf(view, node));
  if (infos.length === 0) return { type: 'not-helpful' };
  if (!mayPreempt(pod)) return { type: 'never' };
  const nominated = infos.find(({ node }) => node.name === pod.nominatedNodeName);
  const ending = nominated?.pods.filter(
    ({ deleting, spec }) => deleting !== undefined && spec.priority < priority,
  );
  if (nominated && ending?.length) return { type: 'waits', node: nominated.node.name, victims: ending };
  const preemptor: Preemptor = {
    priority,
    states,
    fits: (info) => judgement.fitsBeside(info),
    breakingBudgets: (pods) => breakingBudgets(view, pods, allowed),
  };
  const [first, ...rest] = infos
    .filter((info) => fitsAlone(preemptor, info))
    .flatMap((info) => candidateOn(preemptor, info) ?? [])
    .toSorted((a, b) => compareCandidates(a, b) || compareText(a.node.name, b.node.name));
  if (first) return { type: 'preempts', candidates: [first, ...rest] };
  return {
    type: infos.some(({ load }) => load.lowestPriority < priority) ? 'not-enough' : 'no-lower-priority',
  };
}
