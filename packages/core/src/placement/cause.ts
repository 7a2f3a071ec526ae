import type { Blocker } from '../kubernetes/scheduler/index.ts';
import { formatTaint, classOfTaint } from '../model/taints/identity.ts';

/** A closed list, so that it can label a metric. */
export const CAUSE_TYPES = [
  'taint',
  'cordon',
  'selector',
  'resources',
  'host-port',
  'volume',
  'devices',
  'spread',
  'affinity',
  'rollout',
  'unchecked',
  'no-nodes',
  'refused',
  'kubelet',
  'platform',
  'not-created',
  'gated',
  'scheduler',
  'nominated',
  'image',
  'mount',
  'starting',
  'deleting',
  'fits',
] as const;

export type CauseType = (typeof CAUSE_TYPES)[number];

/** The main reason why a pod is not running. Pods with the same title are listed together. */
export interface Cause {
  readonly type: CauseType;
  readonly title: string;
}

export interface Diagnosis {
  readonly cause: Cause;
  /** One sentence, with one cause. */
  readonly summary: string;
  /** What else a reader needs so as not to be misled by the summary. */
  readonly details?: string[];
  readonly advice?: readonly string[];
}

export function causeOf(blocker: Blocker): Cause {
  switch (blocker.type) {
    case 'cordoned':
      return { type: 'cordon', title: 'Cordoned nodes' };
    case 'taint':
      return { type: 'taint', title: `Taint ${formatTaint(classOfTaint(blocker.taint))}` };
    case 'node-name':
    case 'node-selector':
    case 'node-affinity':
      return { type: 'selector', title: 'No node is selected' };
    case 'host-port':
      return { type: 'host-port', title: 'Host port in use' };
    case 'resource':
      return {
        type: 'resources',
        title: blocker.resource === 'pods' ? 'Too many pods' : `Not enough ${blocker.resource}`,
      };
    case 'disk-in-use':
    case 'claim-in-use':
      return { type: 'volume', title: 'Volume in use' };
    case 'volume-limit':
      return { type: 'volume', title: 'Too many volumes' };
    case 'driver-missing':
      return { type: 'volume', title: 'CSI driver not installed' };
    case 'volume-affinity':
    case 'volume-zone':
      return { type: 'volume', title: 'Volume out of reach' };
    case 'no-volume':
    case 'no-storage-capacity':
    case 'volume-missing':
      return { type: 'volume', title: 'No volume for a claim' };
    case 'spread-label':
    case 'spread-skew':
      return { type: 'spread', title: 'Topology spread' };
    case 'devices': {
      const [first] = blocker.tainted;
      if (blocker.why === 'taken' && first)
        return { type: 'devices', title: `Device taint ${formatTaint(first.taint)}` };
      return {
        type: 'devices',
        title: `No ${blocker.why === 'taken' ? 'free' : 'fitting'} ${blocker.deviceClassName} device`,
      };
    }
    case 'devices-elsewhere':
      return { type: 'devices', title: 'Devices out of reach' };
    case 'feature-missing':
      return { type: 'kubelet', title: `No kubelet has ${blocker.feature}` };
    case 'pod-affinity':
      return { type: 'affinity', title: 'Pod affinity' };
    case 'anti-affinity':
    case 'existing-anti-affinity':
      return { type: 'affinity', title: 'Pod anti-affinity' };
  }
}
