import type { Container, PodAffinityTerm, PodSpecFields } from '../../model/records.ts';
import type { Labels, LabelSelector, Requirement } from '../../model/selector.ts';
import { containerRequests, isPodLevelResource } from './pod-requests.ts';

function defaultContainer(container: Container, hostNetwork: boolean): Container {
  const { limits, requests } = container.resources ?? {};
  return {
    ...container,
    resources: { limits, requests: { ...limits, ...requests } },
    ports: hostNetwork
      ? container.ports?.map((port) => ({ hostPort: port.containerPort, ...port }))
      : container.ports,
  };
}

/** A pod-level limit stands in for the request only where no container asks for that resource. */
function defaultPodResources(fields: PodSpecFields): PodSpecFields['resources'] {
  const { limits, requests } = fields.resources ?? {};
  if (!limits) return fields.resources;
  const asked = containerRequests(fields);
  const implied = Object.entries(limits).filter(
    ([name]) => isPodLevelResource(name) && (name.startsWith('hugepages-') || !asked.has(name)),
  );
  return { limits, requests: { ...Object.fromEntries(implied), ...requests } };
}

/** The selector, narrowed by the pod's own values for these labels. */
export function withLabelKeys(
  selector: LabelSelector | undefined,
  labels: Labels,
  keys: { readonly matchLabelKeys?: readonly string[]; readonly mismatchLabelKeys?: readonly string[] },
): LabelSelector | undefined {
  const own = (names: readonly string[] = [], operator: string): Requirement[] =>
    names.flatMap((key) => (labels[key] === undefined ? [] : [{ key, operator, values: [labels[key]] }]));
  const added = [...own(keys.matchLabelKeys, 'In'), ...own(keys.mismatchLabelKeys, 'NotIn')];
  if (!selector || added.length === 0) return selector;
  return { ...selector, matchExpressions: [...(selector.matchExpressions ?? []), ...added] };
}

type PodAffinity = NonNullable<PodSpecFields['affinity']>['podAffinity'];

function foldLabelKeys(affinity: PodAffinity, labels: Labels): PodAffinity {
  const fold = (term: PodAffinityTerm): PodAffinityTerm => ({
    ...term,
    labelSelector: withLabelKeys(term.labelSelector, labels, term),
  });
  return (
    affinity && {
      requiredDuringSchedulingIgnoredDuringExecution:
        affinity.requiredDuringSchedulingIgnoredDuringExecution?.map(fold),
      preferredDuringSchedulingIgnoredDuringExecution:
        affinity.preferredDuringSchedulingIgnoredDuringExecution?.map(({ weight, podAffinityTerm }) => ({
          weight,
          podAffinityTerm: podAffinityTerm && fold(podAffinityTerm),
        })),
    }
  );
}

/** The requests and host ports that a spec implies. A stored pod has them already. */
export function withImpliedNeeds(fields: PodSpecFields): PodSpecFields {
  const fill = (container: Container): Container => defaultContainer(container, fields.hostNetwork ?? false);
  const filled = {
    ...fields,
    containers: fields.containers?.map(fill),
    initContainers: fields.initContainers?.map(fill),
  };
  return { ...filled, resources: defaultPodResources(filled) };
}

/** What the API server fills in when it makes a pod, and a template therefore lacks. */
export function withPodDefaults(fields: PodSpecFields, labels: Labels): PodSpecFields {
  const { affinity } = fields;
  return {
    ...withImpliedNeeds(fields),
    affinity: affinity && {
      ...affinity,
      podAffinity: foldLabelKeys(affinity.podAffinity, labels),
      podAntiAffinity: foldLabelKeys(affinity.podAntiAffinity, labels),
    },
  };
}
