import {
  admitManifest,
  borrowers,
  inPlaceOf,
  isController,
  isNode,
  isPod,
  memoize,
  nameKey,
  type ClusterRecord,
  type Plain,
  type Pod,
  type View,
} from '@taintmap/core';
import { loadCel } from '@taintmap/core/cel';
import type { Source } from '../source.ts';
import { DryRuns } from './dry-runs.ts';
import { noticesOf, skippedFilesOf } from './objects/notices.ts';
import { recordsOf } from './objects/records.ts';
import { namedPaths, readFiles, type FileOptions } from './read-files.ts';

/** A preview would miss the running pods that the files' own stand in for, and a write would still delete them. */
const NO_EDITS = {
  allowed: false,
  reason:
    'Files are laid over this cluster, so a preview does not show it as it is. Open it without -f to edit.',
} as const;

function isPlain(record: ClusterRecord): record is Plain {
  return !isController(record) && !isNode(record) && !isPod(record);
}

/** Applying a manifest does not undo a binding, so a claim or volume that exists stays as it is. */
function isBoundAlready(live: View, { kind, name, namespace }: Plain): boolean {
  const isBindable =
    kind === 'PersistentVolumeClaim' || kind === 'PersistentVolume' || kind === 'ResourceClaim';
  return isBindable && live.get(kind, name, namespace) !== undefined;
}

/** Nor does it touch a pool's status, which says whether the pool is Ready. */
function withStatus(live: View, object: Plain): Plain {
  if (object.kind !== 'NodePool') return object;
  return { ...object, status: live.get('NodePool', object.name)?.status ?? object.status };
}

function namesakes(live: View, pods: readonly Pod[]): Pod[] {
  if (pods.length === 0) return [];
  const names = new Set(pods.map(({ namespace, name }) => nameKey(namespace, name)));
  return [...live.pods()].filter(({ namespace, name }) => names.has(nameKey(namespace, name)));
}

export function asApplied(record: ClusterRecord): ClusterRecord {
  return { ...record, origin: record.origin && { ...record.origin, isApplied: true } };
}

export function overlay(live: View, records: readonly ClusterRecord[]): View {
  const nodes = records.filter(isNode);
  const pods = records.filter(isPod);
  const withObjects = live.with({
    nodes: nodes.length > 0 ? nodes : undefined,
    controllers: records.filter(isController).map((each) => inPlaceOf(live.controller(each), each)),
    objects: records
      .filter(isPlain)
      .filter((object) => !isBoundAlready(live, object))
      .map((object) => withStatus(live, object)),
  });
  return withObjects.with({
    controllers: borrowers(withObjects),
    removePods: namesakes(live, pods),
    addPods: pods.map((pod) => admitManifest(withObjects, pod)),
  });
}

/** A cluster, live or saved, with the files' objects in place of their namesakes. Only those have an `origin`. */
export async function layFilesOver(
  live: Source,
  paths: readonly string[],
  options: FileOptions = {},
): Promise<Source> {
  const namespace = options.namespace ?? live.status().namespace ?? 'default';
  const dryRuns = options.dryRun && live.dryRun ? new DryRuns(namespace) : undefined;
  const collection = await readFiles(namedPaths(paths), { ...options, namespace, onObject: dryRuns?.note });
  const records = [...recordsOf(collection)].map(asApplied);
  if (collection.kinds.has('ResourceSlice')) await loadCel();
  const notices = noticesOf(collection);
  if (collection.kinds.has('Node'))
    notices.push('Nodes in the files that the cluster does not have are left out.');
  const listeners = new Set<() => void>();
  let over = memoize((view: View) => overlay(view, records));
  let admitting: Promise<void> | undefined;
  const admit = async (): Promise<void> => {
    const answered = await dryRuns?.send(live, records, records.filter(isPlain));
    if (!answered) return;
    over = memoize((view: View) => overlay(view, answered));
    for (const listener of listeners) listener();
  };
  const loaded = (): Promise<void> => live.loaded().then(() => (admitting ??= admit()));
  // A server does not wait for its source. Where the cluster cannot be read, the status says so.
  if (dryRuns) loaded().catch(() => undefined);
  return {
    status() {
      const status = live.status();
      const edit = live.writer ? NO_EDITS : status.edit;
      return { ...status, edit, notices: [...status.notices, ...notices] };
    },
    base: live,
    skippedFiles: [...(live.skippedFiles ?? []), ...skippedFilesOf(collection)],
    view: () => over(live.view()),
    loaded,
    subscribe(listener) {
      listeners.add(listener);
      const stop = live.subscribe(listener);
      return () => {
        listeners.delete(listener);
        stop();
      };
    },
    events: (objects, signal) => live.events(objects, signal),
    changing: live.changing,
    get writer() {
      return live.writer;
    },
    close: () => live.close(),
  };
}
