import type { Node } from '../../model/records.ts';
import type { Taint, Toleration } from '../../model/taint.ts';
import { verdictOf, type TaintVerdict, type Verdict } from '../../model/taints/verdict.ts';
import type { Views } from './spec.ts';
import { isWorse } from './verdicts.ts';

export interface TaintChange {
  readonly before: readonly Taint[];
  readonly after: readonly Taint[];
}

export function isChangedNode({ current }: Views, { name, taints }: Node): boolean {
  return (current.node(name)?.taints ?? taints) !== taints;
}

/** The worst verdict that these changes do away with. */
export function formerVerdict(
  tolerations: readonly Toleration[],
  changes: readonly TaintChange[],
  former = tolerations,
): Verdict | undefined {
  let worst: TaintVerdict | undefined;
  for (const { before, after } of changes) {
    const [was, is] = [verdictOf(former, before), verdictOf(tolerations, after)];
    if (was.verdict === is.verdict && was.seconds === is.seconds) continue;
    if (!worst || isWorse(was, worst)) worst = was;
  }
  return worst?.verdict;
}

/** The distinct ways in which the plan changes these nodes' taints. For a row with `former` tolerations, no change is a way too. */
export function taintChangesOf(
  { current, planned }: Views,
  nodes: readonly Node[],
  former?: readonly Toleration[],
): TaintChange[] {
  if (!former && current.nodes === planned.nodes) return [];
  const seen = new Map<readonly Taint[], Set<readonly Taint[]>>();
  for (const { name, taints: after } of nodes) {
    const before = current.node(name)?.taints ?? after;
    if (former || before !== after)
      seen.set(before, (seen.get(before) ?? new Set<readonly Taint[]>()).add(after));
  }
  return [...seen].flatMap(([before, afters]) => [...afters].map((after) => ({ before, after })));
}
