import type { Effect } from '@taintmap/core';
import type { IconName } from './icon-paths.ts';
import type { Tone } from './tone.ts';

interface EffectLook {
  readonly icon: IconName;
  readonly tone: Tone;
  readonly meaning: string;
}

export const EFFECT_LOOKS: Readonly<Record<Effect, EffectLook>> = {
  PreferNoSchedule: { icon: 'wave', tone: 'info', meaning: 'New pods go elsewhere if they can.' },
  NoSchedule: { icon: 'ban', tone: 'warning', meaning: 'New pods are kept out. Running pods stay.' },
  NoExecute: {
    icon: 'eject',
    tone: 'danger',
    meaning: 'New pods are kept out, and running pods are deleted.',
  },
};

const UNKNOWN: EffectLook = { icon: 'help', tone: 'neutral', meaning: 'Kubernetes has no such effect.' };

export function lookOfEffect(effect: string): EffectLook {
  return Object.entries(EFFECT_LOOKS).find(([name]) => name === effect)?.[1] ?? UNKNOWN;
}
