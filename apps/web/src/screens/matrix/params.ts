import type { MatrixSpec } from '@taintmap/api';
import { parseSelector, VERDICTS } from '@taintmap/core';
import { useCallback } from 'react';
import { useSearchParams, type SearchParams, type SetSearchParams } from '../../state/location.ts';

/** An address must stay short enough for any server or proxy, so the longest-open lines close again. */
const MOST_OPEN = 40;
export const MOST_SELECTED = 100;

export const NO_FILTERS: SearchParams = {
  q: '',
  in: '',
  ns: '',
  selector: '',
  taint: '',
  verdict: '',
  pending: '',
  despite: '',
  failed: '',
  changed: '',
};

export const NO_SELECTION: SearchParams = { row: '', col: '', also: '' };

export const SORTS = {
  alike: 'Alike together',
  name: 'By name',
  size: 'By size',
  problems: 'Problems first',
} as const;
export const FOLDS = {
  alike: 'Fold alike workloads',
  namespace: 'Fold namespaces',
  none: 'Fold nothing',
} as const;

export interface Selection {
  readonly row?: string;
  readonly column?: string;
  /** The columns that are selected beside `column`. */
  readonly moreColumns?: readonly string[];
}

/** Workloads by pools, the picture of all pods by all nodes, or the same with labels. */
export type Level = 'pools' | 'map' | 'pods';

/** Each patch is a step that Back undoes, unless it says otherwise. */
export function useMatrixParams(): readonly [SearchParams, SetSearchParams] {
  const [params, setParams] = useSearchParams();
  return [params, useCallback((patch, { push = true } = {}) => setParams(patch, { push }), [setParams])];
}

export function listOf(text: string | undefined, most = MOST_OPEN): string[] {
  return text?.split(',').filter(Boolean).slice(-most) ?? [];
}

export function opened(list: string | undefined, ...ids: readonly (string | undefined)[]): string {
  return listOf([...new Set([...listOf(list), ...ids])].join()).join();
}

/** A list of open lines, with one opened or closed. `twin` is another way for it to be open. */
export function toggled(list: string | undefined, id: string, twin = id): string {
  const others = listOf(list).filter((each) => each !== id && each !== twin);
  return others.length < listOf(list).length ? others.join() : opened(list, id);
}

export function selectorError(selector = ''): unknown {
  try {
    parseSelector(selector);
    return undefined;
  } catch (error) {
    return error;
  }
}

export function hasFilters(params: SearchParams): boolean {
  return Object.keys(NO_FILTERS).some((name) => params[name]);
}

/** Only a group of exact taints has a bare hash for its ID, so a link that names one is grouped that way. */
export function groupingOf({ group, col, cols }: SearchParams): string {
  return group || ([col, ...listOf(cols)].some((id = '') => /^[\da-f]{12}$/.test(id)) ? 'taints' : 'auto');
}

function keyIn<T extends object>(options: T, key = ''): keyof T | undefined {
  return Object.hasOwn(options, key) ? (key as keyof T) : undefined;
}

/** Saved links hold these names, so none may change its meaning. */
export function specOf(params: SearchParams, hasPlan: boolean): MatrixSpec {
  const sort = keyIn(SORTS, params.sort) ?? 'alike';
  return {
    text: params.q,
    textIn: params.in === 'nodes' ? 'nodes' : 'any',
    namespace: params.ns,
    nodeSelector: selectorError(params.selector) ? undefined : params.selector,
    taint: params.taint,
    verdict: VERDICTS.find((verdict) => verdict === params.verdict),
    pendingOnly: params.pending === '1',
    despiteOnly: params.despite === '1',
    failedOnly: params.failed === '1',
    compare: params.compare || undefined,
    changedOnly: (hasPlan || Boolean(params.compare)) && params.changed === '1',
    groupBy: groupingOf(params),
    sort,
    fold: keyIn(FOLDS, params.fold) ?? (sort === 'alike' ? 'alike' : 'none'),
    allRules: params.rules === 'all',
    expand: params.expand === '1',
    openRows: listOf(params.rows),
    openColumns: listOf(params.cols),
  };
}

export function selectionOf({ row, col, also }: SearchParams): Selection {
  const moreColumns = col && also ? listOf(also, MOST_SELECTED) : undefined;
  return { row: row || undefined, column: col || undefined, moreColumns };
}

export function levelOf({ expand, zoom }: SearchParams): Level {
  if (expand !== '1') return 'pools';
  return zoom === 'far' ? 'map' : 'pods';
}

export function paramsOf(level: Level): SearchParams {
  return { expand: level === 'pools' ? '' : '1', zoom: level === 'map' ? 'far' : '' };
}
