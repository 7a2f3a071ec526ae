import { podRequests } from '../../../cluster/projection/pod-requests.ts';
import { formatAmount, parseAmount, toQuantity } from '../../../model/quantity.ts';
import type { Container, PodSpecFields } from '../../../model/records.ts';
import type { FieldPath } from '../../../model/field-path.ts';
import type { Step } from '../../../wording/json-patch.ts';
import { RANK, type Obstacle, type Remedy } from './remedy.ts';

const MEBIBYTE = 1024 ** 2;

/** The steps in which a request is written. A device cannot be shared, and its request must equal its limit. */
const UNITS: ReadonlyMap<string, number> = new Map([
  ['cpu', 10],
  ['memory', MEBIBYTE],
  ['ephemeral-storage', MEBIBYTE],
]);

const RISKS: Readonly<Record<string, string>> = {
  cpu: 'gets less cpu when the node is busy',
  memory: 'is evicted sooner when the node runs short of memory',
  'ephemeral-storage': 'is evicted sooner when the node runs short of disk',
};

type Holder = Pick<Container, 'resources'>;

/** A request that is not written is copied from the limit. */
function requestOf({ resources }: Holder, resource: string): number {
  return parseAmount(resource, resources?.requests?.[resource] ?? resources?.limits?.[resource]);
}

/** The highest cap on each container that brings the containers' total within the room. */
function highestCap(
  { containers, initContainers }: PodSpecFields,
  resource: string,
  room: number,
  unit: number,
): number {
  const totalWith = (cap: number): number => {
    const capped = (container: Container): Container => ({
      restartPolicy: container.restartPolicy,
      resources: {
        requests: { [resource]: toQuantity(resource, Math.min(cap, requestOf(container, resource))) },
      },
    });
    return (
      podRequests({ containers: containers?.map(capped), initContainers: initContainers?.map(capped) })[
        resource
      ] ?? 0
    );
  };
  let [low, high] = [0, Math.floor(room / unit)];
  if (totalWith(high * unit) <= room) return high * unit;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (totalWith(middle * unit) <= room) low = middle;
    else high = middle - 1;
  }
  return low * unit;
}

function lower(holder: Holder, path: FieldPath, resource: string, cap: number): Step[] {
  if (requestOf(holder, resource) <= cap) return [];
  const value = toQuantity(resource, cap);
  return holder.resources?.requests
    ? [{ op: 'add', path: [...path, 'resources', 'requests', resource], value }]
    : [{ op: 'add', path: [...path, 'resources', 'requests'], value: { [resource]: value } }];
}

function lowerContainers(fields: PodSpecFields, resource: string, cap: number): Step[] {
  return (['initContainers', 'containers'] as const).flatMap((list) =>
    (fields[list] ?? []).flatMap((container, index): Step[] => {
      const steps = lower(container, [list, index], resource, cap);
      const isNamed = steps.length > 0 && container.name !== undefined;
      return isNamed ? [{ op: 'test', path: [list, index, 'name'], value: container.name }, ...steps] : steps;
    }),
  );
}

/** Trims the largest requests until the pod fits in what the node has free. Limits stay as they are. */
export function lowerRequests({ pod }: Obstacle, resource: string, free: number): Remedy | undefined {
  const { fields, requests } = pod.spec;
  const unit = UNITS.get(resource);
  if (!unit) return undefined;
  const overhead = parseAmount(resource, fields.overhead?.[resource]);
  const room = Math.floor((free - overhead) / unit) * unit;
  const cap = room > 0 ? highestCap(fields, resource, room, unit) : 0;
  if (cap === 0) return undefined;
  const before = (requests[resource] ?? 0) - overhead;
  const hasPodLevel = fields.resources?.requests?.[resource] !== undefined;
  return {
    summary: `lower the ${resource} request from ${formatAmount(resource, before)} to ${formatAmount(resource, room)}`,
    rank: room * 2 >= before ? RANK.trimRequests : RANK.cutRequests,
    shrinks: true,
    costs: [`The pod ${RISKS[resource]}. Check what it really uses.`],
    edit(written) {
      const steps = [
        ...lowerContainers(written, resource, cap),
        ...(hasPodLevel ? lower(written, [], resource, room) : []),
      ];
      return steps.length > 0 ? steps : undefined;
    },
  };
}
