import { QueryClient } from '@tanstack/react-query';
import { ApiError } from './api-error.ts';
import { keepAnswersFresh } from './refresh.ts';
import { session } from './session.ts';

/** What was answered under a lost right goes at once. After a gain, answers stay until fuller ones come. */
function followRights(client: QueryClient): void {
  let former = session.get().access?.namespaces;
  session.subscribe(() => {
    const [before, now] = [former, session.get().access?.namespaces];
    former = now;
    if (!before || JSON.stringify(before) === JSON.stringify(now)) return;
    const keeps = now === 'all' || (before !== 'all' && before.every((name) => now?.includes(name)));
    if (keeps) void client.invalidateQueries();
    else if (now) void client.resetQueries();
    else client.removeQueries();
  });
}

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
  followRights(client);
  return client;
}
