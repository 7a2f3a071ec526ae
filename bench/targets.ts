import type { Shape } from './cluster/nodes.ts';

export interface Targets {
  readonly launchOverFloor?: number;
  readonly memoryMiB?: number;
  readonly readyMiB?: number;
  readonly crowdMiB?: number;
  /** The chart's limit for this size. */
  readonly sharedMiB?: number;
  readonly shortMs?: number;
  readonly explanationMs?: number;
  readonly firstOverLater?: number;
  readonly longMs?: number;
  readonly settledMs?: number;
  readonly changeMs?: number;
  readonly frameMs?: number;
  readonly mapMs?: number;
  readonly heapMiB?: number;
  readonly dumpOverParsing?: number;
}

/** What ten times the input may cost. */
export const MOST_GROWTH = 12;

/** For `explain -f` on the hard shape: against the ordinary shape's time, and in all. */
export const HARD_DUMP = { overOrdinary: 2, memoryMiB: 600 };

const EVERY_SIZE = {
  launchOverFloor: 1.5,
  firstOverLater: 1.5,
  changeMs: 1000,
  frameMs: 8,
  mapMs: 1000,
  heapMiB: 100,
  dumpOverParsing: 2.5,
};

/** The hard shape and the other sizes are measured, but have no target. */
export function targetsFor({ pods, hard }: Shape): Targets {
  if (hard) return {};
  if (pods === 30_000)
    return {
      ...EVERY_SIZE,
      readyMiB: 200,
      memoryMiB: 250,
      crowdMiB: 400,
      sharedMiB: 512,
      shortMs: 50,
      explanationMs: 30,
      longMs: 500,
      settledMs: 2000,
    };
  return pods === 150_000
    ? {
        ...EVERY_SIZE,
        readyMiB: 350,
        memoryMiB: 600,
        sharedMiB: 1024,
        shortMs: 100,
        explanationMs: 80,
        longMs: 2000,
        settledMs: 5000,
      }
    : {};
}
