import { compareText, UserError, type ObjectRef, type Question } from '@taintmap/core';

type Named = Pick<ObjectRef, 'namespace' | 'name'>;

interface Page<T> {
  readonly total: number;
  readonly continue: string | undefined;
  readonly items: readonly T[];
}

function compare(a: Named, b: Named): number {
  return compareText(a.namespace, b.namespace) || compareText(a.name, b.name);
}

function encode({ namespace, name }: Named): string {
  return Buffer.from(`${namespace}/${name}`).toString('base64url');
}

function decode(token: string): Named {
  const [namespace = '', ...rest] = Buffer.from(token, 'base64url').toString().split('/');
  const last = { namespace, name: rest.join('/') };
  if (encode(last) === token) return last;
  throw new UserError(
    'invalid-input',
    'The continue token is not valid.',
    'Pass it as the last page gave it.',
  );
}

/**
 * The token holds the last name, so a page repeats and skips nothing when the cluster changes between requests.
 * Only the candidates for this page are ever sorted.
 */
export function* pageOf<T extends Named>(
  all: Iterable<T>,
  isWanted: (item: T) => boolean,
  query: { readonly limit: number; readonly continue?: string },
): Question<Page<T>> {
  const { limit } = query;
  const after = query.continue ? decode(query.continue) : undefined;
  let [seen, total, remaining] = [0, 0, 0];
  let kept: T[] = [];
  let bound: T | undefined;
  for (const item of all) {
    if (++seen % 4096 === 0) yield;
    if (!isWanted(item)) continue;
    total++;
    if (after && compare(item, after) <= 0) continue;
    remaining++;
    if (bound && compare(item, bound) > 0) continue;
    if (kept.push(item) < 2 * limit) continue;
    kept = kept.toSorted(compare).slice(0, limit);
    bound = kept.at(-1);
  }
  const items = kept.toSorted(compare).slice(0, limit);
  const last = items.at(-1);
  return { total, continue: last && remaining > limit ? encode(last) : undefined, items };
}
