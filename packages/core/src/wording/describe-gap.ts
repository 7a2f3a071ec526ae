import { counted, listed } from '../base/text/phrases.ts';
import { coverageGap } from '../cluster/coverage.ts';
import type { View } from '../cluster/view.ts';
import { isDeviceGap, type Gap, type UnreadRule } from '../kubernetes/scheduler/gap.ts';

const RULES: Readonly<Record<UnreadRule, (claim?: string) => string>> = {
  'host-ports': () => 'Host ports',
  room: () => 'Room left on each node',
  'topology-spread': () => 'Topology spread',
  'pod-affinity': () => 'Pod affinity and anti-affinity',
  'volume-limits': () => 'Volume limits',
  'free-storage': () => 'Free storage',
  'free-volumes': () => 'Volumes that a claim could bind to',
  claim: (claim) => `Claim ${claim}`,
  'claim-volume': (claim) => `Where the volume of claim ${claim} is`,
  'claim-binding': (claim) => `How claim ${claim} binds`,
  devices: (claim) => `Devices for ${claim}`,
};

/** A line for `notChecked`. */
export function describeGap(view: View, gap: Gap): string {
  switch (gap.type) {
    case 'unread': {
      const why = coverageGap(view.coverage(gap.kind)) ?? 'some were not read';
      return `${RULES[gap.rule](gap.claim)}: not every ${gap.kind} is known (${why}).`;
    }
    case 'unsized-nodes':
      return `Resources: the files give no size for ${counted(gap.nodes.length, 'node')} (${listed(gap.nodes)}).`;
    case 'undeclared-nodes':
      return `Declared features: the files give no status for ${counted(gap.nodes.length, 'node')} (${listed(gap.nodes)}).`;
    case 'devices':
      return `Devices: ${gap.why}.`;
    case 'claim-not-made':
      return `Claim ${gap.claim}: it does not exist until this is deployed.`;
  }
}

/** A gap does not say whose pod met it, so a claim is named only to those who see every namespace. */
export function describeGapsOfAnyPod(view: View, gaps: readonly Gap[]): string[] {
  if (view.audience === 'all') return gaps.map((gap) => describeGap(view, gap));
  const lines = gaps.map((gap) => {
    if (gap.type === 'unsized-nodes' || (gap.type === 'unread' && !gap.claim)) return describeGap(view, gap);
    return `The ${isDeviceGap(gap) ? 'devices' : 'claims'} of some pods: not all that they depend on is known.`;
  });
  return [...new Set(lines)];
}
