import { memoize } from '../../../base/memoize.ts';
import { GrowingLoad, loadOf } from '../../../cluster/node-load.ts';
import { compareRefs } from '../../../model/object.ts';
import type { Node, Pod } from '../../../model/records.ts';
import { tell } from '../dry-run.ts';
import type { NodeInfo } from '../node-info.ts';
import type { Prepared } from '../plugin.ts';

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
  /** Orders the pods of one priority that started in the same second, as no object does. Without it, their names do. */
  readonly luckOf?: (pod: Pod) => number;
}

/** A pod that has not started counts as the newest. */
function startOf({ started = Number.MAX_SAFE_INTEGER }: Pod): number {
  return started;
}

function compareStanding(a: Pod, b: Pod): number {
  return b.spec.priority - a.spec.priority || startOf(a) - startOf(b);
}

function compareImportance(a: Pod, b: Pod): number {
  return compareStanding(a, b) || compareRefs(a, b);
}

interface Split {
  /** The node with only the pods that stay whatever happens. */
  readonly kept: Pick<NodeInfo, 'pods' | 'load'>;
  /** The most important first. */
  readonly lower: readonly Pod[];
}

const splitsOf = memoize((_pods: readonly Pod[]) => new Map<number, Split>());

/** A node's pods, as a preemptor of this priority sees them. */
export function splitAt(priority: number, { pods }: NodeInfo): Split {
  let split = splitsOf(pods).get(priority);
  if (split) return split;
  const kept = pods.filter(({ spec }) => spec.priority >= priority);
  const lower = pods.filter(({ spec }) => spec.priority < priority).toSorted(compareImportance);
  splitsOf(pods).set(priority, (split = { kept: { pods: kept, load: loadOf(kept) }, lower }));
  return split;
}

/** Whether the pod fits once every pod of lower priority is gone. Such a node is a candidate. */
export function fitsAlone({ priority, states, fits }: Preemptor, info: NodeInfo): boolean {
  if (info.load.lowestPriority >= priority) return false;
  const { kept, lower } = splitAt(priority, info);
  tell(states, info.node, lower, -1);
  const result = fits({ node: info.node, pods: kept.pods, load: kept.load });
  tell(states, info.node, lower, 1);
  return result;
}

/**
 * On a node where the pod `fitsAlone`, puts back each pod of lower priority that leaves it room: first those that a
 * budget protects, and within each kind the most important first.
 */
export function candidateOn(preemptor: Preemptor, info: NodeInfo): Candidate | undefined {
  const { priority, states, fits, luckOf } = preemptor;
  const { node } = info;
  const { kept, lower: byName } = splitAt(priority, info);
  const lower = luckOf ? byName.toSorted((a, b) => compareStanding(a, b) || luckOf(a) - luckOf(b)) : byName;
  const guarded = preemptor.breakingBudgets(lower);
  const load = new GrowingLoad(kept.load);
  const victims: Pod[] = [];
  let { pods } = kept;
  tell(states, node, lower, -1);
  for (const pod of guarded.length > 0 ? new Set([...guarded, ...lower]) : lower) {
    const more = pods.concat(pod);
    load.add(pod);
    tell(states, node, [pod], 1);
    if (fits({ node, pods: more, load })) {
      pods = more;
      continue;
    }
    load.add(pod, -1);
    tell(states, node, [pod], -1);
    victims.push(pod);
  }
  tell(states, node, victims, 1);
  const budgetViolations = victims.filter((pod) => guarded.includes(pod)).length;
  const [first, ...rest] = victims.toSorted(compareImportance);
  return first && { node, victims: [first, ...rest], budgetViolations };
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
