import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { request, type Answer } from '../../api/request.ts';
import { useSource } from '../../state/location.ts';

const ROUTE = 'GET /sources/:source/history/:id';

/** The command line writes to the same history, and no revision tells of that. */
export const POLL_MS = 3000;

export function useEntry(id: string | undefined): UseQueryResult<Answer<typeof ROUTE>> {
  const source = useSource();
  return useQuery({
    queryKey: [source, ROUTE, id],
    queryFn: id === undefined ? skipToken : ({ signal }) => request(ROUTE, { source, id, signal }),
    refetchInterval: ({ state }) => state.data?.state === 'running' && POLL_MS,
    // A retry or an undo changes it.
    gcTime: 0,
  });
}
