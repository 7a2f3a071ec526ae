import { useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { useCallback } from 'react';
import { lastMatrix } from './matrix-memory.ts';

export const SCREENS = ['matrix', 'taints', 'pending', 'findings', 'timeline'] as const;

export type Screen = (typeof SCREENS)[number];

/** Always text: `?q=123` is not a number. An empty value is left out of the address. */
export type SearchParams = Readonly<Record<string, string | undefined>>;

export type SetSearchParams = (patch: SearchParams, options?: { readonly push?: boolean }) => void;

export function parseSearch(text: string): SearchParams {
  return Object.fromEntries(new URLSearchParams(text));
}

export function stringifySearch(params: SearchParams): string {
  const entries = Object.entries(params).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return entries.length > 0 ? `?${new URLSearchParams(entries).toString()}` : '';
}

/** The ID of the source on screen. */
export function useSource(): string {
  return useParams({ strict: false, select: (params: { source?: string }) => params.source ?? '' });
}

/** A patch replaces the current history entry, unless `push` asks for a new one. */
export function useSearchParams(): readonly [SearchParams, SetSearchParams] {
  const params: SearchParams = useSearch({ strict: false });
  const navigate = useNavigate();
  const setParams = useCallback<SetSearchParams>(
    (patch, { push = false } = {}) =>
      void navigate({
        to: '.',
        search: (previous: SearchParams) => ({ ...previous, ...patch }),
        replace: !push,
        resetScroll: false,
      }),
    [navigate],
  );
  return [params, setParams];
}

export function lastSearch(
  known: ReadonlyMap<string, SearchParams>,
  screen: Screen,
  source: string,
): SearchParams {
  return (screen === 'matrix' ? known.get(source) : undefined) ?? {};
}

/** Goes to a screen of this source, or of another. With no `search`, the matrix is as it was left. */
export function useOpenScreen(): (screen: Screen, search?: SearchParams, source?: string) => void {
  const current = useSource();
  const navigate = useNavigate();
  return useCallback(
    (screen, search, source = current) =>
      void navigate({
        to: `/s/$source/${screen}`,
        params: { source },
        search: search ?? lastSearch(lastMatrix.get(), screen, source),
      }),
    [current, navigate],
  );
}
