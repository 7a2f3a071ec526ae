import { groupsOf } from '../../../../base/grouping.ts';
import { memoize } from '../../../../base/memoize.ts';
import { heldLabels } from '../../../../cluster/anti-affinity-labels.ts';
import type { View } from '../../../../cluster/view.ts';
import type { ControllerKind } from '../../../../model/kinds.ts';
import { ownerIn } from '../../../../model/object.ts';
import type { Plain, Pod, SpreadConstraint } from '../../../../model/records.ts';
import type { LabelSelector } from '../../../../model/selector.ts';
import { matchesSelector, requirementsOf } from '../../../../model/selectors/label-selector.ts';
import { withoutReplicaLabels } from '../../pod-fields.ts';

export const HOSTNAME = 'kubernetes.io/hostname';

type Service = Plain<'Service'>;

/** A Deployment stands for the ReplicaSet that it would make. */
const SPREAD_OWNERS = new Set(['ReplicaSet', 'ReplicationController', 'StatefulSet', 'Deployment']);

function indexKey({ namespace, spec }: Service): string {
  return `${namespace} ${Object.entries(spec?.selector ?? {})
    .at(-1)
    ?.join('=')}`;
}

/** By namespace and one label that they ask for. */
const indexServices = memoize(
  (services: ReadonlyMap<string, Service>): ReadonlyMap<string, readonly Service[]> =>
    new Map(groupsOf(services.values(), indexKey).map((group) => [indexKey(group[0]), group])),
);

function serviceSelectors(view: View, { namespace, labels }: Pod): LabelSelector[] {
  const services = indexServices(view.all('Service'));
  return (services.size === 0 ? [] : heldLabels(labels))
    .flatMap((label) => services.get(`${namespace} ${label}`) ?? [])
    .map(({ spec }) => ({ matchLabels: spec?.selector }))
    .filter((selector) => matchesSelector(selector, labels));
}

function ownerSelector(view: View, { owner, namespace, labels }: Pod): LabelSelector {
  if (!owner || !SPREAD_OWNERS.has(owner.kind) || !/^(apps\/)?v1$/.test(owner.apiVersion)) return {};
  const controller = view.controller(ownerIn(namespace, owner));
  if (controller) return controller.selector ?? { matchLabels: controller.template.metadata?.labels };
  // Where the owner was not read, the labels that its pods share are the best guess at its selector.
  return view.isComplete(owner.kind as ControllerKind, namespace)
    ? {}
    : { matchLabels: withoutReplicaLabels(labels) };
}

/** A pod with no constraints of its own is spread from the pods that share its Services and its controller. */
export function defaultConstraints(view: View, pod: Pod): SpreadConstraint[] {
  const matchExpressions = [ownerSelector(view, pod), ...serviceSelectors(view, pod)].flatMap(requirementsOf);
  if (matchExpressions.length === 0) return [];
  const labelSelector = { matchExpressions };
  return [
    { topologyKey: HOSTNAME, maxSkew: 3, labelSelector },
    { topologyKey: 'topology.kubernetes.io/zone', maxSkew: 5, labelSelector },
  ];
}
