import type { Question } from '../../../base/question.ts';
import { isController } from '../../../model/records.ts';
import { Analysis } from '../../../placement/analysis.ts';
import { asItIs, deliveryOf, isEmpty } from '../../../placement/delivery.ts';
import type { RankedGroup } from '../../../placement/nearness.ts';
import { isOutdated } from '../../../placement/root-cause.ts';
import { surgeOnlyOf } from '../../../placement/strategy.ts';
import { templateOwnerOf } from '../../../placement/template.ts';
import { isBeingDeleted } from '../../../providers/catalogue/index.ts';
import type { Finding } from '../diagnosis/finding.ts';
import type { PodFacts } from '../facts.ts';
import { check, type CheckedFix } from './check.ts';
import { groupsOneChangeAway, missedGroups } from './openings.ts';
import { deliveryFor, playedOwnerOf, type PlayedFix, type Player } from './play.ts';
import { proposalsFor, type Proposal } from './proposals.ts';

const MOST_GROUPS = 60;
/** Each check judges the cluster again, so a search ends after this many that fail, or that pass. */
const MOST_CHECKS = 8;

/** How often a fix that leaves pods waiting is given one more change. */
const MOST_ADDITIONS = 3;

const NO_CHANGE: CheckedFix = {
  remedies: [],
  size: 1,
  rank: 0,
  isControlPlane: false,
  gained: [],
  nodePatches: [],
};

/** Smallest first, then best first, with the control plane last. */
function proposalsOf({ candidate, analysis }: PodFacts, groups: readonly RankedGroup[]): Proposal[] {
  const { subject, view, pod } = candidate;
  const isLivePod = !isController(subject) && !subject.written && !templateOwnerOf(view, subject);
  const nearest = (analysis.nearest[0] ?? groups[0])?.distance;
  return groups
    .slice(0, MOST_GROUPS)
    .flatMap((group) => proposalsFor({ view, pod, isLivePod, group }, group.distance === nearest))
    .toSorted(
      (a, b) => Number(a.isControlPlane) - Number(b.isControlPlane) || a.size - b.size || a.rank - b.rank,
    );
}

function opensPool({ remedies }: Proposal): boolean {
  return remedies.some((remedy) => remedy.opensPool);
}

/** The pods that it leaves without a node. One that may leave none counts for less than a pod. */
function shortfallOf({ rollout, doubt }: PlayedFix): number {
  if (rollout?.outcome === 'completes') return 0;
  if (!rollout) return doubt === undefined ? 0.25 : 0.5;
  return rollout.outcome === 'unknown' && rollout.ready === rollout.replicas
    ? 0.5
    : rollout.replicas - rollout.ready;
}

/** Whether nothing is known to be left for another fix to do. */
function isEnough(fix: PlayedFix): boolean {
  return shortfallOf(fix) < 0.5 && !opensPool(fix);
}

function helps({ rollout }: PlayedFix): boolean {
  return !rollout || rollout.ready === rollout.replicas || rollout.placed > 0;
}

/** The fix with the best change for the pod that it leaves waiting. */
function* widened(
  facts: PodFacts,
  { stuck, remedies, size, rank }: PlayedFix,
): Question<Proposal | undefined> {
  if (!stuck) return undefined;
  const then = { ...facts, candidate: { ...facts.candidate, ...stuck }, analysis: new Analysis(stuck) };
  const next = proposalsOf(then, yield* groupsOneChangeAway(then.analysis)).find(
    (each) => !each.isControlPlane && !opensPool(each) && !each.remedies.some(({ shrinks }) => shrinks),
  );
  return (
    next && {
      ...next,
      remedies: [...remedies, ...next.remedies],
      size: size + next.size,
      rank: rank + next.rank,
    }
  );
}

class Search {
  readonly #facts: PodFacts;
  readonly #player: Player;
  readonly #most: number;
  readonly #tried = new Set<string>();
  readonly #fixes: PlayedFix[] = [];

  constructor(facts: PodFacts, player: Player, most: number) {
    this.#facts = facts;
    this.#player = player;
    this.#most = most;
  }

  get isAnswered(): boolean {
    return this.#fixes.some((fix) => isEnough(fix) && !fix.isControlPlane);
  }

  /** A reserved pool is not opened to mend one workload, so that is only ever an alternative. */
  get best(): PlayedFix[] {
    const sorted = this.#fixes.toSorted(
      (a, b) =>
        Number(a.isControlPlane) - Number(b.isControlPlane) ||
        Number(opensPool(a)) - Number(opensPool(b)) ||
        shortfallOf(a) - shortfallOf(b),
    );
    const first = sorted.findIndex((fix) => !opensPool(fix));
    return first < 0 ? [] : sorted.slice(first, first + this.#most);
  }

