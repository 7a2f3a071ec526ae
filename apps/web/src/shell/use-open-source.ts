import type { SourceStatus } from '@taintmap/api';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { problemOf } from '../api/api-error.ts';
import { request } from '../api/request.ts';
import { connection, forgetStatus, recordStatus, statuses } from '../api/status.ts';
import { useStore } from '../state/store.ts';

const KEEP_OPEN_MS = 20_000;

/** Asking for a source's status opens it, and keeps the server from dropping it as idle. */
export function useOpenSource(source: string): UseQueryResult<SourceStatus> {
  const { epoch } = useStore(connection);
  return useQuery({
    queryKey: [source, 'open', epoch],
    queryFn: async ({ signal }) => {
      const before = statuses.get().get(source);
      const status = await request('GET /sources/:source/status', { source, signal }).catch(
        (error: unknown) => {
          if (problemOf(error).code === 'not-found') forgetStatus(source);
          throw error;
        },
      );
      // The change stream may have brought a newer status meanwhile.
      if (statuses.get().get(source) === before) recordStatus(status);
      return status;
    },
    refetchInterval: KEEP_OPEN_MS,
    refetchOnWindowFocus: true,
    gcTime: 0,
  });
}
