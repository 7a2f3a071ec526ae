import { formatCount, formatSeconds } from '../../base/text/phrases.ts';
import type { Span, Tone } from '../document/document.ts';
import type { Impact } from '../schemas/impact.ts';

export type EvictedWorkload = Impact['evictions']['workloads']['items'][number];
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

export function afterWhen(seconds: number): string {
  return seconds === 0 ? 'at once' : `after ${formatSeconds(seconds)}`;
}

/** Follows the name of a pod that is deleted. */
export function podStory({ node, afterSeconds, fate, to }: EvictedWorkload['pods']['items'][number]): string {
  return `on ${node}, ${afterWhen(afterSeconds)}; ${to ? `replacement on ${to}` : FATES[fate].words}`;
}
