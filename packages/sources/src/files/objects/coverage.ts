import { ALL_KINDS, COMPLETE, isController, type Coverage, type Kind } from '@taintmap/core';
import type { Collection } from './collection.ts';

const NOT_GIVEN: Coverage = { state: 'unknown', reason: 'the files hold none' };
const ONE_PAGE: Coverage = { state: 'partial', reason: 'the files hold only one page of their list' };

const STORAGE: readonly Kind[] = ['Namespace', 'StorageClass', 'PersistentVolume', 'PersistentVolumeClaim'];

function hasBoundClaim({ records }: Collection): boolean {
  for (const record of records.values()) {
    if (!isController(record) && record.kind === 'PersistentVolumeClaim' && record.status?.phase === 'Bound')
      return true;
  }
  return false;
}

/** Whoever saves a kind saves all of it, and whoever saves any part of storage saves the claims. */
function isTakenAsComplete(collection: Collection, kind: Kind): boolean {
  const { kinds } = collection;
  if (kinds.has(kind)) return true;
  if (kind === 'Namespace' || !STORAGE.includes(kind) || !STORAGE.some((each) => kinds.has(each)))
    return false;
  // A bound claim proves that there are volumes, which the files have left out.
  return kind !== 'PersistentVolume' || !hasBoundClaim(collection);
}

/** A snapshot says for itself which kinds were read in full. */
export function coverageOf(collection: Collection): Map<Kind, Coverage> {
  const { snapshots, pagedKinds, counts } = collection;
  const isOnlySnapshots = snapshots.length >= counts.files;
  const of = (kind: Kind): Coverage => {
    const recorded = snapshots.findLast(({ coverage }) => coverage[kind])?.coverage[kind];
    if (recorded && (isOnlySnapshots || recorded.state !== 'unknown')) return recorded;
    if (pagedKinds.has(kind)) return ONE_PAGE;
    return isTakenAsComplete(collection, kind) ? COMPLETE : NOT_GIVEN;
  };
  return new Map(ALL_KINDS.map((kind) => [kind, of(kind)]));
}
