import { daemonSetAllowance } from '../kubernetes/controllers/rollout/daemon-set.ts';
import { deploymentAllowance } from '../kubernetes/controllers/rollout/deployment.ts';
import type { Controller, Strategy } from '../model/records.ts';

/** A strategy under which no old pod may go before a new one is ready, and its cure. */
export interface SurgeOnly {
  /** A clause, such as `maxUnavailable is 0`. */
  readonly setting: string;
  /** The fields to set, as they are written in YAML. */
  readonly cure: string;
  readonly rollingUpdate: NonNullable<Strategy['rollingUpdate']>;
}

export function surgeOnlyOf(
  { kind, custom, rollout: { strategy } }: Controller,
  wanted: number,
): SurgeOnly | undefined {
  if (custom || (strategy?.type ?? 'RollingUpdate') !== 'RollingUpdate') return undefined;
  if (kind === 'DaemonSet' && daemonSetAllowance(strategy, wanted).maxUnavailable === 0)
    return {
      setting: 'maxSurge is set',
      cure: 'maxSurge: 0 and maxUnavailable: 1',
      rollingUpdate: { maxSurge: 0, maxUnavailable: 1 },
    };
  if (kind !== 'Deployment' || deploymentAllowance(strategy, wanted).maxUnavailable > 0) return undefined;
  const written = strategy?.rollingUpdate?.maxUnavailable ?? '25%';
  return {
    setting: `maxUnavailable ${written === 0 ? 'is 0' : `${written} rounds down to 0`}`,
    cure: 'maxUnavailable: 1',
    rollingUpdate: { ...strategy?.rollingUpdate, maxUnavailable: 1 },
  };
}
