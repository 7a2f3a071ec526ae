import { memoize } from '../../base/memoize.ts';
import { isControllerTaint } from '../../kubernetes/controllers/node-lifecycle.ts';
import type { Taint } from '../../model/taint.ts';
import type { KnownTaint } from './known-taint.ts';
import { ADMINISTRATOR } from './owners/administrator.ts';
import { AWS } from './owners/aws.ts';
import { AZURE } from './owners/azure.ts';
import { CLOUD_CONTROLLER } from './owners/cloud-controller.ts';
import { CLUSTER_API } from './owners/cluster-api.ts';
import { CLUSTER_AUTOSCALER } from './owners/cluster-autoscaler.ts';
import { GOOGLE } from './owners/google.ts';
import { INSTALLERS } from './owners/installers.ts';
import { KARPENTER } from './owners/karpenter.ts';
import { NODE_AGENTS } from './owners/node-agents.ts';
import { NODE_CONTROLLER } from './owners/node-controller.ts';

export const CATALOGUE: readonly KnownTaint[] = [
  ...NODE_CONTROLLER,
  ...INSTALLERS,
  ...CLOUD_CONTROLLER,
  ...CLUSTER_AUTOSCALER,
  ...KARPENTER,
  ...CLUSTER_API,
  ...NODE_AGENTS,
  ...AWS,
  ...AZURE,
  ...GOOGLE,
  ...ADMINISTRATOR,
];

const BY_KEY = new Map(CATALOGUE.map((entry) => [entry.key, entry]));
const PREFIXED = CATALOGUE.filter(({ key }) => key.endsWith('*'));
const SUFFIXED = CATALOGUE.filter(({ key }) => key.startsWith('*'));

/** The node controller leaves its own keys alone under an effect that it never uses. */
function setByHand(entry: KnownTaint): KnownTaint {
  return {
    ...entry,
    category: 'fault',
    meaning: 'A key of the node controller, with an effect that the controller never sets or clears.',
    owner: 'whoever set it',
    reverted: 'no',
    onRemoval: 'The node controller does not put it back.',
    remedy: 'Check that the node is healthy, then remove the taint by hand.',
  };
}

export const knownTaint = memoize((taint: Taint): KnownTaint | undefined => {
  const entry =
    BY_KEY.get(taint.key) ??
    PREFIXED.find(({ key }) => taint.key.startsWith(key.slice(0, -1))) ??
    SUFFIXED.find(({ key }) => taint.key.endsWith(key.slice(1)));
  if (!entry || (entry.onlyThisValue && entry.value !== taint.value)) return undefined;
  return NODE_CONTROLLER.includes(entry) && !isControllerTaint(taint) ? setByHand(entry) : entry;
});
