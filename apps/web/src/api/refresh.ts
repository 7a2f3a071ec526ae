import type { QueryClient, QueryKey } from '@tanstack/react-query';
import { connection, statuses } from './status.ts';

/** Ages move on even when the cluster does not. */
const CLOCK_STEP_MS = 30_000;
/** A question that takes longer rests for twice the excess before it is asked again. */
const QUICK_MS = 150;
const LONGEST_REST_MS = 10_000;

interface Asked {
  readonly source: string;
  readonly moment: string;
  readonly tookMs: number;
  readonly restsUntil: number;
}

const asked = new WeakMap<object, Asked>();

/** Differs whenever an answer about this source might. */
function momentOf(source: string): string {
  const status = statuses.get().get(source);
  const clock = Math.floor((status?.now ?? 0) / CLOCK_STEP_MS);
  return [connection.get().epoch, status?.revision, status?.ready, status?.freshness.state, clock].join();
}

/** Asks, and notes when, so that the question is asked again once the source has moved on. */
export async function askAndFollow<T>(
  { client, queryKey, signal }: { client: QueryClient; queryKey: QueryKey; signal: AbortSignal },
  source: string,
  ask: () => Promise<T>,
): Promise<T> {
  const query = client.getQueryCache().find({ queryKey });
  const [moment, start] = [momentOf(source), performance.now()];
  try {
    return await ask();
  } finally {
    const end = performance.now();
    const tookMs = end - start;
    // One slow answer, such as the first after a node has changed, does not make a slow question.
    const usualMs = Math.min(tookMs, (query && asked.get(query)?.tookMs) ?? 0);
    const rest = Math.min(2 * Math.max(0, usualMs - QUICK_MS), LONGEST_REST_MS);
    if (query && !signal.aborted) asked.set(query, { source, moment, tookMs, restsUntil: end + rest });
  }
}

/**
 * Asks the questions on screen again at new revisions. An answer on its way is never cancelled for a newer
 * revision: on a busy cluster a slow question would then never be answered at all.
 */
export function keepAnswersFresh(client: QueryClient): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const checkIn = (delay: number): void => {
    clearTimeout(timer);
    timer = setTimeout(check, delay);
  };
  const check = (): void => {
    if (document.hidden || connection.get().lostAt !== undefined) return;
    let soonest = Infinity;
    for (const query of client.getQueryCache().findAll({ type: 'active', fetchStatus: 'idle' })) {
      const last = asked.get(query);
      if (!last || last.moment === momentOf(last.source)) continue;
      const wait = last.restsUntil - performance.now();
      if (wait > 0) soonest = Math.min(soonest, wait);
      else void client.refetchQueries({ predicate: (other) => other === query }, { cancelRefetch: false });
    }
    if (soonest < Infinity) checkIn(soonest);
  };
  const checkSoon = (): void => checkIn(0);
  statuses.subscribe(checkSoon);
  connection.subscribe(checkSoon);
  document.addEventListener('visibilitychange', checkSoon);
  client.getQueryCache().subscribe(({ type }) => {
    if (type === 'updated' || type === 'observerAdded') checkSoon();
  });
}
