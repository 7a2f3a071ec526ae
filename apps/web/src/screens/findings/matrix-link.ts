import type { Finding } from '@taintmap/api';
import { formatTaint, refKey } from '@taintmap/core';
import type { SearchParams } from '../../state/location.ts';

type FindingObject = Finding['objects'][number];

const NOT_IN_MATRIX =
  /^(NodePool|Machine\w*|Cluster|ClusterClass|KubeadmControlPlane\w*|RuntimeClass|VolumeAttachment|PersistentVolumeClaim)$/;

/** Nothing for an object that is neither a row nor a column. */
export function matrixSearchFor(object: FindingObject): SearchParams | undefined {
  if (object.kind === 'Node') return { col: `node/${object.name}` };
  return NOT_IN_MATRIX.test(object.kind) ? undefined : { row: refKey(object) };
}

/** The finding's one row or column where it has just one, beside the taint that it is about. */
export function matrixSearchOf({ objects: [first], toChange, taint }: Finding): SearchParams {
  const own = first && (toChange === 1 || !taint) ? matrixSearchFor(first) : undefined;
  return own?.col ? own : { ...own, taint: taint && formatTaint(taint) };
}
