import { QueryClient } from '@tanstack/react-query';
import { ApiError } from './api-error.ts';
import { keepAnswersFresh } from './refresh.ts';

export function createQueryClient(): QueryClient {
  const client = new QueryClient({
    defaultOptions: {
      queries: {
        // The server is usually on loopback, which works when the browser thinks that it is offline.
        networkMode: 'always',
        refetchOnWindowFocus: false,
        retry: (failures, error) => failures < 1 && error instanceof ApiError && error.status === 0,
        retryDelay: 300,
      },
      mutations: { networkMode: 'always' },
    },
  });
  keepAnswersFresh(client);
  return client;
}
