import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ApiError } from './api-error.ts';
import { request, type Answer } from './request.ts';

const RETRY_MS = 3000;

/** The sources that may be opened. No revision prompts this question again, so a failure has its own timer. */
export function useSources(): UseQueryResult<Answer<'GET /sources'>, ApiError> {
  return useQuery({
    queryKey: ['sources'],
    queryFn: ({ signal }) => request('GET /sources', { signal }),
    // A context is added in a terminal, so the list may have grown when the user comes back.
    refetchOnWindowFocus: true,
    refetchInterval: ({ state }) => state.status === 'error' && RETRY_MS,
  });
}
