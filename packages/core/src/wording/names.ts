import { compareText } from '../base/compare.ts';
import { counted, listed } from '../base/text/phrases.ts';
import { isShown, isUnnamed, shownAmong, type Audience } from '../cluster/audience.ts';
import { nameKey, qualifiedName, type ObjectRef } from '../model/object.ts';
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

/** `a pod of another namespace`, `2 pods of other teams`. */
export function ofOthers(count: number, noun: string): string {
  return count === 1 ? `a ${noun} of another namespace` : `${counted(count, noun)} of other teams`;
}

type Name = Pick<ObjectRef, 'namespace' | 'name'>;

function withHidden(shown: readonly Name[], total: number, noun: string, most: number): string {
  const names = shown.map(({ namespace, name }) => nameKey(namespace, name));
  if (total === names.length) return listed(names, most);
  const more = names.length > most ? [`${names.length - most} more`] : [];
  return listed([...names.slice(0, most), ...more, ofOthers(total - names.length, noun)], Infinity);
}

/** Lists what the audience may see, and counts the rest: `shop/web-1 and 2 pods of other teams`. */
export function namesFor(audience: Audience, objects: readonly Name[], noun: string, most = 3): string {
  return withHidden(shownAmong(audience, objects), objects.length, noun, most);
}

/** `Deployment shop/web`, or `a Deployment of another namespace`. */
export function refNameFor(audience: Audience, ref: ObjectRef): string {
  return isShown(audience, ref) ? refName(ref) : ofOthers(1, ref.kind);
}

export function byQualifiedName<T extends ObjectRef>(objects: readonly T[]): T[] {
  return objects.toSorted((a, b) => compareText(qualifiedName(a), qualifiedName(b)));
}

/** The same as `namesFor`, for workloads that have been through `refFor`. */
export function workloadNames(workloads: readonly ObjectRef[]): string {
  return withHidden(
    workloads.filter((each) => !isUnnamed(each)),
    workloads.length,
    'workload',
    3,
  );
}
