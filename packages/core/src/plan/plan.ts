import type { Effect } from '../model/taint.ts';

/** An intention, applied to whatever taints the node has when it is read. */
export type Change =
  /** Replaces the value of a taint with the same key and effect. */
  | {
      readonly type: 'add';
      readonly taint: { readonly key: string; readonly value?: string; readonly effect: Effect };
    }
  /** Without an effect, removes the key under every effect. */
  | { readonly type: 'remove'; readonly key: string; readonly effect?: Effect }
  | { readonly type: 'cordon' }
  | { readonly type: 'uncordon' };

/** A new node that reuses a name is another node. */
export interface NodeTarget {
  readonly name: string;
  readonly uid: string;
}

export interface Edit {
  /** Fixed when the edit is staged: a node that joins the pool later is not part of it. */
  readonly nodes: readonly NodeTarget[];
  /** How the nodes were chosen, for display: `pool gpu`, `zone=a`. */
  readonly chosenBy?: string;
  readonly changes: readonly Change[];
}

/** Edits apply in order. */
export interface Plan {
  readonly version: 1;
  /** The identity of the one cluster that it may be applied to. */
  readonly cluster: string;
  readonly edits: readonly Edit[];
}
