import type { Question } from '../base/question.ts';
import type { Draft, View } from '../cluster/view.ts';
import { judge, type Judgement } from '../kubernetes/scheduler/judge.ts';
import { hardSpreadKeys } from '../kubernetes/scheduler/plugins/pod-topology-spread.ts';
import { podClassesOf, type PodClass } from '../kubernetes/scheduler/pod-classes.ts';
import { changedPod } from '../model/layout.ts';
import type { Node, Pod } from '../model/records.ts';
import { claimNamesOf } from '../model/volumes.ts';
import { candidateNodes } from './candidates.ts';

export interface Placement {
  /** The node for each pod that found one. */
  readonly placed: ReadonlyMap<Pod, string>;
  /** With those pods on their nodes. */
  readonly view: View;
  readonly notChecked: ReadonlySet<string>;
}

/** After this many nodes in domains that are taken, it is cheaper to judge afresh than to look on. */
const MOST_PASSED_OVER = 16;

/** Another pod's arrival can open a node to it. */
function waitsOnOthers(pod: Pod): boolean {
  return pod.spec.affinity.length > 0 || hardSpreadKeys(pod.spec).length > 0;
}

/**
 * A replica that is placed can close to the next one only its own node, and its domains under these keys.
 * Undefined where affinity or a shared claim can close others too.
 */
function reachOf(pod: Pod): string[] | undefined {
  if (pod.spec.affinity.length > 0 || claimNamesOf(pod).length > 0) return undefined;
  return [...hardSpreadKeys(pod.spec), ...pod.spec.antiAffinity.map(({ topologyKey = '' }) => topologyKey)];
}

interface Search {
  readonly found: readonly Node[];
  /** Every other node was asked, and refused. */
  readonly isExhaustive: boolean;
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

  /** Up to `most` nodes that each fit the pod, no two of them in one domain under any of the keys. */
  #find(pod: Pod, nodes: readonly Node[], most: number, keys: readonly string[]): Search {
    const judgement = nodes.length > 0 ? judge(this.draft, pod) : undefined;
    if (!judgement || judgement.rejections.length > 0) return { found: [], isExhaustive: true };
    const found: Node[] = [];
    const taken = keys.map((key) => ({ key, domains: new Set<string | undefined>() }));
    const take = (node: Node): void => {
      found.push(node);
      for (const { key, domains } of taken) domains.add(node.labels[key]);
    };
    const nominated = pod.nominatedNodeName && this.draft.node(pod.nominatedNodeName);
    if (nominated && judgement.fits(nominated)) take(nominated);
    const start = this.#cursors.get(nodes) ?? 0;
    let [step, passedOver] = [0, 0];
    for (; step < nodes.length && found.length < most && passedOver < MOST_PASSED_OVER; step++) {
      const node = nodes[(start + step) % nodes.length];
      if (!node || node === nominated) continue;
      if (taken.some(({ key, domains }) => domains.has(node.labels[key]))) passedOver++;
      else if (this.#fits(judgement, node)) take(node);
    }
    this.#cursors.set(nodes, (start + step) % nodes.length);
    if (found.length > 0) for (const gap of judgement.notChecked) this.notChecked.add(gap);
    return { found, isExhaustive: step === nodes.length && passedOver === 0 };
  }

  #bind(pods: readonly Pod[], nodes: readonly Node[]): void {
    const addPods = pods.map((pod, index) => {
      const nodeName = nodes[index]?.name ?? '';
      this.placed.set(pod, nodeName);
      return changedPod(pod, {
        nodeName,
        phase: 'Running',
        nominatedNodeName: undefined,
        unscheduled: undefined,
      });
    });
    this.draft.apply({ removePods: pods.filter((pod) => this.#inView.has(pod)), addPods });
  }

  /** Returns the pods that are left. Once one fits nowhere, so do the rest of its class. */
  *place(pods: PodClass): Question<readonly Pod[]> {
    const reach = reachOf(pods[0]);
    let nodes = candidateNodes(this.draft.nodes, pods[0]);
    let next = 0;
    for (let pod = pods[next]; pod; pod = pods[next]) {
      const { found, isExhaustive } = this.#find(pod, nodes, reach ? pods.length - next : 1, reach ?? []);
      yield;
      if (found.length === 0) break;
      this.#bind(pods.slice(next, next + found.length), found);
      next += found.length;
      // No node that refused has gained room since.
      if (isExhaustive && !waitsOnOthers(pod)) nodes = found;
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
