import { memoize } from '../base/memoize.ts';
import type { Question } from '../base/question.ts';
import { seededRandom, type Random } from '../base/random.ts';
import type { Draft } from '../cluster/view.ts';
import type { Refusal } from '../kubernetes/admission/plugin.ts';
import { QuotaLedger } from '../kubernetes/admission/quota-ledger.ts';
import { Disruptions } from '../kubernetes/controllers/disruption.ts';
import { successorOf } from '../kubernetes/controllers/successor.ts';
import type { Gap } from '../kubernetes/scheduler/gap.ts';
import { Scheduler } from '../kubernetes/scheduler/scheduler.ts';
import { changedPod } from '../model/layout.ts';
import { conditionOf, type Pod } from '../model/records.ts';
import { inArrivalOrder } from './arrival.ts';
import { candidateNodes } from './candidates.ts';
import { Replacements, type Hold } from './replacements.ts';
import type { Start } from './scenario.ts';

export type Deletion =
  | { readonly type: 'taint' | 'node-lost' | 'drain' | 'rollout' }
  | { readonly type: 'preemption'; readonly by: Replica };

/** A pod that a run deleted, found Pending or made, together with each pod that then took its place. */
export interface Replica {
  readonly first: Pod;
  readonly was: 'running' | 'pending' | 'new';
  /** What deleted `first`, where that was running. */
  readonly deletion?: Deletion;
  /** The latest of them. A replacement has the name of the pod that it replaces. */
  pod: Pod;
  /** `returns`: it is made again on its node, with no word from the scheduler. */
  state: 'placed' | 'unplaced' | 'returns' | 'gone';
  /** Why an unplaced one has not even been made. */
  hold?: Hold;
}

/** Whether an actor did anything, or else the pods that it deletes, which may be too many for one step. */
type Turn = boolean | { readonly deletes: readonly Pod[]; readonly deletion: Deletion };

/** A part of the control plane. It is asked whenever the scheduler is idle. */
export type Actor = () => Turn;

const DELETIONS_PER_STEP = 200;
const BINDINGS_PER_STEP = 16;
/** Each costs a search of the nodes at every preemption. */
const MOST_OVERTAKING = 30;

/** Another pod's arrival can open a node to it. */
function waitsOnOthers({ spec }: Pod): boolean {
  return spec.affinity.length > 0 || spec.fields.topologySpreadConstraints !== undefined;
}

/** One way in which a scenario could play out. Actors delete and make pods, and the scheduler places them. */
export class Run {
  readonly start: Start;
  readonly random: Random;
  /** Until the run ends it holds only the pods that are bound. */
  readonly draft: Draft;
  readonly disruptions: Disruptions;
  /** By `first`. */
  readonly replicas = new Map<Pod, Replica>();
  readonly #number: number;
  readonly #scheduler: Scheduler;
  /** By `pod`. */
  readonly #bound = new Map<Pod, Replica>();
  readonly #quotas: QuotaLedger;
  /** The first pods of the replicas that an actor replaces itself. */
  readonly #takenOver = new Set<Pod>();
  readonly #unmade: Replacements<Replica>;
  #arrivals: Replica[] = [];
  #unplaced: Replica[] = [];
  #hasFreedRoom = true;

