import type { Question } from '../../../base/question.ts';
import type { View } from '../../../cluster/view.ts';
import { admit } from '../../../kubernetes/admission/admit.ts';
import { wantedBy } from '../../../kubernetes/controllers/rollout/choose-rules.ts';
import { podsOfController } from '../../../kubernetes/controllers/rollout/revisions.ts';
import { selectedAmong } from '../../../kubernetes/scheduler/node-subsets.ts';
import { refKey } from '../../../model/object.ts';
import { isController, type Controller, type Node, type Pod } from '../../../model/records.ts';
import { selectsNode } from '../../../model/selectors/node-selector.ts';
import { passesTaints } from '../../../model/taints/matching.ts';
import { asItIs, deliveryOf, playDelivery, type Delivery } from '../../../placement/delivery.ts';
import { templateOwnerOf, withSpec } from '../../../placement/template.ts';
import type { Fix } from '../../../reports/schemas/explanation.ts';
import { queueOf } from '../../../simulation/play.ts';
import type { PodFacts } from '../facts.ts';
import { appliedBy } from '../rollout/deploy.ts';
import type { CheckedFix } from './check.ts';

export interface PlayedFix extends CheckedFix {
  /** Absent where the fix concerns one pod. */
  readonly delivery?: Delivery;
  /** Absent where it was not played. */
  readonly rollout?: Fix['rollout'];
  readonly victims?: readonly Pod[];
  /** The pod that still finds no node, in the cluster as the rollout leaves it. */
  readonly stuck?: { readonly view: View; readonly pod: Pod };
}

/**
 * Bounds on the work, in the size of a run: its nodes and the pods that it moves. They follow from the cluster and
 * never from a clock, so that one input has one answer.
 */
const EFFORT = { fix: 600, alternatives: 5000, explanation: 15_000, all: 300_000 };
const LEAST_SIZE = 30;
const MOST_RUNS = 16;
/** A larger rollout takes too long to play for each fix. */
const MOST_MOVED = 1000;
/** Of other workloads' Pending pods, so many compete for the room. */
const MOST_RIVALS = 30;

interface Queue {
  /** Other workloads' pods. */
  readonly others: readonly Pod[];
  /** The view without them, where they are too many. */
  readonly emptied: View | undefined;
}

function queueBeside(view: View, own: readonly Pod[]): Queue {
  const isOwn = new Set(own);
  const others = queueOf(view).filter((pod) => !isOwn.has(pod));
  return { others, emptied: others.length > MOST_RIVALS ? view.with({ removePods: others }) : undefined };
}

/** Where many wait, only the first of those that could take this node stay in the queue. */
function withFewRivals({ others, emptied }: Queue, node: Node | undefined): View | undefined {
  const competes = (pod: Pod): boolean =>
    node !== undefined && passesTaints(pod.spec.tolerations, node.taints) && selectsNode(pod, node);
  return emptied?.with({ addPods: others.filter(competes).slice(0, MOST_RIVALS) });
}

function podCountOf(view: View, record: Controller | Pod): number {
  if (!isController(record)) return 1;
  return record.kind === 'DaemonSet'
    ? selectedAmong(view.nodes, admit(view, record).pod.spec).length
    : wantedBy(record);
}

function readyAmong(pods: readonly Pod[]): number {
  return pods.filter(({ ready, deleting }) => ready && deleting === undefined).length;
}

/** The workload whose rollout can be played. An operator's rules are unknown, except to a deploy's rough count. */
export function playedOwnerOf({
  view,
  candidate: { subject, pod, rollout },
}: PodFacts): Controller | undefined {
  const owner = templateOwnerOf(view, subject);
  return pod.spec.fields.schedulingGates || (owner?.custom && !rollout) ? undefined : owner;
}

export function deliveryFor(facts: PodFacts, { edited }: CheckedFix): Delivery | undefined {
  const owner = playedOwnerOf(facts);
  if (!owner || (edited && edited.owner !== owner)) return undefined;
  return edited ? deliveryOf(facts.view, withSpec(owner, edited.fields)) : asItIs(owner);
}

/** Follows fixes to the end of their rollouts, for as long as its effort lasts. */
export class Player {
  #spent = 0;
  #spentBefore = 0;
  /** The fixes of one explanation are all for one workload. */
  #queue: Queue | undefined;

  /** Each explanation has a share, and may overdraw it by one fix. */
  nextExplanation(): void {
    this.#spentBefore = this.#spent;
    this.#queue = undefined;
  }

  /** `isAlternative`: a fix that is enough has been found already. */
  *play(
    { view, candidate }: PodFacts,
    fix: CheckedFix,
    given: Delivery | undefined,
    isAlternative = false,
  ): Question<PlayedFix> {
    // Half of the whole is kept for the best fixes of later explanations.
    const [share, most] = isAlternative
      ? [EFFORT.alternatives, EFFORT.all / 2]
      : [EFFORT.explanation, EFFORT.all];
    if (!given || this.#spent >= Math.min(most, this.#spentBefore + share))
      return { ...fix, delivery: given };
    const { workload } = given;
    const own = podsOfController(view, workload);
    const apply = candidate.rollout
      ? appliedBy(view).filter(({ record }) => refKey(record) !== refKey(workload))
      : [];
    const moved = [...apply.map(({ record }) => record), workload].reduce(
      (sum, each) => sum + podCountOf(view, each),
      0,
    );
    if (moved > MOST_MOVED) return { ...fix, delivery: given };
    const size = LEAST_SIZE + view.nodes.length + own.length + moved;
    const runs = Math.max(1, Math.min(MOST_RUNS, Math.floor(EFFORT.fix / size)));
    this.#spent += size * runs;
    this.#queue ??= queueBeside(view, own);
    yield;
    const scenario = { apply, nodes: fix.nodePatches.map(({ after }) => after) };
    const { delivery, result } = yield* playDelivery(
      withFewRivals(this.#queue, fix.gained[0]) ?? view,
      given,
      scenario,
      runs,
    );
    const { outcome, wanted: replicas, ready, old, victims, stop } = result;
    const isStuck = outcome === 'stalls' && stop?.type === 'unplaced';
    const stuck = isStuck ? { view: result.view, pod: stop.pod } : undefined;
    const placed = Math.max(0, Math.min(replicas, ready + readyAmong(old)) - readyAmong(own));
    const isDoubtful = fix.doubt !== undefined && outcome === 'completes';
    const rollout = { outcome: isDoubtful ? 'unknown' : outcome, replicas, ready, placed } as const;
    return { ...fix, delivery, victims, stuck, rollout: replicas > 0 ? rollout : undefined };
  }
}
