import { memoize } from '../base/memoize.ts';
import { ALL_KINDS, KINDS } from '../model/kinds.ts';
import type { ObjectRef } from '../model/object.ts';
import type { Node, PlainKind } from '../model/records.ts';
import { shownAmong } from './audience.ts';
import type { View } from './view.ts';
import { shownPods } from './workloads.ts';

/** The objects of Cluster API define pools, which everybody sees. */
const CLUSTER_API_KINDS = ALL_KINDS.filter((kind) => KINDS[kind].group.endsWith('cluster.x-k8s.io'));
const TEAM_KINDS = ALL_KINDS.filter(
  (kind) => KINDS[kind].namespaced && !CLUSTER_API_KINDS.includes(kind) && kind !== 'Event',
);
/** They declare taints and labels that no node may have yet. */
const DECLARING_KINDS = [
  ...CLUSTER_API_KINDS.filter((kind) => kind !== 'Machine'),
  'NodePool',
  'ResourceFlavor',
  'RuntimeClass',
];

function* objectsIn(view: View): Iterable<Iterable<Pick<ObjectRef, 'namespace' | 'name'>>> {
  for (const [, pods] of view.podIndexes.byOwner.entries()) yield pods;
  yield* view.failedPods.values();
  yield view.controllers.values();
  for (const kind of TEAM_KINDS) yield view.all(kind as PlainKind).values();
  // A volume is in no namespace, but belongs to whoever claims it.
  for (const { name, spec } of view.all('PersistentVolume').values())
    if (spec?.claimRef?.namespace) yield [{ namespace: spec.claimRef.namespace, name }];
}

function namespacesByName(view: View): ReadonlyMap<string, readonly string[]> {
  const index = new Map<string, string[]>();
  for (const objects of objectsIn(view))
    for (const { namespace, name } of objects)
      if (!index.get(name)?.push(namespace)) index.set(name, [namespace]);
  return index;
}

/** The namespaces that hold an object of this name, whatever a plan would delete. */
export function namespacesWith(view: View, name: string): readonly string[] {
  return view.root.memo(namespacesByName).get(name) ?? [];
}

const namespacesOf = memoize(
  (records: { values(): Iterable<ObjectRef> }) =>
    new Set([...records.values()].map(({ namespace }) => namespace)),
);

export function isNamespace({ root: view }: View, name: string): boolean {
  return (
    view.get('Namespace', name) !== undefined ||
    view.podIndexes.byLabels.has(name) ||
    namespacesOf(view.controllers).has(name) ||
    namespacesOf(view.pendingPods).has(name)
  );
}

const wordsOn = memoize((nodes: readonly Node[]): ReadonlySet<string | undefined> => {
  const words = new Set<string | undefined>();
  for (const { name, labels, taints } of nodes) {
    words.add(name);
    for (const key in labels) words.add(key).add(labels[key]);
    for (const { key, value } of taints) words.add(key).add(value);
  }
  return words;
});

function wordsOfAudience(view: View): ReadonlySet<unknown> {
  // Replicas share their parts, so each is read once.
  const found = new Set<unknown>();
  const add = (value: unknown): void => {
    if (found.has(value)) return;
    found.add(value);
    if (typeof value !== 'object' || value === null) return;
    for (const [key, field] of Object.entries(value)) {
      found.add(key);
      add(field);
    }
  };
  const recordsOf = (kind: string): ObjectRef[] => [...view.all(kind as PlainKind).values()];
  for (const { spec, labels, volumes } of shownPods(view)) [spec.fields, labels, volumes].forEach(add);
  add(shownAmong(view.audience, [...view.controllers.values(), ...TEAM_KINDS.flatMap(recordsOf)]));
  add(DECLARING_KINDS.flatMap(recordsOf));
  return found;
}

/** Whether the audience sees it anyway: it is a name, key or value of a node, a pool or one of their own objects. */
export function isFamiliar({ root, audience }: View, word: string): boolean {
  return wordsOn(root.nodes).has(word) || root.seenBy(audience).memo(wordsOfAudience).has(word);
}
