import type { Taint } from '../../model/taint.ts';
import type { Pool, Propagation } from '../../providers/pools/pool.ts';
import type { Change } from '../../simulation/plan/plan.ts';

export interface OwnerRequest {
  readonly pool: Pool;
  /** Cordons are left out: a pool has none. */
  readonly changes: readonly Change[];
  /** For the taints that are added to a Cluster API object. */
  readonly propagation: Propagation;
  /** The kubeconfig context of the nodes, from which a cloud's names for the cluster can often be read. */
  readonly context?: string | undefined;
  readonly managementContext?: string | undefined;
}

export interface PatchOperation {
  readonly op: 'test' | 'add' | 'remove';
  readonly path: string;
  readonly value?: unknown;
}

export type Generated =
  | {
      readonly type: 'command';
      /** What the command changes: `Cluster fleet/prod`. */
      readonly target: string;
      readonly command: string;
      /** Shows the pool's real taints, where the command replaces a list that was only inferred. */
      readonly check?: string;
      /** The pool's taints afterwards. */
      readonly taints: readonly (Taint & { readonly propagation?: string })[];
      readonly warnings: readonly string[];
      readonly notes: readonly string[];
    }
  | { readonly type: 'unavailable'; readonly reason: string };

export function unavailable(reason: string): Generated {
  return { type: 'unavailable', reason };
}

export const ALREADY_SO = unavailable('The pool already has these taints, so there is nothing to change.');
