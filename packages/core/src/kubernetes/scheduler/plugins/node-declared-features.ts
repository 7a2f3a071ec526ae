import { NONE } from '../../../base/intern.ts';
import { memoize } from '../../../base/memoize.ts';
import type { View } from '../../../cluster/view.ts';
import type { Container, Node, Pod, PodSpec, PodSpecFields } from '../../../model/records.ts';
import { releaseOf } from '../../releases.ts';
import type { Blocker } from '../blocker.ts';
import { gap, type Gap } from '../gap.ts';
import { unlessEmpty, type Plugin } from '../plugin.ts';

type Need = Extract<Blocker, { type: 'feature-missing' }>;

function anyContainer(has: (container: Container) => unknown): (fields: PodSpecFields) => boolean {
  return ({ initContainers = [], containers = [] }) => [...initContainers, ...containers].some(has);
}

/** The other features that a kubelet declares bear only on a pod that is placed already. */
const FEATURES: readonly (readonly [feature: string, field: string, (fields: PodSpecFields) => boolean])[] = [
  [
    'RestartAllContainersOnContainerExits',
    'the restart action RestartAllContainers',
    anyContainer(({ restartPolicyRules }) =>
      restartPolicyRules?.some(({ action }) => action === 'RestartAllContainers'),
    ),
  ],
  [
    'UserNamespacesHostNetworkSupport',
    'hostNetwork with hostUsers: false',
    ({ hostNetwork, hostUsers }) => hostNetwork === true && hostUsers === false,
  ],
  ['VolumeBindMountOptions', 'bindMountOptions', anyContainer(({ volumeMounts }) => volumeMounts)],
];

const needsOf = memoize(({ fields }: PodSpec): Need[] =>
  FEATURES.filter(([, , isUsed]) => isUsed(fields)).map(([feature, field]) => ({
    type: 'feature-missing',
    feature,
    field,
  })),
);

/** A file may leave out a node's whole status. */
function isUnknown({ origin, allocatable, declaredFeatures }: Node): boolean {
  return origin !== undefined && !allocatable && !declaredFeatures;
}

const unknownNodes = memoize((nodes: readonly Node[]): readonly Gap[] => {
  const names = nodes.filter(isUnknown).map(({ name }) => name);
  return names.length > 0 ? [gap({ type: 'undeclared-nodes', nodes: names })] : NONE;
});

const anyDeclares = memoize((nodes: readonly Node[]) => nodes.some((node) => node.declaredFeatures));

/** What a node's kubelet must declare to be given this pod. */
export function neededFeatures(view: View, { spec }: Pod): readonly Need[] {
  const needs = needsOf(spec);
  return needs.length > 0 && (releaseOf(view).NodeDeclaredFeatures || anyDeclares(view.nodes)) ? needs : NONE;
}

export const nodeDeclaredFeatures: Plugin = {
  name: 'NodeDeclaredFeatures',
  filter: {
    reads: { pod: ['spec'] },
    prepare(pod, view) {
      const needs = neededFeatures(view, pod);
      if (needs.length === 0) return {};
      return {
        test: ({ node }) =>
          isUnknown(node)
            ? undefined
            : unlessEmpty(needs.filter(({ feature }) => !node.declaredFeatures?.includes(feature))),
        notChecked: unknownNodes(view.nodes),
      };
    },
  },
};
