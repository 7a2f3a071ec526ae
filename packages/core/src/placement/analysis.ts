import { judge, type Judgement } from '../kubernetes/scheduler/index.ts';
import type { Node } from '../model/records.ts';
import { nearestGroups, rankedGroups, type RankedGroup } from './nearness.ts';
import { refusalOf } from './node-classes.ts';
import { feasibleNodesOf, selectedNodes } from './reach.ts';

/** Where a pod fits and why it does not fit elsewhere. Each part is worked out when it is first asked for. */
export class Analysis {
  readonly judgement: Judgement;
  #feasible: readonly Node[] | undefined;
  #nearest: readonly RankedGroup[] | undefined;
  #groups: readonly RankedGroup[] | undefined;
  #message: string | undefined;

  constructor({ view, pod }: Pick<Judgement, 'view' | 'pod'>) {
    this.judgement = judge(view, pod);
  }

  get feasible(): readonly Node[] {
    return (this.#feasible ??= feasibleNodesOf(this.judgement));
  }

  get selected(): readonly Node[] {
    return selectedNodes(this.judgement.view, this.judgement.pod);
  }

  /** The blocked nodes that the pod was meant for. Empty when it selects no node. */
  get nearest(): readonly RankedGroup[] {
    return (this.#nearest ??= nearestGroups(this.judgement));
  }

  /** All blocked nodes, nearest first. */
  get groups(): readonly RankedGroup[] {
    return (this.#groups ??= rankedGroups(this.judgement, this.judgement.view.nodes));
  }

  get message(): string | null {
    if (this.feasible.length > 0 || this.judgement.view.nodes.length === 0) return null;
    return (this.#message ??= refusalOf(this.judgement));
  }
}
