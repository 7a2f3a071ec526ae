import type { View } from '../../cluster/view.ts';
import type { Toleration } from '../../model/taint.ts';
import type { Verdict } from '../../model/taints/verdict.ts';

export interface RowFilter {
  /** Words that must all be in a workload's or a pod's kind, namespace and name. */
  readonly text?: string;
  /**
   * With `any`, a word that names no workload or pod keeps the nodes whose name, pool or taints hold it. With
   * `nodes`, so does a word that names both.
   */
  readonly textIn?: 'workloads' | 'any' | 'nodes';
  readonly namespace?: string;
  /** Keeps the rows that get this verdict on some node that is shown. */
  readonly verdict?: Verdict;
  readonly pendingOnly?: boolean;
  /** Keeps the pods that run despite a taint. */
  readonly despiteOnly?: boolean;
  /** Keeps the nodes whose taints the plan changes, and the rows whose verdict changes on one of them. */
  readonly changedOnly?: boolean;
}

export interface ColumnFilter extends Pick<RowFilter, 'changedOnly'> {
  readonly nodeSelector?: string;
  /** `key[=value][:Effect]` */
  readonly taint?: string;
  readonly failedOnly?: boolean;
  /** `taints`, `auto`, `pool` or `label:KEY`. */
  readonly groupBy?: string;
  /** Plain pods by plain nodes, with no line for a workload or a group. */
  readonly expand?: boolean;
}

export interface RowOrder {
  readonly sort?: 'name' | 'alike' | 'size' | 'problems';
  readonly fold?: 'none' | 'alike' | 'namespace';
}

/** Which matrix is meant. */
export interface MatrixSpec extends RowFilter, ColumnFilter, RowOrder {
  /** The workloads that are opened into pods, and the blocks that are opened into workloads. */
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
  /** By `refKey`, what workloads tolerated in `current`, where a comparison changes that. */
  readonly formerTolerations?: ReadonlyMap<string, readonly Toleration[]>;
}

/** What opens only those nodes of a group that have transient taints. */
export function transientId(group: string): string {
  return `transient:${group}`;
}
