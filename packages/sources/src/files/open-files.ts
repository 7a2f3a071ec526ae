import { basename } from 'node:path';
import {
  admitManifest,
  borrowers,
  changedPod,
  Cluster,
  isManifest,
  isPod,
  listed,
  refKey,
  type ClusterRecord,
  type ObjectRef,
  type Plain,
  type View,
} from '@taintmap/core';
import { loadCel } from '@taintmap/core/cel';
import type { Source, SourceStatus } from '../source.ts';
import type { Chunks } from './bytes/cursor.ts';
import type { Collection } from './objects/collection.ts';
import { coverageOf } from './objects/coverage.ts';
import { noticesOf, skippedFilesOf } from './objects/notices.ts';
import { recordsOf } from './objects/records.ts';
import { namedPaths, readFiles, type FileOptions, type Named } from './read-files.ts';

function withoutOrigin(record: ClusterRecord): ClusterRecord {
  return isPod(record) ? changedPod(record, { origin: undefined }) : { ...record, origin: undefined };
}

function viewOf(collection: Collection, now: number, options: FileOptions): View {
  const recorded = collection.snapshots.flatMap(({ poolLabels }) => poolLabels);
  const poolLabels = [...new Set([...(options.poolLabels ?? []), ...recorded])];
  const cluster = new Cluster({
    now: () => now,
    source: 'files',
    poolLabels,
    kubernetesVersion: options.kubernetesVersion,
  });
  for (const { kubernetesVersion } of collection.snapshots)
    cluster.learnVersion(kubernetesVersion, 'snapshot');
  for (const [kind, coverage] of coverageOf(collection)) cluster.setCoverage(kind, coverage);
  for (const pod of collection.failed.values()) cluster.putFailed(pod);
  const manifests = [];
  for (const record of recordsOf(collection)) {
    const kept = options.isBase ? withoutOrigin(record) : record;
    if (isPod(kept) && isManifest(kept)) manifests.push(kept);
    else cluster.put(kept);
  }
  for (const borrower of borrowers(cluster.view())) cluster.put(borrower);
  // Admission reads runtime classes, which may come after the pod.
  const rest = cluster.view();
  for (const pod of manifests) cluster.put(admitManifest(rest, pod));
  return cluster.view();
}

function eventsAbout(view: View, objects: readonly ObjectRef[]): Plain<'Event'>[] {
  const wanted = new Set(objects.map(refKey));
  // A pod may replace a victim of preemption, whose event is filed under another name.
  const namespaces = new Set(objects.filter(({ kind }) => kind === 'Pod').map(({ namespace }) => namespace));
  return [...view.all('Event').values()].filter(
    ({ reason, involvedObject: { kind = '', namespace = '', name = '' } = {} }) =>
      wanted.has(refKey({ kind, namespace, name })) || (reason === 'Preempted' && namespaces.has(namespace)),
  );
}

async function open(named: readonly Named[], options: FileOptions): Promise<Source> {
  const collection = await readFiles(named, options);
  if (collection.kinds.has('ResourceSlice')) await loadCel();
  const saved = collection.snapshots.map(({ time }) => time);
  const asOf = saved.length > 0 ? Math.max(...saved) : collection.newest.value;
  const view = viewOf(collection, asOf ?? Date.now(), options);
  const status: SourceStatus = {
    type: 'files',
    name: listed(named.map(({ name }) => basename(name) || name)),
    freshness: { state: 'fixed', asOf },
    ready: true,
    edit: { allowed: false, reason: 'This was read from files, so there is no cluster to change.' },
    notices: noticesOf(collection),
  };
  return {
    status: () => status,
    skippedFiles: skippedFilesOf(collection),
    view: () => view,
    loaded: () => Promise.resolve(),
    subscribe: () => () => {},
    events: (objects) => Promise.resolve(eventsAbout(view, objects)),
    close: () => Promise.resolve(),
  };
}

/** Each path is a file, a folder or `-`. Resolves once everything is read, or rejects with a `UserError`. */
export function openFiles(paths: readonly string[], options: FileOptions = {}): Promise<Source> {
  return open(namedPaths(paths), options);
}

/** Like `openFiles`, for bytes that never touch the disk. */
export function openUpload(name: string, bytes: Chunks, options: FileOptions = {}): Promise<Source> {
  return open([{ name, inputs: [{ name, open: () => bytes }] }], options);
}
