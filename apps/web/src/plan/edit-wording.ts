import { counted, listed, nameKey, type ObjectRef } from '@taintmap/core';
import type { Edit } from '@taintmap/core/plan';

/** `6 nodes, chosen by pool gpu`, or the names when there are few. */
export function describeNodes({ nodes, chosenBy }: Pick<Edit, 'nodes' | 'chosenBy'>): string {
  const names = listed(nodes.map(({ name }) => name));
  if (nodes.length === 1) return names;
  return `${counted(nodes.length, 'node')}${chosenBy && chosenBy !== names ? ` (${chosenBy})` : ''}: ${names}`;
}

export function pathOf({ namespace, name }: ObjectRef): string {
  return nameKey(namespace, name);
}
