import { compareDevices, DEVICE_REASONS } from './devices/round.ts';
import { compareEviction } from './eviction/round.ts';
import { compareFixes } from './fixes/round.ts';
import { compareOutcomes } from './outcome/round.ts';
import { comparePreemption } from './preemption/round.ts';
import { compareRollouts } from './rollout/round.ts';
import { REASONS } from './scheduling/reasons.ts';
import { compareScheduling } from './scheduling/round.ts';
import { compareScoring, compareStorageScores } from './scoring/round.ts';
import type { Tally } from './tally.ts';

export interface Suite {
  readonly name: string;
  /** The flag that sets its size. */
  readonly flag: string;
  /** The count in its tally that has to reach that size. */
  readonly unit: string;
  readonly size: number;
  /** One random cluster, on a control plane of its own. */
  readonly round: (seed: number, tally: Tally) => Promise<void>;
  /** What a run of the full size must have counted at least once. */
  readonly mustReach?: readonly string[];
  /** The share that may differ, where the real outcome is itself a matter of chance. */
  readonly leeway?: number;
  /** The first minor release that has what it compares. */
  readonly since?: number;
}

export const SUITES: readonly Suite[] = [
  {
    name: 'scheduling',
    flag: 'pods',
    unit: 'pods',
    size: 10_000,
    round: (seed, tally) => compareScheduling(seed, { pods: 300, fixes: 30 }, tally),
    mustReach: REASONS,
  },
  {
    name: 'devices',
    flag: 'devices',
    unit: 'pods',
    size: 2000,
    round: (seed, tally) => compareDevices(seed, 400, tally),
    mustReach: DEVICE_REASONS,
  },
  {
    name: 'scores',
    flag: 'scores',
    unit: 'pods',
    size: 2000,
    round: (seed, tally) => compareScoring(seed, 300, tally),
  },
  {
    name: 'storage',
    flag: 'storage',
    unit: 'pods',
    size: 200,
    round: (seed, tally) => compareStorageScores(seed, 300, tally),
    mustReach: ['VolumeBinding'],
    since: 33,
  },
  {
    name: 'victims',
    flag: 'victims',
    unit: 'pods',
    size: 2000,
    round: (seed, tally) => comparePreemption(seed, { pods: 300, choices: 8 }, tally),
  },
  {
    name: 'evictions',
    flag: 'evictions',
    unit: 'pods',
    size: 1000,
    round: (seed, tally) => compareEviction(seed, 26, tally),
  },
  {
    name: 'outcomes',
    flag: 'outcomes',
    unit: 'workloads',
    size: 200,
    round: (seed, tally) => compareOutcomes(seed, 10, tally),
    leeway: 0.02,
  },
  {
    name: 'rollouts',
    flag: 'rollouts',
    unit: 'rollouts',
    size: 300,
    round: (seed, tally) => compareRollouts(seed, 100, tally),
    leeway: 0.02,
  },
  {
    name: 'fixes',
    flag: 'fixes',
    unit: 'workloads',
    size: 150,
    round: (seed, tally) => compareFixes(seed, 80, tally),
    mustReach: ['a fix with a strategy', 'a fix with a resumption', 'a fix with a deletion'],
  },
];
