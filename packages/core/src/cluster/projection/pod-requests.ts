import { parseMillis, roundAmount, type Quantities, type Resources } from '../../model/quantity.ts';
import type { Container, PodSpecFields } from '../../model/records.ts';
import { dictionary } from '../../model/shapes/shape.ts';

export type Millis = Map<string, bigint>;

export function toMillis(quantities: Quantities | undefined): Millis {
  return new Map(Object.entries(quantities ?? {}).map(([name, value]) => [name, parseMillis(value) ?? 0n]));
}

function add(total: Millis, more: Millis): Millis {
  for (const [name, amount] of more) total.set(name, (total.get(name) ?? 0n) + amount);
  return total;
}

export function raiseTo(total: Millis, floor: Millis): Millis {
  for (const [name, amount] of floor) if (amount > (total.get(name) ?? -1n)) total.set(name, amount);
  return total;
}

export function isSidecar(initContainer: Container): boolean {
  return initContainer.restartPolicy === 'Always';
}

export function isPodLevelResource(name: string): boolean {
  return name === 'cpu' || name === 'memory' || name.startsWith('hugepages-');
}

export function specRequests(container: Container): Millis {
  return toMillis(container.resources?.requests);
}

/** The most that the containers need at one time. A long-running one counts as `held`, any other as `asked`. */
export function containerRequests(
  fields: PodSpecFields,
  held: (container: Container) => Millis = specRequests,
  asked: (container: Container) => Millis = specRequests,
): Millis {
  const running: Millis = new Map();
  for (const container of fields.containers ?? []) add(running, held(container));
  const sidecars: Millis = new Map();
  const starting: Millis = new Map();
  for (const container of fields.initContainers ?? []) {
    if (isSidecar(container)) add(sidecars, held(container));
    // An init container runs beside the sidecars that are declared before it.
    else raiseTo(starting, add(asked(container), sidecars));
  }
  return raiseTo(add(running, sidecars), starting);
}

function rounded(total: Millis): Resources {
  const requests = dictionary<number>();
  for (const [name, amount] of total) if (amount > 0n) requests[name] = roundAmount(name, amount);
  return requests;
}

/** What the scheduler charges for a pod: summed exactly, then rounded up. */
export function podRequests(
  fields: PodSpecFields,
  held?: (container: Container) => Millis,
  asked?: (container: Container) => Millis,
): Resources {
  const total = containerRequests(fields, held, asked);
  for (const [name, amount] of toMillis(fields.resources?.requests)) {
    if (isPodLevelResource(name)) total.set(name, amount);
  }
  return rounded(add(total, toMillis(fields.overhead)));
}

const ASSUMED: Quantities = { cpu: '100m', memory: '200Mi' };

/** `podRequests`, as if each container that leaves out one of these resources asked for the scheduler's default. */
export function requestsAssuming(
  fields: PodSpecFields,
  names: readonly string[],
  held: (container: Container) => Millis = specRequests,
): Resources {
  const assumed = [...toMillis(ASSUMED)].filter(([name]) => names.includes(name));
  const fill = (requests: Millis): Millis => new Map([...assumed, ...requests]);
  return podRequests(
    fields,
    (container) => fill(held(container)),
    (container) => fill(specRequests(container)),
  );
}

/** Beside pod-level requests, a default is assumed only for a resource that nothing in the pod asks for. */
export function scoredRequests(
  fields: PodSpecFields,
  requests: Resources,
  held?: (container: Container) => Millis,
): Resources {
  const all = [...(fields.initContainers ?? []), ...(fields.containers ?? [])];
  const missing = Object.keys(ASSUMED).filter((name) => {
    const lacks = ({ resources }: Container): boolean => resources?.requests?.[name] === undefined;
    if (fields.resources?.requests) return requests[name] === undefined && all.every(lacks);
    return held !== undefined || all.some(lacks);
  });
  return missing.length > 0 ? requestsAssuming(fields, missing, held) : requests;
}

/** A placed pod's `scoredRequests` up to 1.31, which counts a sidecar only beside the init containers. */
export function scoredWithoutSidecars({
  containers,
  initContainers = [],
  overhead,
}: PodSpecFields): Resources {
  const filled = (requests: Millis): Millis => new Map([...toMillis(ASSUMED), ...requests]);
  const total = containerRequests({ containers }, (container) => filled(specRequests(container)));
  const sidecars: Millis = new Map();
  for (const container of initContainers)
    raiseTo(total, filled(add(isSidecar(container) ? sidecars : new Map(sidecars), specRequests(container))));
  return rounded(add(total, toMillis(overhead)));
}
