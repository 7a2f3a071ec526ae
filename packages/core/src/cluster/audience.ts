import { firstOf, type FirstOf } from '../base/grouping.ts';
import type { ObjectRef } from '../model/object.ts';

/** The namespaces whose objects an answer may name. It never changes what is computed. */
export type Audience = ReadonlySet<string> | 'all';

export type Namespaced = Pick<ObjectRef, 'namespace'>;

/** Stands where an answer must refer to a workload that it may not name. */
export const UNNAMED: ObjectRef = { kind: 'Workload', namespace: '', name: "another team's workload" };

/** What is in no namespace, such as a node, is shown to all. */
export function isShown(audience: Audience, { namespace }: Namespaced): boolean {
  return audience === 'all' || namespace === '' || audience.has(namespace);
}

export function shownAmong<T extends Namespaced>(audience: Audience, all: readonly T[]): readonly T[] {
  return audience === 'all' ? all : all.filter((each) => isShown(audience, each));
}

/** It goes by value, since the page gets a copy. */
export function isUnnamed({ kind, namespace }: ObjectRef): boolean {
  return kind === UNNAMED.kind && namespace === UNNAMED.namespace;
}

export function refFor(audience: Audience, ref: ObjectRef): ObjectRef {
  return isShown(audience, ref) ? ref : UNNAMED;
}

/** The first of the items that may be shown. The others count in `total`, and in `hidden`. */
export function firstShown<T extends Namespaced | { readonly workload: Namespaced }, U>(
  audience: Audience,
  all: readonly T[],
  limit: number,
  describe: (item: T) => U,
): FirstOf<U> {
  if (audience === 'all') return firstOf(all, limit, describe);
  const shown = all.filter((each) => isShown(audience, 'namespace' in each ? each : each.workload));
  const hidden = all.length - shown.length;
  return { ...firstOf(shown, limit, describe), total: all.length, ...(hidden > 0 && { hidden }) };
}
