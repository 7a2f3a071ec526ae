import { NOW } from '../../../testing/objects.ts';

export const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';
export const HOSTNAME = 'kubernetes.io/hostname';
export const ZONE = 'topology.kubernetes.io/zone';

export function secondsAgo(seconds) {
  return new Date(NOW - seconds * 1000).toISOString();
}

export function object(apiVersion, kind, metadata, rest = {}) {
  return { apiVersion, kind, metadata, ...rest };
}

export function event(kind, name, reason, message, age = 30) {
  const involvedObject = { kind, namespace: 'default', name };
  const metadata = { namespace: 'default', name: `${name}.${reason}.${age}` };
  return object('v1', 'Event', metadata, { involvedObject, reason, message, lastTimestamp: secondsAgo(age) });
}

/** The status of a pod that the scheduler refused. */
export function refused(message, age = 120) {
  const condition = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message };
  return { conditions: [{ ...condition, lastTransitionTime: secondsAgo(age) }] };
}

export function requiring(...matchExpressions) {
  return {
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions }] },
    },
  };
}

export function apartFrom(matchLabels, topologyKey = HOSTNAME) {
  const terms = [{ labelSelector: { matchLabels }, topologyKey }];
  return { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } };
}

export function spreadOver(topologyKey, matchLabels, more = {}) {
  return [
    { topologyKey, labelSelector: { matchLabels }, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', ...more },
  ];
}

/** The claim `data`, bound to a volume that only nodes with this label can reach. */
export function claimAt(key, value) {
  const nodeAffinity = {
    required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values: [value] }] }] },
  };
  const annotations = { 'pv.kubernetes.io/bind-completed': 'yes' };
  return [
    object('v1', 'PersistentVolume', { name: 'disk' }, { spec: { nodeAffinity } }),
    object(
      'v1',
      'PersistentVolumeClaim',
      { name: 'data', namespace: 'default', annotations },
      { spec: { volumeName: 'disk' }, status: { phase: 'Bound' } },
    ),
  ];
}

export const MOUNTS_DATA = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
