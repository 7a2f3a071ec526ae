import { memoize } from '../../../base/memoize.ts';
import { compareRefs } from '../../../model/object.ts';
import type { Node, Pod } from '../../../model/records.ts';
import { DryRun } from '../dry-run.ts';
import type { NodeInfo, Prepared } from '../plugin.ts';

/** A node on which the pod fits once the victims are gone. */
export interface Candidate {
  readonly node: Node;
  /** The most important first. */
  readonly victims: readonly [Pod, ...Pod[]];
  /** How many of them a PodDisruptionBudget would protect. That makes the node a last resort, and no more. */
  readonly budgetViolations: number;
}

export interface Preemptor {
  readonly priority: number;
  readonly states: readonly Prepared[];
  readonly fits: (info: NodeInfo) => boolean;
  readonly breakingBudgets: (pods: readonly Pod[]) => readonly Pod[];
}

/** A pod that has not started counts as the newest. */
function startOf({ started = Number.MAX_SAFE_INTEGER }: Pod): number {
  return started;
}

function compareImportance(a: Pod, b: Pod): number {
  return b.spec.priority - a.spec.priority || startOf(a) - startOf(b) || compareRefs(a, b);
}

const byImportance = memoize((pods: readonly Pod[]): readonly Pod[] => pods.toSorted(compareImportance));

/** The pods that a pod of this priority may preempt, the most important first. */
export function podsBelow(priority: number, { pods }: NodeInfo): Pod[] {
  return byImportance(pods).filter(({ spec }) => spec.priority < priority);
}

/**
 * Takes every pod of lower priority off the node, then puts back each that leaves room: first those that a budget
 * protects, and within each kind the most important first.
 */
export function candidateOn(preemptor: Preemptor, info: NodeInfo): Candidate | undefined {
  const { priority, states, fits } = preemptor;
  if (info.load.lowestPriority >= priority) return undefined;
  const run = new DryRun(info, states);
  run.remove(({ spec }) => spec.priority < priority);
  const victims: Pod[] = [];
  let budgetViolations = 0;
  if (fits(run.info)) {
    const lower = podsBelow(priority, info);
    const guarded = preemptor.breakingBudgets(lower);
    for (const pod of guarded.length > 0 ? new Set([...guarded, ...lower]) : lower) {
      run.add(pod);
      if (fits(run.info)) continue;
      run.remove((other) => other === pod);
      victims.push(pod);
      if (guarded.includes(pod)) budgetViolations++;
    }
  }
  run.undo();
  const [first, ...rest] = victims.toSorted(compareImportance);
  return first && { node: info.node, victims: [first, ...rest], budgetViolations };
}

/** Makes every priority positive, so that one more victim always costs more. */
const PRIORITY_OFFSET = 2 ** 31;

function costOf({ victims }: Candidate): number {
  return victims.reduce((sum, { spec }) => sum + spec.priority + PRIORITY_OFFSET, 0);
}

/** Below zero where the scheduler prefers `a`. At zero, chance decides. */
export function compareCandidates(a: Candidate, b: Candidate): number {
  return (
    a.budgetViolations - b.budgetViolations ||
    a.victims[0].spec.priority - b.victims[0].spec.priority ||
    costOf(a) - costOf(b) ||
    a.victims.length - b.victims.length ||
    startOf(b.victims[0]) - startOf(a.victims[0])
  );
}
