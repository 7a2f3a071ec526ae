import type { Taint } from '../../model/taint.ts';
import type { Pool, Propagation } from '../../providers/pools/pool.ts';
import type { Change } from '../../simulation/plan/plan.ts';
import type { Destination } from '../../wording/kubectl.ts';

export interface OwnerRequest {
  readonly pool: Pool;
  /** Cordons are left out: a pool has none. */
  readonly changes: readonly Change[];
  /** For the taints that are added to a Cluster API object. */
  readonly propagation: Propagation;
  /** Of the nodes. A cloud's names for the cluster can often be read from its context. */
  readonly destination: Destination | undefined;
  readonly managementContext?: string | undefined;
}

export type Generated =
  | {
      readonly type: 'command';
      /** What the command changes: `Cluster fleet/prod`. */
      readonly target: string;
      readonly command: string;
      /** Shows the pool's real taints, where they were only inferred from its nodes. */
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
