/** Every reason that a Pending pod can get, device claims and scheduler-enforced affinity aside. Names are `X`. */
export const REASONS = [
  'node(s) were unschedulable',
  'node(s) had untolerated taint(s)',
  "node(s) didn't match Pod's node affinity/selector",
  "node(s) didn't satisfy plugin(s) [NodeAffinity]",
  "node(s) didn't have free ports for the requested pod ports",
  'Too many pods',
  'Insufficient cpu',
  'Insufficient memory',
  'Insufficient ephemeral-storage',
  'Insufficient hugepages-2Mi',
  'Insufficient nvidia.com/gpu',
  'node(s) had no available disk',
  'node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod',
  'node(s) exceed max volume count',
  "node(s) didn't match PersistentVolume's node affinity",
  "node(s) didn't find available persistent volumes to bind",
  'node(s) did not have enough free storage',
  'node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)',
  'node(s) had no available volume zone',
  "node(s) didn't match pod topology spread constraints (missing required label)",
  "node(s) didn't match pod topology spread constraints",
  "node(s) didn't match pod affinity rules",
  "node(s) didn't match pod anti-affinity rules",
  "node(s) didn't satisfy existing pods anti-affinity rules",
  'pod affinity terms conflict',
  'persistentvolumeclaim X not found',
  'waiting for ephemeral volume controller to create the persistentvolumeclaim X',
  'persistentvolumeclaim X bound to non-existent persistentvolume X',
  'persistentvolumeclaim X is being deleted',
  'PVC X was not created for pod X (pod is not owner)',
  'pod has unbound immediate PersistentVolumeClaims',
  'persistentvolume X not found',
];

/** The reasons in one of the real scheduler's messages, without counts or names. */
export function reasonsIn(message: string): string[] {
  return message
    .replace(/^0\/\d+ nodes are available: (.*)\.$/, '$1')
    .split(', ')
    .map((reason) => reason.replace(/^\d+ /, '').replaceAll(/"[^"]*"|(?<=PVC |for pod )\S+/g, 'X'));
}
