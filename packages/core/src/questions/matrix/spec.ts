import type { View } from '../../cluster/view.ts';
import type { Verdict } from '../../model/taints/verdict.ts';

export interface RowFilter {
  /** Words that must all be in a workload's or a pod's kind, namespace and name. */
  readonly text?: string;
  readonly namespace?: string;
  /** Keeps the rows that get this verdict on some node that is shown. */
  readonly verdict?: Verdict;
  readonly pendingOnly?: boolean;
}

export interface ColumnFilter {
  readonly nodeSelector?: string;
  /** `key[=value][:Effect]` */
  readonly taint?: string;
  /** `taints`, `pool` or `label:KEY`. */
  readonly groupBy?: string;
}

/** Which matrix is meant. */
export interface MatrixSpec extends RowFilter, ColumnFilter {
  /** Plain pods by plain nodes, with no line for a workload or a group. */
  readonly expand?: boolean;
  /** The keys of the workloads that are opened into pods. */
  readonly openRows?: readonly string[];
  /** The IDs of the groups that are opened into nodes. */
  readonly openColumns?: readonly string[];
  /** Also counts the nodes that pass every scheduler filter. */
  readonly allRules?: boolean;
}

/** The matrix shows `planned`, and marks where it differs from `current`. */
export interface Views {
  readonly current: View;
  readonly planned: View;
}
