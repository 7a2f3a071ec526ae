import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ApiError } from './api-error.ts';
import { request, type Answer } from './request.ts';

/** The sources that may be opened. */
export function useSources(): UseQueryResult<Answer<'GET /sources'>, ApiError> {
  return useQuery({ queryKey: ['sources'], queryFn: ({ signal }) => request('GET /sources', { signal }) });
}
