import { shuffled } from '../../base/random.ts';
import { admit } from '../../kubernetes/admission/admit.ts';
import type { Refusal } from '../../kubernetes/admission/plugin.ts';
import { rulesFor } from '../../kubernetes/controllers/rollout/choose-rules.ts';
import { PodMaker } from '../../kubernetes/controllers/rollout/pod-maker.ts';
import { isOfTemplate, podsOfController, slotOf } from '../../kubernetes/controllers/rollout/revisions.ts';
import {
  isReady,
  type Order,
  type Replica,
  type Replicas,
  type RolloutRules,
  type Slot,
} from '../../kubernetes/controllers/rollout/rules.ts';
import { isController, type Controller, type Pod } from '../../model/records.ts';
import type { Applied } from '../applied.ts';
import type { Actor, Run } from '../run.ts';

/** What holds a rollout up. */
export type Stop =
  | { readonly type: 'refused'; readonly pod: Pod; readonly refusal: Refusal }
  /** `unready`: it has a node, and was failing there before. An old pod counts where the controller waits for it. */
  | { readonly type: 'unplaced' | 'unready'; readonly pod: Pod; readonly isUpdated: boolean };

/** How far one rollout got in one run. */
export interface Progress {
  readonly wanted: number;
  /** Of the pods that the finished rollout would have. */
  readonly ready: number;
  /** Those of them that were made in this run. */
  readonly made: readonly Pod[];
  /** The pods that it would have replaced, and that still run. */
  readonly old: readonly Pod[];
  /** Absent once it is complete. */
  readonly stop: Stop | undefined;
}

interface Member extends Order {
  /** As the run first knew it. */
  readonly first: Pod;
}

/** More pods than any cluster holds. The rest of an absurd `replicas` are not made. */
const MOST_PODS = 150_000;

/** One workload's controller in one run. */
export class Rollout implements Replicas {
  readonly record: Controller | Pod;
  readonly #run: Run;
  readonly #rules: RolloutRules;
  readonly #maker: PodMaker;
  readonly #members = new Map<Slot, Member[]>();
  #refused: Stop | undefined;

  constructor(run: Run, { record: given, keepsTemplate = false }: Applied) {
    const { view } = run.start;
    const controller = isController(given) ? view.controller(given) : undefined;
    const record = controller ?? given;
    const pods = run.takeOver(controller ? podsOfController(view, controller) : []);
    const made = keepsTemplate ? admit(view, record).pod : undefined;
    const members = pods.map((first) => ({
      first,
      slot: controller && slotOf(controller, first),
      isUpdated:
        controller !== undefined && made !== undefined && isOfTemplate(view, controller, first, made),
    }));
    for (const member of members) this.#add(member);
    const sample = (isUpdated: boolean): Pod | undefined =>
      members.findLast((each) => each.isUpdated === isUpdated)?.first;
    this.record = record;
    this.#run = run;
    this.#maker = new PodMaker(view, record, { updated: sample(true), old: sample(false) });
    const capped =
      controller && (controller.replicas ?? 0) > MOST_PODS ? { ...controller, replicas: MOST_PODS } : record;
    this.#rules = rulesFor(capped, {
      former: controller?.former,
      hasPods: pods.length > 0,
      template: this.#maker.updated.pod,
      nodes: view.nodes,
      random: run.random,
    });
  }

  #add(member: Member): void {
    if (!this.#members.get(member.slot)?.push(member)) this.#members.set(member.slot, [member]);
  }

  at(slot: Slot): (Replica & Member)[] {
    const replicas: (Replica & Member)[] = [];
    for (const { first, isUpdated } of this.#members.get(slot) ?? []) {
      const known = this.#run.replicas.get(first);
      if (known?.state !== 'gone') replicas.push({ first, isUpdated, slot, pod: known?.pod ?? first });
    }
    if (replicas.length < (this.#members.get(slot)?.length ?? 0)) this.#members.set(slot, [...replicas]);
    return replicas;
  }

  all(): (Replica & Member)[] {
    return [...this.#members.keys()].flatMap((slot) => this.at(slot));
  }

  /** Whether it made or deleted a pod. */
  sync(): boolean {
    const { create, remove } = this.#rules.sync(this);
    this.#run.retire((remove as readonly (Replica & Member)[]).map(({ first }) => first));
    this.#refused = undefined;
    let made = 0;
    for (const order of create) {
      const { pod, refusal: byPlugin } = this.#maker.make(order);
      const refusal = byPlugin ?? this.#run.create(pod);
      if (refusal && (order.isUpdated || !this.#refused)) this.#refused = { type: 'refused', pod, refusal };
      if (refusal) continue;
      this.#run.takeOver([pod]);
      this.#add({ ...order, first: pod });
      made++;
    }
    return made + remove.length > 0;
  }

  get progress(): Progress {
    const all = this.all();
    const { wanted } = this.#rules;
    const isFinal = (replica: Replica): boolean => this.#rules.isFinal(replica);
    const ready = all.filter((replica) => isFinal(replica) && isReady(replica));
    const stopAt = (replica: Replica | undefined): Stop | undefined =>
      replica && {
        type: replica.pod.nodeName ? 'unready' : 'unplaced',
        pod: replica.pod,
        isUpdated: replica.isUpdated,
      };
    const waiting = all.filter((replica) => !isReady(replica));
    const own = waiting.find((each) => isFinal(each) && !each.pod.nodeName) ?? waiting.find(isFinal);
    // With no old pod left to free a quota, its refusal stands however many nodes are added.
    const lasting = all.every(isFinal) ? this.#refused : undefined;
    return {
      wanted,
      ready: Math.min(wanted, ready.length),
      made: ready.filter(({ first }) => this.#run.replicas.get(first)?.was === 'new').map(({ pod }) => pod),
      old: all.filter((replica) => !isFinal(replica) && replica.pod.nodeName).map(({ pod }) => pod),
      stop:
        ready.length >= wanted ? undefined : (lasting ?? stopAt(own) ?? this.#refused ?? stopAt(waiting[0])),
    };
  }
}

/** The controllers of the applied workloads, all at once. One that could not move rests until the others do too. */
export function rollouts(run: Run, all: readonly Rollout[]): Actor {
  let moving: readonly Rollout[] = [];
  const syncEach = (some: readonly Rollout[]): Rollout[] =>
    shuffled(some, run.random).filter((each) => each.sync());
  return () => {
    moving = syncEach(moving);
    if (moving.length === 0) moving = syncEach(all);
    return moving.length > 0;
  };
}
