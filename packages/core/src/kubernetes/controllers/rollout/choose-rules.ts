import type { Random } from '../../../base/random.ts';
import { isController, type Controller, type Node, type Pod } from '../../../model/records.ts';
import { DaemonSetRules } from './daemon-set.ts';
import { deploymentRules } from './deployment.ts';
import { scalingRules } from './replica-set.ts';
import { NO_MOVES, type RolloutRules } from './rules.ts';
import { statefulSetRules } from './stateful-set.ts';

interface Surroundings {
  /** The cluster's own object, before the change. */
  readonly former: Controller | undefined;
  readonly hasPods: boolean;
  /** What the new template makes. */
  readonly template: Pod;
  readonly nodes: readonly Node[];
  readonly random: Random;
}

const RECREATE = { type: 'Recreate' };

/** How many pods it wants at one time. A DaemonSet's number depends on the nodes. */
export function wantedBy({ replicas = 1, suspended, rollout }: Controller): number {
  return suspended ? 0 : Math.max(0, Math.min(replicas, rollout.completions ?? Infinity));
}

/** The rules of the workload's own controller. */
export function rulesFor(
  record: Controller | Pod,
  { former, hasPods, template, nodes, random }: Surroundings,
): RolloutRules {
  if (!isController(record)) return scalingRules(1, true, random);
  const { kind, custom, suspended, rollout } = record;
  const wanted = wantedBy(record);
  // A paused Deployment still scales the ReplicaSet that it has.
  if (rollout.paused) return scalingRules(hasPods || former ? wanted : 0, false, random);
  if (kind === 'DaemonSet')
    return new DaemonSetRules(template, custom ? undefined : rollout.strategy, nodes, random);
  if (kind === 'StatefulSet') return statefulSetRules({ ...record, replicas: wanted }, !former && !hasPods);
  if (kind === 'ReplicaSet' || kind === 'ReplicationController') return scalingRules(wanted, true, random);
  if (kind === 'CronJob' && suspended) return { wanted, sync: () => NO_MOVES, isFinal: () => false };
  // A Job's template cannot change, so a new Job takes the place of the last.
  const strategy = kind === 'Job' || kind === 'CronJob' ? RECREATE : rollout.strategy;
  return deploymentRules({
    wanted,
    strategy,
    isRescaled: former !== undefined && wantedBy(former) !== wanted,
    random,
  });
}
