import type { View } from '../../../cluster/view.ts';
import type { Node, Pod, PodSpecFields } from '../../../model/records.ts';
import type { Change } from '../../../simulation/plan/plan.ts';
import type { RankedGroup } from '../../../placement/nearness.ts';
import type { Step } from '../../../wording/json-patch.ts';

/** Lower is better. A fix's rank is the sum of its remedies'. */
export const RANK = {
  correction: 1,
  honourTaints: 2,
  clearStartupTaint: 2,
  tolerate: 3,
  trimRequests: 4,
  uncordon: 6,
  cutRequests: 8,
  dropSelector: 9,
  removeTaint: 10,
  /** Added where the nodes are not those that the pod was meant for. */
  elsewhere: 2,
  controlPlane: 100,
} as const;

/** One change, to the pod's spec or to nodes, that clears some of a group's blockers. */
export interface Remedy {
  /** A clause in the imperative. Two remedies with the same words are the same. */
  readonly summary: string;
  readonly rank: number;
  readonly costs: readonly string[];
  /** Steps from the root of a pod's spec, made for these very fields. Undefined where they lack what is to change. */
  readonly edit?: (fields: PodSpecFields) => readonly Step[] | undefined;
  /** Kubernetes lets this be done to a pod that exists. */
  readonly inPlace?: boolean;
  /** It makes do with less, so that repeating it would fit anything anywhere. */
  readonly shrinks?: boolean;
  /** It lets every other pod into a reserved pool too. */
  readonly opensPool?: boolean;
  readonly nodeChanges?: { readonly nodes: readonly Node[]; readonly changes: readonly Change[] };
}

export interface Obstacle {
  readonly view: View;
  readonly pod: Pod;
  /** The fix is written into a pod that exists, and not into a template or a manifest. */
  readonly isLivePod: boolean;
  readonly group: RankedGroup;
  /** The group's most promising node. */
  readonly node: Node;
}
