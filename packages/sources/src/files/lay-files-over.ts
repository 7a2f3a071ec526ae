import {
  admitManifest,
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
import type { Source } from '../source.ts';
import { noticesOf, skippedFilesOf } from './objects/notices.ts';
import { recordsOf } from './objects/records.ts';
import { namedPaths, readFiles, type FileOptions } from './read-files.ts';

function isPlain(record: ClusterRecord): record is Plain {
  return !isController(record) && !isNode(record) && !isPod(record);
}

/** Applying a manifest does not undo a binding, so a claim or volume that exists stays as it is. */
function isBoundAlready(live: View, { kind, name, namespace }: Plain): boolean {
  const isStorage = kind === 'PersistentVolumeClaim' || kind === 'PersistentVolume';
  return isStorage && live.get(kind, name, namespace) !== undefined;
}

function namesakes(live: View, pods: readonly Pod[]): Pod[] {
  if (pods.length === 0) return [];
  const names = new Set(pods.map(({ namespace, name }) => nameKey(namespace, name)));
  return [...live.pods()].filter(({ namespace, name }) => names.has(nameKey(namespace, name)));
}

function overlay(live: View, records: readonly ClusterRecord[]): View {
  const nodes = records.filter(isNode);
  const pods = records.filter(isPod);
  const withObjects = live.with({
    nodes: nodes.length > 0 ? nodes : undefined,
    controllers: records.filter(isController),
    objects: records.filter(isPlain).filter((object) => !isBoundAlready(live, object)),
  });
  return withObjects.with({
    removePods: namesakes(live, pods),
    addPods: pods.map((pod) => admitManifest(withObjects, pod)),
  });
}

/** The live cluster with the files' objects in place of their namesakes. Only those have an `origin`. */
export async function layFilesOver(
  live: Source,
  paths: readonly string[],
  options: FileOptions = {},
): Promise<Source> {
  const namespace = options.namespace ?? live.status().namespace;
  const collection = await readFiles(namedPaths(paths), { ...options, namespace });
  const records = [...recordsOf(collection)];
  const notices = noticesOf(collection);
  if (collection.kinds.has('Node'))
    notices.push('Nodes in the files that the cluster does not have are left out.');
  const over = memoize((view: View) => overlay(view, records));
  return {
    status() {
      const status = live.status();
      return { ...status, notices: [...status.notices, ...notices] };
    },
    skippedFiles: skippedFilesOf(collection),
    view: () => over(live.view()),
    loaded: () => live.loaded(),
    subscribe: (listener) => live.subscribe(listener),
    events: (objects, signal) => live.events(objects, signal),
    get writer() {
      return live.writer;
    },
    close: () => live.close(),
  };
}
