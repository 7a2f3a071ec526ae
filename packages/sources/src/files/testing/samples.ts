import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ALL_KINDS, compareRefs, isControllerKind } from '@taintmap/core';
import { node, pod, workload } from '@taintmap/core/testing';
import { dump } from 'js-yaml';
import { strToU8, zipSync } from 'fflate';
import { pack } from 'tar-stream';
import { onTestFinished } from 'vitest';
import { openUpload } from '../open-files.ts';

export const NODES = [
  node('plain-1', { labels: { note: 'yes' } }),
  node('db-1', { taints: ['dedicated=db:NoSchedule', 'hold:NoExecute'] }),
];

export const PODS = [
  pod('web-1', {
    namespace: 'shop',
    node: 'plain-1',
    metadata: { annotations: { text: 'a "quoted\\" ]} é 💥' } },
  }),
  pod('db-0', {
    namespace: 'shop',
    tolerations: [{ key: 'hold', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 60 }],
  }),
];

export const DEPLOYMENTS = [workload('Deployment', 'api', { replicas: 2, requests: { cpu: '500m' } })];

/** With no `undefined` in it, as a file would have it. */
export const OBJECTS = JSON.parse(JSON.stringify([...NODES, ...PODS, ...DEPLOYMENTS]));

/** With its keys in kubectl's order, which puts `kind` after the items. */
export function listOf(items, kind = 'List', apiVersion = 'v1') {
  return { apiVersion, items, kind, metadata: { resourceVersion: '' } };
}

export function typedList(kind, objects = OBJECTS) {
  const members = objects.filter((object) => object.kind === kind);
  const items = members.map(({ kind: _, apiVersion: __, ...rest }) => rest);
  return listOf(items, `${kind}List`, members[0]?.apiVersion);
}

export const json = (value) => `${JSON.stringify(value, undefined, 4)}\n`;
export const yaml = (value) => dump(value, { seqNoIndent: true, skipInvalid: true, noRefs: true });

export function tarOf(files) {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content);
  archive.finalize();
  return buffer(archive);
}

/** Reads the bytes as they would come from a pipe, `size` at a time. */
export function read(content, { name = 'dump', size = 64 * 1024, ...options } = {}) {
  const bytes = Buffer.from(content);
  function* chunks() {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }
  return openUpload(name, chunks(), options);
}

export function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'taintmap-files-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Every record but events, without where it was read. */
export function recordsOf(source) {
  const view = source.view();
  const plain = ALL_KINDS.filter(
    (kind) => !['Node', 'Pod', 'Event'].includes(kind) && !isControllerKind(kind),
  );
  return [
    ...view.nodes,
    ...view.pods(),
    ...view.controllers.values(),
    ...plain.flatMap((kind) => [...view.all(kind).values()]),
  ]
    .toSorted(compareRefs)
    .map(({ origin: _, ...record }) => record);
}

export function zipOf(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
}
