import {
  ALL_KINDS,
  COMPLETE,
  counted,
  isManifest,
  isPod,
  NOT_GIVEN,
  type Coverage,
  type Kind,
  type Plain,
} from '@taintmap/core';
import type { Collection } from './collection.ts';

const ONE_PAGE: Coverage = { state: 'partial', reason: 'the files hold only one page of their list' };

/** Every cluster runs something in kube-system, so pods of one other namespace are a dump of that namespace. */
function onlyNamespace({ records }: Collection): string | undefined {
  const namespaces = new Set<string>();
  for (const record of records.values()) {
    if (isPod(record) ? !isManifest(record) : record.kind === 'DaemonSet') namespaces.add(record.namespace);
  }
  const [namespace] = namespaces;
  return namespaces.size === 1 && namespace !== 'kube-system' ? namespace : undefined;
}

/** An empty list leaves no trace, but whoever dumps a cluster's storage asks for its claims too. */
function hasNoClaims({ records }: Collection): boolean {
  let hasStorage = false;
  for (const record of records.values()) {
    // A placed pod proves that its claims exist, and so that the files have left them out.
    if (
      isPod(record) &&
      record.nodeName &&
      record.volumes.some((each) => each.persistentVolumeClaim ?? each.ephemeral)
    )
      return false;
    if (record.uid !== '' && (record.kind === 'StorageClass' || record.kind === 'PersistentVolume'))
      hasStorage = true;
  }
  return hasStorage;
}

/** Likewise, whoever dumps the classes and the claims of devices asks for their slices. An allocation proves some. */
function hasNoSlices({ records, kinds }: Collection): boolean {
  if (!kinds.has('DeviceClass') || !kinds.has('ResourceClaim')) return false;
  let isDump = false;
  for (const record of records.values()) {
    if (record.kind === 'ResourceClaim' && (record as Plain<'ResourceClaim'>).status?.allocation)
      return false;
    if (isPod(record) ? record.madeClaims : record.kind === 'ResourceClaim' && record.uid !== '')
      isDump = true;
  }
  return isDump;
}

function isKnownEmpty(collection: Collection, kind: Kind): boolean {
  if (kind === 'ResourceSlice') return hasNoSlices(collection);
  return kind === 'PersistentVolumeClaim' && hasNoClaims(collection);
}

function skippedCoverage({ unread }: Collection, kind: Kind): Coverage | undefined {
  const [first, ...more] = unread.filter(({ kinds }) => kinds.includes(kind));
  if (!first) return undefined;
  const others = more.length > 0 ? ` and ${counted(more.length, 'more file')}` : '';
  return { state: 'partial', reason: `${first.file}${others} could not be read` };
}

/** A snapshot says for itself which kinds were read in full. */
export function coverageOf(collection: Collection): Map<Kind, Coverage> {
  const { snapshots, pagedKinds, counts } = collection;
  const isOnlySnapshots = snapshots.length >= counts.files;
  const namespace = onlyNamespace(collection);
  const of = (kind: Kind): Coverage => {
    const recorded = snapshots.findLast(({ coverage }) => coverage[kind])?.coverage[kind];
    if (recorded && (isOnlySnapshots || recorded.state !== 'unknown')) return recorded;
    if (pagedKinds.has(kind)) return ONE_PAGE;
    if (collection.hasWholeDump) return COMPLETE;
    if (!collection.kinds.has(kind)) return isKnownEmpty(collection, kind) ? COMPLETE : NOT_GIVEN;
    if (namespace === undefined || (kind !== 'Pod' && kind !== 'DaemonSet')) return COMPLETE;
    const reason = `the files cover only namespace ${namespace}, and no other namespaces`;
    return { state: 'partial', reason, namespaces: [namespace] };
  };
  return new Map(ALL_KINDS.map((kind) => [kind, skippedCoverage(collection, kind) ?? of(kind)]));
}
