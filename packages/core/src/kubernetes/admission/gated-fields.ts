import type { View } from '../../cluster/view.ts';
import type { Meta } from '../../model/object.ts';
import type { PodSpecFields } from '../../model/records.ts';
import { releaseOf } from '../releases.ts';
import type { PluginResult } from './plugin.ts';

const GATED = [
  { field: 'resources', gate: 'PodLevelResources' },
  { field: 'resourceClaims', gate: 'DynamicResourceAllocation' },
] as const;

type Field = (typeof GATED)[number]['field'];

function isStored({ uid, origin }: Meta): boolean {
  return uid !== '' && !origin?.isApplied;
}

/** The API server drops a field whose gate is off, so one that it has stored shows that the gate is on. */
function storedFields(view: View): ReadonlySet<Field> {
  const specs = new Set<PodSpecFields | undefined>();
  for (const pod of view.pods()) if (isStored(pod)) specs.add(pod.spec.fields);
  for (const each of view.controllers.values())
    if (isStored(each) && !each.custom) specs.add(each.template.spec);
  const fields = GATED.map(({ field }) => field).filter((field) => [...specs].some((spec) => spec?.[field]));
  const hasDevices = [...view.all('DeviceClass').values()].some(isStored);
  return new Set<Field>(hasDevices ? [...fields, 'resourceClaims'] : fields);
}

/** Those of a spec's fields whose gate this release has off by default. */
export function gatedFieldsOf(view: View, spec: PodSpecFields = {}): readonly (typeof GATED)[number][] {
  return GATED.filter(({ field, gate }) => spec[field] && !releaseOf(view)[gate]);
}

export function withoutGatedFields(view: View, spec: PodSpecFields): PluginResult {
  const dropped = gatedFieldsOf(view, spec).filter(({ field }) => !view.memo(storedFields).has(field));
  if (dropped.length === 0) return { fields: spec };
  const lines = dropped.map(
    ({ field, gate }) =>
      `The pod's ${field}: Kubernetes ${view.settings.version.number} drops that field unless the feature gate ${gate} is on, and no stored object shows that it is.`,
  );
  return {
    fields: { ...spec, ...Object.fromEntries(dropped.map(({ field }) => [field, undefined])) },
    notChecked: lines.join(' '),
  };
}
