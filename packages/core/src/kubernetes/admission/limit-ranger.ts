import { toMillis, type Millis } from '../../cluster/projection/pod-requests.ts';
import type { Container, Plain, PodSpecFields } from '../../model/records.ts';
import type { limitRangeItem } from '../../model/shapes/quota.ts';
import type { Read } from '../../model/shapes/shape.ts';
import type { PluginResult, Refusal } from './plugin.ts';
import { containersOf, formatMillis, podTotal, type Side } from './pod-resources.ts';

type LimitRange = Plain<'LimitRange'>;
type Item = Read<typeof limitRangeItem>;

/** The API server fills in a LimitRange that it stores: the maximum is the default limit, and that the default request. */
function defaultsOf({ spec }: LimitRange): Record<Side, Record<string, string>> {
  const defaults = { limits: {}, requests: {} };
  for (const item of spec?.limits ?? []) {
    if (item.type !== 'Container') continue;
    Object.assign(defaults.limits, item.max, item.default);
    Object.assign(defaults.requests, item.min, item.max, item.default, item.defaultRequest);
  }
  return defaults;
}

function withDefaults(fields: PodSpecFields, range: LimitRange): PodSpecFields {
  const { limits, requests } = defaultsOf(range);
  const fill = ({ resources, ...container }: Container): Container => ({
    ...container,
    resources: {
      limits: { ...limits, ...resources?.limits },
      requests: { ...requests, ...resources?.requests },
    },
  });
  return {
    ...fields,
    containers: fields.containers?.map(fill),
    initContainers: fields.initContainers?.map(fill),
  };
}

/** A container, or a whole pod. */
interface Asker extends Readonly<Record<Side, Millis>> {
  readonly name: string;
}

function askerOf({ name = '', resources }: Container): Asker {
  return {
    name: `container ${name}`,
    requests: toMillis(resources?.requests),
    limits: toMillis(resources?.limits),
  };
}

function* breachesOf(item: Item, { name, requests, limits }: Asker): Iterable<string> {
  const has = (side: 'request' | 'limit', resource: string, amount: bigint | undefined): string =>
    `${name} has ${amount === undefined ? `no ${resource} ${side}` : `a ${resource} ${side} of ${formatMillis(resource, amount)}`}`;
  for (const [resource, least] of toMillis(item.min)) {
    const [request, limit] = [requests.get(resource), limits.get(resource)];
    const rule = `the minimum is ${formatMillis(resource, least)}`;
    if (request === undefined || request < least) yield `${has('request', resource, request)}, and ${rule}`;
    else if (limit !== undefined && limit < least) yield `${has('limit', resource, limit)}, and ${rule}`;
  }
  for (const [resource, most] of toMillis(item.max)) {
    const [request, limit] = [requests.get(resource), limits.get(resource)];
    const rule = `the maximum is ${formatMillis(resource, most)}`;
    if (limit === undefined || limit > most) yield `${has('limit', resource, limit)}, and ${rule}`;
    else if (request !== undefined && request > most)
      yield `${has('request', resource, request)}, and ${rule}`;
  }
  for (const [resource, ratio] of toMillis(item.maxLimitRequestRatio)) {
    const [request, limit] = [requests.get(resource), limits.get(resource)];
    const rule = `the limit may be at most ${Number(ratio) / 1000} times the request`;
    if (!request) yield `${has('request', resource, request)}, and ${rule}`;
    else if (!limit || limit * 1000n > ratio * request) yield `${has('limit', resource, limit)}, and ${rule}`;
  }
}

/** Validation comes after the defaults, so a default limit can make a valid template's pods invalid. */
function requestOverLimit(fields: PodSpecFields): string | undefined {
  for (const { name, requests, limits } of containersOf(fields).map(askerOf)) {
    for (const [resource, limit] of limits) {
      const request = requests.get(resource) ?? 0n;
      if (request > limit)
        return `${name} requests ${formatMillis(resource, request)} of ${resource}, which is more than its limit of ${formatMillis(resource, limit)}`;
    }
  }
  return undefined;
}

function refusalBy({ name }: LimitRange, clause: string): Refusal {
  return { by: 'LimitRanger', message: `${clause} (LimitRange ${name})` };
}

/** The plugin's first half, which gives containers the requests and limits that they leave out. */
export function withLimitDefaults(ranges: readonly LimitRange[], written: PodSpecFields): PluginResult {
  const invalid = requestOverLimit(written);
  if (invalid) return { fields: written, refusal: { by: 'validation', message: invalid } };
  let fields = written;
  for (const range of ranges) {
    fields = withDefaults(fields, range);
    const clause = requestOverLimit(fields);
    if (clause) return { fields, refusal: refusalBy(range, `${clause}, the namespace's default`) };
  }
  return { fields };
}

/** Its second half, which sees the pod as every other plugin has left it. */
export function limitRefusal(ranges: readonly LimitRange[], fields: PodSpecFields): Refusal | undefined {
  for (const range of ranges) {
    for (const item of range.spec?.limits ?? []) {
      const askers = item.type === 'Container' ? containersOf(fields).map(askerOf) : [];
      if (item.type === 'Pod')
        askers.push({
          name: 'the pod',
          requests: podTotal(fields, 'requests'),
          limits: podTotal(fields, 'limits'),
        });
      const [breach] = askers.flatMap((asker) => [...breachesOf(item, asker)]);
      if (breach) return refusalBy(range, breach);
    }
  }
  return undefined;
}
