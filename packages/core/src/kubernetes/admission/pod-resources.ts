import {
  containerRequests,
  isPodLevelResource,
  toMillis,
  type Millis,
} from '../../cluster/projection/pod-requests.ts';
import { formatAmount, roundAmount } from '../../model/quantity.ts';
import type { Container, PodSpecFields } from '../../model/records.ts';

export type Side = 'requests' | 'limits';

export function containersOf(fields: PodSpecFields): Container[] {
  return [...(fields.initContainers ?? []), ...(fields.containers ?? [])];
}

/** A whole pod's requests or limits, without its overhead. */
export function podTotal(fields: PodSpecFields, side: Side): Millis {
  const asRequests = (container: Container): Container => ({
    ...container,
    resources: { requests: container.resources?.[side] },
  });
  const total = containerRequests({
    containers: fields.containers?.map(asRequests),
    initContainers: fields.initContainers?.map(asRequests),
  });
  for (const [name, amount] of toMillis(fields.resources?.[side]))
    if (isPodLevelResource(name)) total.set(name, amount);
  return total;
}

/** The QoS class of a pod that sets no request and no limit for cpu or memory. */
export function isBestEffort(fields: PodSpecFields): boolean {
  const totals = [podTotal(fields, 'requests'), podTotal(fields, 'limits')];
  return !totals.some((total) => total.get('cpu') || total.get('memory'));
}

/** `resource` may be a quota's name for it, such as `requests.cpu`. */
export function formatMillis(resource: string, millis: bigint): string {
  const name = resource.replace(/^.*\b(requests|limits)\./, '');
  return formatAmount(name, roundAmount(name, millis));
}
