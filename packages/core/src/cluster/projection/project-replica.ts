import { intern, NONE } from '../../base/intern.ts';
import { changedPod } from '../../model/layout.ts';
import type { Pod } from '../../model/records.ts';
import { hasSource, volume, type pod } from '../../model/shapes/pod.ts';
import { list, type Read } from '../../model/shapes/shape.ts';
import { parseTime } from './project-meta.ts';
import { sharedName } from './shared-name.ts';

const PIN =
  'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.values';

/** The fields in which the pods of one workload usually differ. */
export const REPLICA_FIELDS = [
  'metadata.name',
  'metadata.uid',
  'metadata.creationTimestamp',
  'metadata.deletionTimestamp',
  'spec.nodeName',
  'spec.volumes',
  PIN,
  'status.startTime',
];

/** These differ too, but reach the record only of a pod that the scheduler has refused, or that is disrupted. */
export const UNSCHEDULED_FIELDS = ['status.conditions.lastTransitionTime'];

const volumeList = list(volume);

/**
 * A shortcut to the record of a pod that equals `model` in all but the two lists of fields above. `own` holds its
 * replica fields as the API has them. Undefined where there is no shortcut, and the whole pod has to be projected.
 */
export function projectReplica(model: Pod, { metadata, spec, status }: Read<typeof pod>): Pod | undefined {
  if (model.unscheduled || model.disruption || !metadata?.name) return undefined;
  const terms =
    spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  const pin = terms?.[0]?.matchFields?.[0]?.values;
  // Node names that are not one plain pin stay in the spec, which the two pods may then not share.
  if (model.pinnedTo === undefined ? terms?.some((term) => term.matchFields) : pin?.length !== 1)
    return undefined;
  const volumes = spec?.volumes?.some(hasSource) ? volumeList.read(spec.volumes) : undefined;
  return changedPod(model, {
    name: metadata.name,
    uid: metadata.uid ?? '',
    created: parseTime(metadata.creationTimestamp),
    deleting: parseTime(metadata.deletionTimestamp),
    started: parseTime(status?.startTime),
    nodeName: sharedName(spec?.nodeName || undefined),
    pinnedTo: pin?.[0],
    volumes: volumes ? intern('volumes', volumes) : NONE,
  });
}
