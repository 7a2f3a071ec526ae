import { counted, formatCount } from '../../base/text/phrases.ts';
import type { Span, Tone } from '../document/document.ts';
import type { EvictedWorkload, Outcome } from '../schemas/impact.ts';

type Fates = EvictedWorkload['fates'];
type Fate = keyof Fates;

export const SIMULATION = 'Placement is a simulation: the scheduler may choose other nodes.';

/** Worst first. */
const FATES: Readonly<Record<Fate, { readonly words: string; readonly tone: Tone }>> = {
  stranded: { words: 'stranded', tone: 'danger' },
  'at-risk': { words: 'at risk', tone: 'warning' },
  'not-recreated': { words: 'not made again', tone: 'warning' },
  returns: { words: 'made again in place', tone: 'warning' },
  'waits-for-pool': { words: 'waiting for a pool', tone: 'info' },
  unknown: { words: 'spared if reverted in time', tone: 'neutral' },
  placed: { words: 'placed', tone: 'success' },
};

/** What becomes of a workload's replacements. */
export function fateBadges(fates: Fates): Span {
  const present = (Object.keys(FATES) as Fate[]).filter((fate) => fates[fate] > 0);
  return {
    type: 'badges',
    badges: present.map((fate) => ({
      text: `${formatCount(fates[fate])} ${FATES[fate].words}`,
      tone: FATES[fate].tone,
    })),
  };
}

export function fateOf({ fate, to }: { readonly fate: Fate; readonly to?: string }): string {
  return to ? `replacement on ${to}` : FATES[fate].words;
}

/** What follows from the first deletions, as the rest of a sentence about their cause. */
export function harmClauses({ preempted, mayBePreempted, stranded, atRisk }: Outcome): string[] {
  const isCertain = preempted.certain ?? preempted.workloads.items.some(({ certain }) => certain);
  const clauses = [
    preempted.pods > 0 &&
      `${isCertain ? 'gets' : 'may get'} ${counted(preempted.pods, 'other pod')} preempted`,
    preempted.pods === 0 && mayBePreempted.total > 0 && 'may get other pods preempted',
    stranded.total > 0 && `strands ${counted(stranded.total, 'workload')}`,
    atRisk.total > 0 && `puts ${counted(atRisk.total, 'workload')} at risk`,
  ];
  return clauses.filter((clause) => clause !== false);
}
