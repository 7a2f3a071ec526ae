import { useSearch } from '@tanstack/react-router';
import { useSources } from '../api/use-sources.ts';
import type { SearchParams } from '../state/location.ts';

/** The ID of the source that the matrix is compared with. */
export function useCompared(): string | undefined {
  return useSearch({ strict: false, select: (params: SearchParams) => params.compare || undefined });
}

export function useSourceName(id: string | undefined): string | undefined {
  return useSources().data?.sources.find((source) => source.id === id)?.name ?? id;
}
