import { minorRelease } from '@taintmap/test-cluster';
import type { Json } from '../generator/vocabulary.ts';

/** By minor release: the versions of resource.k8s.io to serve, the newest first, and the gates to turn on. */
const SETTINGS: Readonly<Record<number, readonly [versions: string[], gates: string[]]>> = {
  31: [['v1alpha3'], ['DynamicResourceAllocation']],
  32: [['v1beta1'], ['DynamicResourceAllocation']],
  33: [
    ['v1beta2', 'v1beta1', 'v1alpha3'],
    ['DynamicResourceAllocation', 'DRAPrioritizedList', 'DRADeviceTaints', 'DRAPartitionableDevices'],
  ],
};

function settings(): (typeof SETTINGS)[number] {
  return (
    SETTINGS[minorRelease()] ?? [
      ['v1', 'v1alpha3'],
      ['DRADeviceTaints', 'DRAPartitionableDevices', 'DRAExtendedResource'],
    ]
  );
}

export function gatesFlag(): string {
  return `--feature-gates=${settings()[1]
    .map((gate) => `${gate}=true`)
    .join()}`;
}

export function apiServerFlags(): string[] {
  const served = settings()[0].map((version) => `resource.k8s.io/${version}=true`);
  return [gatesFlag(), `--runtime-config=${served.join()}`];
}

function oldDevice({ name, attributes, capacity }: Json): Json {
  const { memory } = (capacity ?? {}) as { memory?: Json };
  // v1alpha3 has the bare quantity.
  return {
    name,
    basic: { attributes, capacity: minorRelease() < 32 && memory ? { memory: memory.value } : capacity },
  };
}

function oldRequest({ name, exactly, firstAvailable }: Json): Json {
  const wanted = (exactly ?? (firstAvailable as Json[])[0]) as Json;
  // The API server of 1.32 finds these too costly.
  const isAccepted = (selector: Json): boolean =>
    minorRelease() !== 32 || !JSON.stringify(selector).includes('cel.bind');
  return {
    ...wanted,
    name,
    selectors: (wanted.selectors as Json[] | undefined)?.filter(isAccepted),
    tolerations: undefined,
  };
}

/** Before 1.33, with no taints, partitions or alternatives. */
function oldSpec(kind: unknown, spec: Json): Json {
  if (kind === 'ResourceSlice')
    return { ...spec, sharedCounters: undefined, devices: (spec.devices as Json[]).map(oldDevice) };
  if (kind !== 'ResourceClaim') return spec;
  const devices = spec.devices as { requests: Json[] };
  return { devices: { ...devices, requests: devices.requests.map(oldRequest) } };
}

/** On 1.31, chance decides whether one makes its pool count as incomplete. */
function isOutdatedSlice({ spec }: Json): boolean {
  return (spec as { pool?: { generation: number } } | undefined)?.pool?.generation === 1;
}

/** Objects of resource.k8s.io/v1 in the version that the release serves, without what it lacks. */
export function forRelease(objects: readonly Json[]): readonly Json[] {
  const minor = minorRelease();
  if (minor >= 34) return objects;
  const served = objects.filter(
    (object) =>
      (minor >= 33 || object.kind !== 'DeviceTaintRule') && (minor >= 32 || !isOutdatedSlice(object)),
  );
  return served.map((object) => {
    if (object.apiVersion !== 'resource.k8s.io/v1') return object;
    const spec = { ...(object.spec as Json), extendedResourceName: undefined };
    const apiVersion = `resource.k8s.io/${settings()[0][0]}`;
    return { ...object, apiVersion, spec: minor < 33 ? oldSpec(object.kind, spec) : spec };
  });
}
