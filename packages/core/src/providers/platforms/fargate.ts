import type { View } from '../../cluster/view.ts';
import type { Pod } from '../../model/records.ts';
import { isNodeOf, type VirtualNodes } from './virtual-nodes.ts';

export const FARGATE: VirtualNodes = {
  name: 'Fargate',
  label: { key: 'eks.amazonaws.com/compute-type', value: 'fargate' },
  limit: 'a Fargate node holds only the one pod that it was made for',
};

export const FARGATE_PROFILES =
  'A pod runs on Fargate only if a Fargate profile matches its namespace and labels when it is created. No toleration or selector puts it there.';

/** EKS gives this scheduler to each new pod that a profile matches, and makes a node for it. */
export function isFargatePod({ spec }: Pod): boolean {
  return spec.fields.schedulerName === 'fargate-scheduler';
}

function fargateNamespaces(view: View): ReadonlySet<string> {
  const nodes = view.nodes.filter((node) => isNodeOf(FARGATE, node));
  return new Set(nodes.flatMap(({ name }) => view.podsOn(name).map(({ namespace }) => namespace)));
}

/** Profiles are not in the Kubernetes API, but one covers at least part of a namespace that has pods on Fargate. */
export function mayMatchProfile(view: View, pod: Pod): boolean {
  return pod.uid === '' && view.memo(fargateNamespaces).has(pod.namespace);
}
