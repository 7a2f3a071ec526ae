import { isObject } from '@taintmap/core';
import type { Request } from 'express';

/** A DNS label, as Kubernetes requires. */
const NAMESPACE = /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/;
const MOST = 50;
const DEEPEST = 3;

function namedIn(value: unknown, depth: number): unknown[] {
  if (depth === 0 || !(isObject(value) || Array.isArray(value))) return [];
  return Object.entries(value)
    .slice(0, MOST)
    .flatMap(([key, inner]: [string, unknown]) =>
      key === 'namespace' ? [inner].flat() : namedIn(inner, depth - 1),
    );
}

/** Those of a request's query and body. In the header, the page passes on what another replica has found. */
export function namedNamespaces(request: Request): string[] {
  const named = [
    ...namedIn(request.query, 1),
    ...namedIn(request.body, DEEPEST),
    ...(request.get('Taintmap-Namespaces')?.split(/, */) ?? []),
  ];
  const names = named.filter((name): name is string => typeof name === 'string' && NAMESPACE.test(name));
  return [...new Set(names)].slice(0, MOST);
}
