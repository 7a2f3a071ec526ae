import { counted, listed } from '../base/text/phrases.ts';
import { nameKey, type ObjectRef } from '../model/object.ts';
import type { Node } from '../model/records.ts';

export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}${/[.!?]$/.test(clause) ? '' : '.'}`;
}

/** `a and b` for a few, `12 nodes` for more. */
export function nodeNames(nodes: readonly Node[]): string {
  return nodes.length > 3 ? counted(nodes.length, 'node') : listed(nodes.map(({ name }) => name));
}

/** `Deployment shop/web`. */
export function refName({ kind, namespace, name }: ObjectRef): string {
  return `${kind} ${nameKey(namespace, name)}`;
}
