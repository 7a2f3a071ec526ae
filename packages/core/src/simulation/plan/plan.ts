import type { Effect } from '../../model/taint.ts';

/** An intention, applied to whatever taints the node has when it is read. */
export type Change =
  /** Replaces the value of a taint with the same key and effect. */
  | {
      readonly type: 'add';
      readonly taint: {
        readonly key: string;
        readonly value?: string;
        readonly effect: Effect;
        /** Only where an undo puts a taint back as it was. */
        readonly timeAdded?: string;
      };
      /** Only while the taint has this value or, with null, while the node has no such taint. */
      readonly ifValue?: string | null;
    }
  /** Without an effect, removes the key under every effect. */
  | {
      readonly type: 'remove';
      readonly key: string;
      readonly effect?: Effect;
      /** Only while the taint has this value. */
      readonly ifValue?: string;
    }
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
  /** The history entry that this plan reverses. */
  readonly undoes?: string;
  /** The history entry that this plan completes. */
  readonly retries?: string;
}

/** One node, with the changes of every edit that names it. */
export interface NodeIntent extends NodeTarget {
  readonly changes: readonly Change[];
}

/** In the order in which the plan first names them. */
export function intentsOf(plan: Plan): NodeIntent[] {
  const intents = new Map<string, NodeIntent>();
  for (const { nodes, changes } of plan.edits) {
    for (const { name, uid } of nodes) {
      const key = `${name}/${uid}`;
      const earlier = intents.get(key)?.changes;
      intents.set(key, { name, uid, changes: earlier ? [...earlier, ...changes] : changes });
    }
  }
  return [...intents.values()];
}
