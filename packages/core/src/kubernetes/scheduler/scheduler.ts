import type { Random } from '../../base/random.ts';
import type { Draft } from '../../cluster/view.ts';
import { changedPod } from '../../model/layout.ts';
import type { Node, Plain, Pod } from '../../model/records.ts';
import { judge } from './judge.ts';

export type Decision =
  /** `pod` is the record that is now in the draft, Running on that node. */
  | { readonly type: 'bound'; readonly node: string; readonly pod: Pod }
  /** Nothing has changed yet. Once the victims are removed, the pod fits that node. */
  | { readonly type: 'preempts'; readonly node: string; readonly victims: readonly Pod[] }
  | { readonly type: 'unschedulable' };

export interface SchedulerOptions {
  /** The nodes that the pod may be given. Pods that choose nodes alike get the same array. */
  readonly candidates: (nodes: readonly Node[], pod: Pod) => readonly Node[];
  /** What the budget allows by now, which its status does not show. */
  readonly disruptionsAllowed: (budget: Plain<'PodDisruptionBudget'>) => number;
}

/**
 * Places pods one after another on a draft. While it is in use, the draft's nodes stay as they are, and its pods
 * change only through it. The draft holds no unbound pod.
 */
export class Scheduler {
  /** What could not be judged for the pods that were bound. */
  readonly notChecked = new Set<string>();
  readonly #draft: Draft;
  readonly #random: Random;
  readonly #options: SchedulerOptions;

  constructor(draft: Draft, random: Random, options: SchedulerOptions) {
    this.#draft = draft;
    this.#random = random;
    this.#options = options;
  }

  /** The pod is not in the draft. Its nominated node is tried first, and it keeps its `ready` when it is bound. */
  schedule(pod: Pod): Decision {
    const judgement = judge(this.#draft, pod);
    const nodes = this.#options.candidates(this.#draft.nodes, pod);
    const start = Math.floor(this.#random() * nodes.length);
    const node =
      nodes.find((each) => each.name === pod.nominatedNodeName && judgement.fits(each)) ??
      [...nodes.slice(start), ...nodes.slice(0, start)].find((each) => judgement.fits(each));
    if (!node) return { type: 'unschedulable' };
    for (const gap of judgement.notChecked) this.notChecked.add(gap);
    const running = { phase: 'Running', nominatedNodeName: undefined, unscheduled: undefined };
    const bound = changedPod(pod, { nodeName: node.name, ...running });
    this.add([bound]);
    return { type: 'bound', node: node.name, pod: bound };
  }

  /** Pods that name their node, and so pass the scheduler by. */
  add(pods: readonly Pod[]): void {
    this.#draft.apply({ addPods: pods });
  }

  /** Bound pods of the draft. */
  remove(pods: readonly Pod[]): void {
    this.#draft.apply({ removePods: pods });
  }
}
