import type { Question } from '../base/question.ts';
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
  feasible?: readonly Node[];
  nearest?: readonly RankedGroup[];
  groups?: readonly RankedGroup[];
  message?: string;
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
  const [common = { inputs, sample }] = at < 0 ? [] : known.splice(at, 1);
  if (known.unshift(common) > MOST_REMEMBERED) known.pop();
  return common;
}

/** Where a pod fits and why it does not fit elsewhere. Each part is worked out when it is first asked for. */
export class Analysis {
  readonly judgement: Judgement;
  readonly #common: Common;

  constructor({ view, pod }: Pick<Judgement, 'view' | 'pod'>) {
    this.judgement = judge(view, pod);
    this.#common = commonOf(this.judgement);
  }

  /** Stands for the judgements of all pods that have the same blockers, and so can key a memo. */
  get sample(): Judgement {
    return this.#common.sample;
  }

  get feasible(): readonly Node[] {
    return (this.#common.feasible ??= feasibleNodesOf(this.sample));
  }

  get selected(): readonly Node[] {
    return selectedNodes(this.judgement.view, this.judgement.pod);
  }

  /** The blocked nodes that the pod was meant for. Empty when it selects no node. */
  get nearest(): readonly RankedGroup[] {
    return (this.#common.nearest ??= nearestGroups(this.sample));
  }

  /** All blocked nodes, nearest first. */
  *groups(): Question<readonly RankedGroup[]> {
    return (this.#common.groups ??= yield* rankedGroups(this.sample, this.sample.view.nodes));
  }

  get message(): string | null {
    if (this.feasible.length > 0 || this.judgement.view.nodes.length === 0) return null;
    return (this.#common.message ??= refusalOf(this.sample));
  }
}