  /** Leaves the template and the nodes alone: a deletion, a resumption or another strategy may be all that it takes. */
  *tryDelivery(isStale: boolean): Question<void> {
    const owner = playedOwnerOf(this.#facts);
    if (!owner) return;
    const delivery = isStale ? deliveryOf(this.#facts.view, owner) : asItIs(owner);
    if (isEmpty(delivery) && !surgeOnlyOf(owner, owner.replicas ?? 1)) return;
    const fix = yield* this.#player.play(this.#facts, NO_CHANGE, delivery);
    if (fix.delivery && !isEmpty(fix.delivery) && helps(fix)) this.#fixes.push(fix);
  }

  /** Where no fix makes the workload whole, the best one may with more changes, such as a second node. */
  *tryWidening(): Question<void> {
    const [best] = this.best;
    if (!best || best.isControlPlane) return;
    let fix = best;
    for (let count = 0; count < MOST_ADDITIONS; count++) {
      const proposal = yield* widened(this.#facts, fix);
      const next = proposal && (yield* this.#follow(proposal));
      if (!next?.rollout || shortfallOf(next) > shortfallOf(fix)) break;
      fix = next;
    }
    if (shortfallOf(fix) < shortfallOf(best)) this.#fixes.push(fix);
  }

  *#follow(proposal: Proposal): Question<PlayedFix | undefined> {
    yield;
    const fix = check(this.#facts, proposal);
    return (
      fix && (yield* this.#player.play(this.#facts, fix, deliveryFor(this.#facts, fix), this.isAnswered))
    );
  }

  /** Several changes together are offered only where they do more than fewer would, the control plane aside. */
  *tryEach(proposals: readonly Proposal[]): Question<void> {
    const counts = { failed: 0, passed: 0 };
    for (const proposal of proposals) {
      const rivals = this.#fixes.filter((fix) => proposal.isControlPlane || !fix.isControlPlane);
      if (rivals.filter(isEnough).length >= this.#most || counts.passed >= MOST_CHECKS) break;
      const smaller = rivals.filter((fix) => fix.size < proposal.size && !opensPool(fix));
      const words = proposal.remedies.map(({ summary }) => summary).join('\n');
      const isSpent = counts.failed >= MOST_CHECKS && !proposal.isControlPlane;
      if (isSpent || this.#tried.has(words) || smaller.some(isEnough)) continue;
      this.#tried.add(words);
      const fix = yield* this.#follow(proposal);
      const isUseful = fix && helps(fix) && smaller.every((each) => shortfallOf(fix) < shortfallOf(each));
      if (isUseful) this.#fixes.push(fix);
      counts[isUseful ? 'passed' : 'failed']++;
    }
  }
}

/** What makes the workload whole comes first. */
export function* searchFixes(
  facts: PodFacts,
  { state, cause }: Finding,
  player: Player,
  most: number,
): Question<PlayedFix[]> {
  const { view, candidate, analysis } = facts;
  const { subject, boundTo, pod, rollout } = candidate;
  const isStatic = subject.owner?.kind === 'Node';
  const isStarting = boundTo !== undefined && pod.phase === 'Pending';
  if (most === 0 || isStatic || isStarting || analysis.judgement.rejections.length > 0) return [];
  player.nextExplanation();
  const search = new Search(facts, player, most);
  const owner = templateOwnerOf(view, subject);
  const isStale = cause.type === 'rollout' && owner !== undefined && isOutdated(view, pod, owner);
  const isOldInTheWay = rollout?.stop?.type === 'unplaced' && !rollout.stop.isUpdated;
  // A quota may have room for the replicas, and none for a surge.
  if (cause.type === 'rollout' || rollout?.stop || state === 'invalid')
    yield* search.tryDelivery(isStale || isOldInTheWay);
  if (state === 'invalid' || isStale) return search.best;
  if (!analysis.feasible.every(isBeingDeleted)) {
    const proposals = proposalsOf(facts, yield* missedGroups(facts));
    yield* search.tryEach(proposals.filter(({ remedies }) => remedies.every(({ edit }) => edit)));
    return search.best;
  }
  yield* search.tryEach(
    proposalsOf(facts, yield* groupsOneChangeAway(analysis)).filter(({ size }) => size === 1),
  );
  if (!search.isAnswered) yield* search.tryEach(proposalsOf(facts, yield* analysis.groups()));
  if (!search.isAnswered) yield* search.tryWidening();
  return search.best;
}
