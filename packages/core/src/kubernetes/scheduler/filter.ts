import type { View } from '../../cluster/view.ts';
import type { Node, Pod } from '../../model/records.ts';
import type { Blocker, FilterName, Rejection } from './blocker.ts';

/** Every blocker of one filter on one node, the scheduler's own first. Undefined when the node passes. */
export type NodeTest = (node: Node) => readonly Blocker[] | undefined;

export interface Prepared {
  /** Absent when the filter has nothing to say of this pod. */
  readonly test?: NodeTest;
  readonly rejection?: Omit<Rejection, 'filter'>;
  /** The only nodes that the scheduler looks at. */
  readonly onlyNodes?: ReadonlySet<string>;
  /** Input that could not be read, as sentences. It rules out no node. */
  readonly notChecked?: readonly string[];
}

/** One of the scheduler's filter plugins. It prepares once for a pod, then tests many nodes. */
export interface Filter {
  readonly name: FilterName;
  /** Whether the scheduler's message counts all of a node's reasons from this filter, and not just the first. */
  readonly reportsAll?: true;
  prepare(pod: Pod, view: View): Prepared;
}

export function unlessEmpty(blockers: readonly Blocker[]): readonly Blocker[] | undefined {
  return blockers.length > 0 ? blockers : undefined;
}
