import type { Question } from '../cluster/question.ts';
import type { Draft, View } from '../cluster/view.ts';
import type { Node, Pod } from '../model/records.ts';
import { judge, type Judgement } from '../scheduling/judge.ts';
import { candidateNodes } from './candidates.ts';
import { podClassesOf, type PodClass } from './pod-classes.ts';

export interface Placement {
  /** The node for each pod that found one. */
  readonly placed: ReadonlyMap<Pod, string>;
  /** With those pods on their nodes. */
  readonly view: View;
  readonly notChecked: ReadonlySet<string>;
}

function hasHardSpread({ spec }: Pod): boolean {
  return (
    spec.fields.topologySpreadConstraints?.some((it) => it.whenUnsatisfiable === 'DoNotSchedule') ?? false
  );
}

/** Another pod's arrival can open a node to it. */
function waitsOnOthers(pod: Pod): boolean {
  return pod.spec.affinity.length > 0 || hasHardSpread(pod);
}

/** Placing one replica changes nothing for the next, except on the node that it took. */
function isIndependent(pod: Pod): boolean {
  const sharesNoVolume = pod.volumes.every((volume) => volume.emptyDir ?? volume.hostPath);
  return !waitsOnOthers(pod) && pod.spec.antiAffinity.length === 0 && sharesNoVolume;
}

class Simulation {
  readonly draft: Draft;
  readonly placed = new Map<Pod, string>();
  readonly notChecked = new Set<string>();
  readonly #inView: ReadonlySet<Pod>;
  /** Each search goes on from where the last one ended, which spreads pods and does not retry full nodes. */
  readonly #cursors = new Map<readonly Node[], number>();
  /** What a node had left when it turned a pod away. Room only shrinks, so a larger request need not be put to it. */
  readonly #shortages = new Map<Node, { readonly resource: string; readonly free: number }[]>();

  constructor(view: View) {
    this.draft = view.draft();
    this.#inView = new Set(view.pendingPods);
  }

  #fits(judgement: Judgement, node: Node): boolean {
    const { requests } = judgement.pod.spec;
    const known = this.#shortages.get(node);
    if (known?.some(({ resource, free }) => (resource === 'pods' ? 1 : (requests[resource] ?? 0)) > free))
      return false;
    const [blocker] = judgement.firstBlockers(node);
    // Room that is held for a nominated pod may yet come free.
    if (blocker?.type === 'resource' && this.draft.podIndexes.pending.get(node.name).length === 0)
      this.#shortages.set(node, [
        { resource: blocker.resource, free: Math.max(0, blocker.free) },
        ...(known ?? []),
      ]);
    return blocker === undefined;
  }

  /** Up to `most` different nodes that each fit the pod. */
  #find(pod: Pod, nodes: readonly Node[], most: number): Node[] {
    if (nodes.length === 0) return [];
    const judgement = judge(this.draft, pod);
    if (judgement.rejections.length > 0) return [];
    const nominated = pod.nominatedNodeName && this.draft.node(pod.nominatedNodeName);
    const found: Node[] = nominated && judgement.fits(nominated) ? [nominated] : [];
    const start = this.#cursors.get(nodes) ?? 0;
    let step = 0;
    for (; step < nodes.length && found.length < most; step++) {
      const node = nodes[(start + step) % nodes.length];
      if (node && node !== nominated && this.#fits(judgement, node)) found.push(node);
    }
    this.#cursors.set(nodes, (start + step) % nodes.length);
    if (found.length > 0) for (const gap of judgement.notChecked) this.notChecked.add(gap);
    return found;
  }

  #bind(pods: readonly Pod[], nodes: readonly Node[]): void {
    const addPods = pods.map((pod, index) => {
      const nodeName = nodes[index]?.name ?? '';
      this.placed.set(pod, nodeName);
      return { ...pod, nodeName, phase: 'Running', nominatedNodeName: undefined, unscheduled: undefined };
    });
    this.draft.apply({ removePods: pods.filter((pod) => this.#inView.has(pod)), addPods });
  }

  /** Returns the pods that are left. Once one fits nowhere, so do the rest of its class. */
  *place(pods: PodClass): Question<readonly Pod[]> {
    const together = isIndependent(pods[0]);
    let nodes = candidateNodes(this.draft.nodes, pods[0]);
    let next = 0;
    for (let pod = pods[next]; pod; pod = pods[next]) {
      const found = this.#find(pod, nodes, together ? pods.length - next : 1);
      yield;
      if (found.length === 0) break;
      this.#bind(pods.slice(next, next + found.length), found);
      next += found.length;
      // Every other node was tried, and none of them has gained room.
      if (together) nodes = found;
    }
    return pods.slice(next);
  }
}

/**
 * Places unbound pods one after another, so that no two get the same room: by priority, as the scheduler's
 * queue does, then in the order given. It is one outcome of many, since scoring and preemption are left out.
 */
export function* placeTogether(view: View, pods: readonly Pod[]): Question<Placement> {
  const simulation = new Simulation(view);
  let queue = podClassesOf(pods).toSorted((a, b) => b[0].spec.priority - a[0].spec.priority);
  while (queue.length > 0) {
    const placedBefore = simulation.placed.size;
    const again: PodClass[] = [];
    for (const podClass of queue) {
      const [left, ...more] = yield* simulation.place(podClass);
      if (left && waitsOnOthers(left)) again.push([left, ...more]);
    }
    queue = simulation.placed.size > placedBefore ? again : [];
  }
  return { placed: simulation.placed, view: simulation.draft, notChecked: simulation.notChecked };
}
