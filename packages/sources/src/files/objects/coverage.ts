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

/** Every cluster runs something in kube-system, so a dump of one other namespace has missed the node agents. */
function daemonSetCoverage({ records }: Collection): Coverage {
  const namespaces = new Set<string>();
  for (const { kind, namespace } of records.values()) {
    if (kind === 'Pod' || kind === 'DaemonSet') namespaces.add(namespace);
  }
  if (namespaces.size !== 1 || namespaces.has('kube-system')) return COMPLETE;
  return { state: 'partial', reason: 'the files cover only one namespace', namespaces: [...namespaces] };
}

/** A snapshot says for itself which kinds were read in full. */
export function coverageOf(collection: Collection): Map<Kind, Coverage> {
  const { snapshots, pagedKinds, counts } = collection;
  const isOnlySnapshots = snapshots.length >= counts.files;
  const of = (kind: Kind): Coverage => {
    const recorded = snapshots.findLast(({ coverage }) => coverage[kind])?.coverage[kind];
    if (recorded && (isOnlySnapshots || recorded.state !== 'unknown')) return recorded;
    if (pagedKinds.has(kind)) return ONE_PAGE;
    if (!isTakenAsComplete(collection, kind)) return NOT_GIVEN;
    return kind === 'DaemonSet' ? daemonSetCoverage(collection) : COMPLETE;
  };
  return new Map(ALL_KINDS.map((kind) => [kind, of(kind)]));
}
