import type { Capacity, KnownTaint, Durability, TaintAge } from '@taintmap/api';
import { formatAmount, formatSeconds } from '@taintmap/core';
import type { IconName } from '../../ui/icon-paths.ts';
import type { Tone } from '../../ui/tone.ts';

export const CATEGORY_NAMES: Readonly<Record<KnownTaint['category'], string>> = {
  condition: 'Node condition',
  fault: 'Fault',
  'start-up': 'Start-up',
  termination: 'Termination',
  cordon: 'Cordon',
  autoscaler: 'Scaling or rollout',
  'control-plane': 'Control plane',
  reserved: 'Reserved',
  custom: 'Custom',
};

export const AGE_BASES: Readonly<Record<TaintAge['basis'], string>> = {
  'node-created': 'Since its node was created',
  timeline: 'From the timeline',
  'time-added': 'From the taint’s timeAdded',
  autoscaler: 'From the autoscaler’s timestamp',
  condition: 'Since the condition last changed',
  'last-write': 'Since the node’s taints were last written, so it may be older',
  'first-seen': 'Since taintmap first saw it, so it may be older',
};

export function formatAge({ seconds, isLowerBound }: TaintAge): string {
  const rounded = seconds < 60 ? seconds : seconds - (seconds % 60);
  return `${isLowerBound ? '≥ ' : ''}${formatSeconds(rounded)}`;
}

/** `48 cpu · 192Gi · 8 nvidia.com/gpu`. */
export function formatCapacity({ allocatable: { cpu, memory, ...extended } }: Capacity): string {
  return [
    ...(cpu
      ? [`${(cpu / 1000).toLocaleString('en-US', { maximumFractionDigits: cpu < 10_000 ? 1 : 0 })} cpu`]
      : []),
    ...(memory ? [formatAmount('memory', memory)] : []),
    ...Object.entries(extended).map(([name, amount]) => `${amount.toLocaleString('en-US')} ${name}`),
  ].join(' · ');
}

export function capitalised(text: string): string {
  return /^(cluster-autoscaler|kubeadm|istio)/.test(text)
    ? text
    : text.charAt(0).toUpperCase() + text.slice(1);
}

interface DurabilityLook {
  readonly icon: IconName;
  readonly tone: Tone;
  readonly label: string;
}

export function lookOfDurability(
  { reverted, nextNode }: Durability,
  action: 'add' | 'remove',
): DurabilityLook {
  if (reverted)
    return { icon: 'refresh', tone: 'warning', label: action === 'add' ? 'will be undone' : 'comes back' };
  if (nextNode === 'missing' || nextNode === 'other-value')
    return { icon: 'node', tone: 'info', label: 'not on new nodes' };
  if (nextNode === 'returns') return { icon: 'node', tone: 'info', label: 'back on new nodes' };
  return { icon: 'check', tone: 'neutral', label: action === 'add' ? 'lasts' : 'stays removed' };
}
