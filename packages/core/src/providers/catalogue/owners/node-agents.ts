import type { KnownTaint } from '../known-taint.ts';

const cilium = {
  value: 'true',
  effects: ['NoExecute', 'NoSchedule'],
  category: 'start-up',
  meaning:
    "The node waits for Cilium's agent. The pool sets it, and Cilium's operator clears it once the agent is Ready.",
  owner: 'Cilium',
  reverted: 'depends',
  onRemoval: "It comes back only if Cilium's operator runs with --set-cilium-node-taints.",
  remedy: "Repair the Cilium agent on the node, and check that Cilium's operator runs.",
  unverified: 'Exactly when --set-cilium-node-taints puts it back.',
  agent: { name: 'the Cilium agent', scope: 'node', pattern: /^(cilium|cilium-agent|anetd)$/ },
} as const;

const agentNotReady = {
  effects: ['NoExecute', 'NoSchedule'],
  category: 'start-up',
  reverted: 'no',
  onRemoval: "Nothing puts it back, but the pool's next node starts with it.",
} as const;

/** Start-up taints that a pool sets and that an agent on the node clears. */
export const NODE_AGENTS: readonly KnownTaint[] = [
  { ...cilium, key: 'node.cilium.io/agent-not-ready' },
  { ...cilium, key: 'ignore-taint.cluster-autoscaler.kubernetes.io/cilium-agent-not-ready' },
  {
    ...agentNotReady,
    key: 'cni.istio.io/not-ready',
    effects: ['NoSchedule'],
    meaning:
      "The node waits for istio-cni. The pool sets it, and istiod's optional untaint controller clears it.",
    owner: 'Istio',
    remedy: "Repair istio-cni on the node, and turn on istiod's untaint controller.",
    unverified: 'That nothing puts it back.',
    agent: { name: 'istio-cni', scope: 'node', pattern: /^istio-cni(-node)?$/ },
  },
  {
    ...agentNotReady,
    key: 'ebs.csi.aws.com/agent-not-ready',
    meaning: 'The node waits for the EBS CSI driver, which clears this taint in its first ten minutes.',
    owner: 'the EBS CSI driver',
    remedy: 'Repair or restart the ebs-csi-node pod on the node.',
    agent: { name: 'the EBS CSI node pod', scope: 'node', pattern: /ebs-csi-(driver-)?node/ },
  },
  {
    ...agentNotReady,
    key: 'efs.csi.aws.com/agent-not-ready',
    meaning: 'The node waits for the EFS CSI driver, which clears this taint when it starts.',
    owner: 'the EFS CSI driver',
    remedy: 'Repair or restart the efs-csi-node pod on the node.',
    agent: { name: 'the EFS CSI node pod', scope: 'node', pattern: /efs-csi-(driver-)?node/ },
  },
  {
    ...agentNotReady,
    key: '*/agent-not-ready',
    meaning: "By convention, the node waits for the agent that the key's prefix names.",
    owner: "the agent that the key's prefix names",
    reverted: 'unknown',
    onRemoval: 'That depends on the agent.',
    remedy: "Repair or restart the agent's pod on the node.",
    unverified: 'All of it: only the form of the key is known.',
  },
  {
    ...agentNotReady,
    key: 'readiness.k8s.io/*',
    effects: ['NoSchedule'],
    meaning: 'The node does not yet meet a readiness rule. Karpenter counts it as a start-up taint.',
    owner: 'the Node Readiness Controller',
    reverted: 'unknown',
    onRemoval: 'That depends on the rule.',
    remedy: 'Find the readiness rule with this taint, and repair what it waits for.',
    unverified: 'Whether the controller puts it back.',
  },
];