  /** `queued` are those of the view's unbound pods that the scheduler tries, in its order. */
  constructor(start: Start, number: number, queued: readonly Pod[]) {
    this.start = start;
    this.#number = number;
    this.random = seededRandom(number);
    const unbound = start.view.pendingPods.filter(({ nodeName }) => nodeName === undefined);
    this.draft = start.view.draft().apply({ removePods: unbound });
    this.#quotas = new QuotaLedger(start.view);
    this.#unmade = new Replacements(start.view, this.draft, this.#quotas);
    this.disruptions = new Disruptions(start.before, this.draft);
    this.#scheduler = new Scheduler(this.draft, this.random, {
      candidates: candidateNodes,
      disruptionsAllowed: (budget) => this.disruptions.allowedBy(budget),
      // The first run has the victims that an explanation names.
      luckOf: number > 0 ? memoize(seededRandom(-number)) : undefined,
    });
    for (const pod of unbound) this.replicas.set(pod, { first: pod, was: 'pending', pod, state: 'unplaced' });
    this.#unplaced = queued.flatMap((pod) => this.replicas.get(pod) ?? []);
  }

  get notChecked(): ReadonlySet<Gap> {
    return this.#scheduler.notChecked;
  }

  get hasUnplaced(): boolean {
    return this.#unplaced.length > 0 || !this.#unmade.isEmpty;
  }

  /** The replica whose latest pod is this bound one, if the run has touched it. */
  replicaOf(pod: Pod): Replica | undefined {
    return this.#bound.get(pod);
  }

  /** Makes a pod with no node, unless a quota refuses it. */
  create(pod: Pod): Refusal | undefined {
    const refusal = this.#quotas.charge(pod);
    if (refusal) return refusal;
    const replica: Replica = { first: pod, was: 'new', pod, state: 'unplaced' };
    this.replicas.set(pod, replica);
    this.#arrivals.push(replica);
    return undefined;
  }

  /** From now on only the caller replaces these pods. It is given those that nobody had, and the terminating ones end. */
  takeOver(pods: readonly Pod[]): Pod[] {
    const free = pods.filter((pod) => !this.#takenOver.has(pod));
    for (const pod of free) this.#takenOver.add(pod);
    this.retire(free.filter(({ deleting }) => deleting !== undefined));
    return free.filter(({ deleting }) => deleting === undefined);
  }

  /** Deletes pods that were taken over, each named by its first record, whether it has a node or not. */
  retire(firsts: readonly Pod[]): void {
    const bound: Pod[] = [];
    for (const first of firsts) {
      const replica = this.replicas.get(first);
      if (replica?.state === 'unplaced') this.withdraw(replica);
      else bound.push(replica?.pod ?? first);
    }
    this.#delete(bound, { type: 'rollout' });
  }

  /** Takes bound pods away, and nothing replaces them. */
  remove(pods: readonly Pod[]): void {
    if (pods.length === 0) return;
    this.#scheduler.remove(pods);
    this.disruptions.podsChanged();
    this.#hasFreedRoom = true;
    for (const pod of pods) {
      this.#quotas.release(pod);
      this.#unmade.follow(pod, -1);
      const replica = this.#bound.get(pod);
      if (replica) replica.state = 'gone';
      this.#bound.delete(pod);
    }
  }

  /** Takes a pod that has no node out of the scheduler's queue for good. */
  withdraw(replica: Replica): void {
    if (!replica.hold) this.#quotas.release(replica.pod);
    replica.state = 'gone';
  }

  /** Whether the actor did anything. */
  *#carryOut(turn: Turn): Question<boolean> {
    yield;
    if (typeof turn === 'boolean') return turn;
    const { deletes, deletion } = turn;
    for (let from = 0; from < deletes.length; from += DELETIONS_PER_STEP) {
      this.#delete(deletes.slice(from, from + DELETIONS_PER_STEP), deletion);
      yield;
    }
    return deletes.length > 0;
  }

  /** Deletes bound pods, which their controllers then make again. One that has gone already is passed over. */
  #delete(pods: readonly Pod[], deletion: Deletion): void {
    const leaving: Pod[] = [];
    const replaced: [Replica, Pod][] = [];
    for (const pod of pods) {
      let replica = this.#bound.get(pod);
      if (!replica && this.replicas.has(pod)) continue;
      // The replacement of a terminating pod is among the Pending ones already.
      if (pod.deleting !== undefined) {
        leaving.push(pod);
        continue;
      }
      if (!replica)
        this.replicas.set(pod, (replica = { first: pod, was: 'running', deletion, pod, state: 'gone' }));
      if (this.#takenOver.has(replica.first)) {
        leaving.push(pod);
        continue;
      }
      const successor = successorOf(this.start.view, pod, deletion.type === 'preemption');
      if (successor.type === 'same-node') {
        replica.state = 'returns';
        replica.pod = successor.pod;
        this.#bound.set(pod, replica);
        continue;
      }
      leaving.push(pod);
      if (successor.type === 'scheduled') replaced.push([replica, successor.pod]);
    }
    this.remove(leaving);
    for (const [replica, pod] of replaced) {
      replica.pod = pod;
      replica.state = 'unplaced';
      this.#unmade.add(replica);
    }
  }

  /** Whether any replacement got past its controller and admission. */
  *#makeReplacements(): Question<boolean> {
    const made = yield* this.#unmade.make();
    for (const replica of made) this.#arrivals.push(replica);
    return made.length > 0;
  }

  /** A pod that fails on a healthy node is taken to fail on the next one too. */
  #becomesReady({ first }: Replica): boolean {
    if (first.ready || first.phase !== 'Running') return true;
    const node = this.start.before.node(first.nodeName ?? '');
    return !node || conditionOf(node, 'Ready')?.status !== 'True';
  }

  /**
   * A nomination holds no room against a higher priority, so a waiting pod that has one may take what the victims
   * free. That depends on whose backoff ends first, and so happens in every other run.
   */
  #letOvertake({ spec: { priority } }: Pod): void {
    if (this.#number % 2 === 0) return;
    const ahead = this.#unplaced.filter(({ pod }) => pod.spec.priority > priority).slice(0, MOST_OVERTAKING);
    for (const replica of ahead) {
      if (replica.state === 'unplaced' && this.#unplaced.includes(replica) && this.#schedule(replica))
        this.#unplaced = this.#unplaced.filter((other) => other !== replica);
    }
  }

  /** Whether the pod was bound. A victim is gone at once, and the pod is then tried again. */
  #schedule(replica: Replica): boolean {
    const pod = changedPod(replica.pod, { ready: this.#becomesReady(replica) });
    let decision = this.#scheduler.schedule(pod);
    while (decision.type === 'preempts' && decision.victims.length > 0) {
      this.#delete(decision.victims, { type: 'preemption', by: replica });
      this.#letOvertake(pod);
      decision = this.#scheduler.schedule(changedPod(pod, { nominatedNodeName: decision.node }));
    }
    if (decision.type !== 'bound') return false;
    replica.pod = decision.pod;
    replica.state = 'placed';
    this.#bound.set(decision.pod, replica);
    this.#unmade.follow(decision.pod, 1);
    this.disruptions.podsChanged();
    return true;
  }

  /** Whether any was bound. */
  *#scheduleEach(queue: readonly Replica[]): Question<boolean> {
    let bound = 0;
    for (const replica of queue) {
      if (replica.state !== 'unplaced') continue;
      const isBound = this.#schedule(replica);
      if (!isBound) this.#unplaced.push(replica);
      if (!isBound || ++bound % BINDINGS_PER_STEP === 0) yield;
    }
    return bound > 0;
  }

  /** Pods that wait already are ahead of new ones. They are tried again only after a change that could help. */
  *#scheduleAll(): Question<void> {
    let hasBound = false;
    yield* this.#makeReplacements();
    do {
      const isWorthTrying = (replica: Replica): boolean =>
        this.#hasFreedRoom || (hasBound && waitsOnOthers(replica.pod));
      const queue = [
        ...this.#unplaced.filter(isWorthTrying),
        ...inArrivalOrder(this.#arrivals, this.#number, this.random),
      ];
      this.#unplaced = this.#unplaced.filter((replica) => !isWorthTrying(replica));
      this.#arrivals = [];
      this.#hasFreedRoom = false;
      hasBound = yield* this.#scheduleEach(queue);
    } while ((yield* this.#makeReplacements()) || hasBound || this.#hasFreedRoom);
  }

  /** Plays until nothing moves. The draft then has the pods that found no node too, as Pending. */
  *play(actors: readonly Actor[]): Question<void> {
    for (let round = 0, hasMoved = true; hasMoved || round < 2; round++) {
      hasMoved = false;
      for (const actor of actors) if (yield* this.#carryOut(actor())) hasMoved = true;
      yield* this.#scheduleAll();
    }
    this.#unmade.finish();
    const unplaced = [...this.replicas.values()].filter(({ state, hold }) => state === 'unplaced' && !hold);
    this.draft.apply({ addPods: unplaced.map(({ pod }) => pod) });
  }
}
