import { memoize } from '../base/memoize.ts';
import { ALL_KINDS, KINDS } from '../model/kinds.ts';
import type { ObjectRef } from '../model/object.ts';
import type { Node, PlainKind } from '../model/records.ts';
import type { View } from './view.ts';

function* objectsIn(view: View): Iterable<Iterable<ObjectRef>> {
  for (const [, pods] of view.podIndexes.byOwner.entries()) yield pods;
  yield* view.failedPods.values();
  yield view.controllers.values();
  for (const kind of ALL_KINDS) {
    // The objects of Cluster API define pools, which everybody sees.
    const isPool = KINDS[kind].group.endsWith('cluster.x-k8s.io');
    if (KINDS[kind].namespaced && !isPool && kind !== 'Event') yield view.all(kind as PlainKind).values();
  }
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
  (controllers: View['controllers']) => new Set([...controllers.values()].map(({ namespace }) => namespace)),
);

function pendingNamespaces({ pendingPods }: View): ReadonlySet<string> {
  return new Set(pendingPods.map(({ namespace }) => namespace));
}

export function isNamespace({ root: view }: View, name: string): boolean {
  return (
    view.get('Namespace', name) !== undefined ||
    view.podIndexes.byLabels.has(name) ||
    namespacesOf(view.controllers).has(name) ||
    view.memo(pendingNamespaces).has(name)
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

/** Whether it is a node's name, or the key or value of a label or a taint, which everybody sees. */
export function isOnNodes(view: View, word: string): boolean {
  return wordsOn(view.root.nodes).has(word);
}
