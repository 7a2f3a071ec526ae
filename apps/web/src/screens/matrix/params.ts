import type { MatrixSpec } from '@taintmap/api';
import { parseSelector, VERDICTS } from '@taintmap/core';
import type { SearchParams } from '../../state/location.ts';

/** An address must stay short enough for any server or proxy, so the longest-open lines close again. */
const MOST_OPEN = 40;

export const NO_FILTERS: SearchParams = { q: '', ns: '', selector: '', taint: '', verdict: '', pending: '' };

export interface Selection {
  readonly row?: string;
  readonly column?: string;
}

function listOf(text: string | undefined): string[] {
  return text?.split(',').filter(Boolean).slice(-MOST_OPEN) ?? [];
}

/** A list of open lines, with one opened or closed. */
export function toggled(list: string | undefined, id: string): string {
  const open = listOf(list);
  return (open.includes(id) ? open.filter((each) => each !== id) : [...open, id].slice(-MOST_OPEN)).join();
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

/** Saved links hold these names, so none may change its meaning. */
export function specOf(params: SearchParams): MatrixSpec {
  return {
    text: params.q,
    namespace: params.ns,
    nodeSelector: selectorError(params.selector) ? undefined : params.selector,
    taint: params.taint,
    verdict: VERDICTS.find((verdict) => verdict === params.verdict),
    pendingOnly: params.pending === '1',
    groupBy: params.group,
    allRules: params.rules === 'all',
    expand: params.expand === '1',
    openRows: listOf(params.rows),
    openColumns: listOf(params.cols),
  };
}

export function selectionOf(params: SearchParams): Selection {
  return { row: params.row || undefined, column: params.col || undefined };
}

export function toggledExpand({ expand }: MatrixSpec): SearchParams {
  return { expand: expand ? '' : '1', rows: '', cols: '' };
}
