import {
  admit,
  daemonPlacement,
  evictionDelay,
  parseTime,
  refKey,
  taintId,
  withTaints,
  type Cluster,
  type Node,
  type Pod,
  type Taint,
} from '@taintmap/core';
import { reconcileEdit } from '@taintmap/core/catalogue';
import { taintDifference } from '@taintmap/core/plan';
import { durabilityOf } from '@taintmap/core/pools';
import { suffix, timestamp, uidOf } from './object.ts';
import { place } from './placement.ts';

/** Controllers take a moment, and the page has to cope with that here too. */
const REACTION_MS = 300;

/** Stands in for the taints' owners, the eviction controller, the workloads' controllers and the scheduler. */
export class ControlPlane {
  readonly #cluster: Cluster;
  readonly #now: () => number;
  /** Each written node as it was before the first write that has not been reacted to. */
  readonly #written = new Map<string, Node>();
  /** When each pod with a running timer is deleted, by UID. */
  #deadlines = new Map<string, number>();
  #timer: NodeJS.Timeout | undefined;
  #podsMade = 0;

  constructor(cluster: Cluster, now: () => number) {
    this.#cluster = cluster;
    this.#now = now;
    this.#evict((taint) => parseTime(taint.timeAdded) ?? now());
    this.#wakeAtNextDeadline();
  }

  nodeWritten(before: Node): void {
    if (this.#written.size === 0) this.#wakeIn(REACTION_MS);
    if (!this.#written.has(before.name)) this.#written.set(before.name, before);
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #wakeIn(delay: number): void {
    this.stop();
    this.#timer = setTimeout(() => this.#react(), delay).unref();
  }

  #wakeAtNextDeadline(): void {
    if (this.#deadlines.size > 0)
      this.#wakeIn(Math.max(0, Math.min(...this.#deadlines.values()) - this.#now()));
  }

  #react(): void {
    for (const before of this.#written.values()) this.#reconcileNode(before);
    this.#written.clear();
    this.#evict(this.#now);
    this.#fillDaemonSets();
    // A pod that is placed on a taint that it tolerates only for a while starts a timer of its own.
    if (this.#schedule()) this.#wakeIn(REACTION_MS);
    else this.#wakeAtNextDeadline();
  }

  #reconcileNode(before: Node): void {
    const view = this.#cluster.view();
    const node = view.node(before.name);
    if (!node) return;
    const { added, removed } = taintDifference(before.taints, node.taints);
    const basis = { ...before, unschedulable: node.unschedulable };
    const isReverted = (action: 'add' | 'remove', taint: Taint): boolean =>
      durabilityOf(view, basis, action, taint).reverted;
    const restored = removed.filter((taint) => isReverted('remove', taint));
    const kept = node.taints.filter(
      (taint) =>
        !restored.some((other) => taintId(other) === taintId(taint)) &&
        !(added.includes(taint) && isReverted('add', taint)),
    );
    const owned = [...kept, ...restored];
    const taints = reconcileEdit(before, { ...node, taints: owned }).taints.map((taint) =>
      owned.includes(taint) ? taint : { ...taint, timeAdded: timestamp(this.#now()) },
    );
    this.#cluster.put(withTaints(node, taints));
  }

  #evict(startOf: (taint: Taint) => number): void {
    const view = this.#cluster.view();
    const running = new Map<string, number>();
    for (const node of view.nodes) {
      for (const pod of view.podsOn(node.name)) {
        const delay = evictionDelay(pod.spec.tolerations, node.taints);
        if (delay.type === 'never') continue;
        const deadline =
          delay.type === 'timed'
            ? (this.#deadlines.get(pod.uid) ?? startOf(delay.taint) + delay.seconds * 1000)
            : 0;
        if (deadline > this.#now()) running.set(pod.uid, deadline);
        else this.#replace(pod, 'taint');
      }
    }
    this.#deadlines = running;
  }

  #replace(pod: Pod, cause: 'taint' | 'preemption'): void {
    this.#cluster.put({ ...pod, disruption: { cause, time: this.#now() } });
    this.#cluster.remove(pod);
    if (pod.owner && pod.owner.kind !== 'DaemonSet') this.#create(pod);
  }

  #create(like: Pod): void {
    const seed = `new pod ${++this.#podsMade}`;
    const name = like.owner?.kind === 'StatefulSet' ? like.name : `${like.owner?.name}-${suffix(seed, 5)}`;
    const fresh = { nodeName: undefined, phase: 'Pending', ready: false, waiting: undefined };
    this.#cluster.put({ ...like, ...fresh, name, uid: uidOf(seed), created: this.#now() });
  }

  #fillDaemonSets(): void {
    const view = this.#cluster.view();
    for (const controller of view.controllers.values()) {
      if (controller.kind !== 'DaemonSet') continue;
      const { pod } = admit(view, controller);
      const served = new Set(view.podIndexes.byOwner.get(refKey(controller)).map(({ pinnedTo }) => pinnedTo));
      for (const node of view.nodes)
        if (!served.has(node.name) && daemonPlacement(pod, node) === 'runs')
          this.#create({ ...pod, pinnedTo: node.name });
    }
  }

  /** Whether any pod was bound or preempted. */
  #schedule(): boolean {
    const view = this.#cluster.view();
    const { nodes, victims, refusalOf } = place(view);
    for (const victim of victims) this.#replace(victim, 'preemption');
    for (const pod of view.pendingPods.filter(({ nodeName }) => nodeName === undefined)) {
      const nodeName = nodes.get(pod);
      const since = pod.unscheduled?.since ?? this.#now();
      this.#cluster.put(
        nodeName === undefined
          ? { ...pod, unscheduled: { ...refusalOf(pod), since } }
          : { ...pod, nodeName, phase: 'Running', ready: true, unscheduled: undefined },
      );
    }
    return nodes.size + victims.length > 0;
  }
}
