import type { KnownTaint } from '../known-taint.ts';

const disrupted = {
  effects: ['NoSchedule'],
  category: 'termination',
  owner: 'Karpenter',
  reverted: 'yes',
  onRemoval: 'Karpenter puts it back while it is terminating the node.',
  remedy:
    'Wait. To keep Karpenter from choosing a node, annotate it or its pods with karpenter.sh/do-not-disrupt.',
} as const;

export const KARPENTER: readonly KnownTaint[] = [
  {
    ...disrupted,
    key: 'karpenter.sh/disrupted',
    meaning: 'Karpenter is consolidating or terminating the node.',
  },
  {
    ...disrupted,
    key: 'karpenter.sh/disruption',
    value: 'disrupting',
    meaning: 'Karpenter, before version 1, is consolidating or terminating the node.',
  },
  {
    key: 'karpenter.sh/unregistered',
    effects: ['NoExecute'],
    category: 'start-up',
    meaning: "Karpenter has not yet given the node its pool's labels and taints.",
    owner: 'Karpenter',
    reverted: 'no',
    onRemoval: "Nothing puts it back, and pods can land on the node before its pool's taints do.",
    remedy: "Check Karpenter's log and the node's NodeClaim.",
    agent: { name: 'Karpenter', scope: 'cluster', pattern: /^karpenter$/ },
  },
];
