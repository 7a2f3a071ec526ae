import { shared, type Question } from '../base/question.ts';
import { sameItems } from '../base/same-value.ts';
import { judge, type Judgement } from '../kubernetes/scheduler/index.ts';
import type { Node } from '../model/records.ts';
import { nearestGroups, rankedGroups, type RankedGroup } from './nearness.ts';
import { refusalOf } from './node-classes.ts';
import { feasibleNodesOf, selectedNodes } from './reach.ts';

/** What is the same for all pods that the filters judge alike, whatever their workloads. */
interface Common {
  readonly inputs: readonly unknown[];
  /** That of the first of them. */
  readonly sample: Judgement;
  /** In a WeakMap, what holds its judgement would keep the whole revision alive until a major collection. */
  readonly memos: Map<unknown, unknown>;
}

/** Each may hold a group for every node. */
const MOST_REMEMBERED = 4;

/** The latest first. */
function remembered(): Common[] {
  return [];
}

function commonOf(sample: Judgement): Common {
  const { view, inputs } = sample;
  const known = view.memo(remembered);
  const at = known.findIndex((each) => sameItems(each.inputs, inputs));
  const [common = { inputs, sample, memos: new Map() }] = at < 0 ? [] : known.splice(at, 1);
  if (known.unshift(common) > MOST_REMEMBERED) known.pop();
  return common;
}

function allGroups(judgement: Judgement): () => Question<readonly RankedGroup[]> {
  return shared(rankedGroups(judgement, judgement.view.nodes));
}

/** Where a pod fits and why it does not fit elsewhere. Each part is worked out when it is first asked for. */
export class Analysis {
  readonly judgement: Judgement;
  readonly #common: Common;

  constructor({ view, pod }: Pick<Judgement, 'view' | 'pod'>) {
    this.judgement = judge(view, pod);
    this.#common = commonOf(this.judgement);
  }

  /** The result of `derive`, computed once for all pods that have the same blockers. */
  memo<T>(derive: (judgement: Judgement) => T): T {
    const { memos, sample } = this.#common;
    if (!memos.has(derive)) memos.set(derive, derive(sample));
    return memos.get(derive) as T;
  }

  get feasible(): readonly Node[] {
    return this.memo(feasibleNodesOf);
  }

  get selected(): readonly Node[] {
    return selectedNodes(this.judgement.view, this.judgement.pod);
  }

  /** The blocked nodes that the pod was meant for. Empty when it selects no node. */
  get nearest(): readonly RankedGroup[] {
    return this.memo(nearestGroups);
  }

  /** All blocked nodes, nearest first. */
  groups(): Question<readonly RankedGroup[]> {
    return this.memo(allGroups)();
  }

  get message(): string | null {
    if (this.feasible.length > 0 || this.judgement.view.nodes.length === 0) return null;
    return this.memo(refusalOf);
  }
}
