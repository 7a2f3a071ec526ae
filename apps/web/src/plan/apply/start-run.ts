import type { ApplyEvent } from '@taintmap/api';
import type { Plan } from '@taintmap/core/plan';
import { ApiError, problemOf } from '../../api/api-error.ts';
import { request, stream, type Call } from '../../api/request.ts';
import { getStaged, setStaged } from '../plan-store.ts';
import { setRun, type Run, type RunEnd } from './run-store.ts';

const APPLY = 'POST /sources/:source/plan/apply';

const LOST: RunEnd = {
  outcome: 'lost',
  message: 'The connection broke before the server had reported every node. History has what was written.',
};

function advance(run: Run, event: ApplyEvent): Run {
  switch (event.type) {
    case 'checking':
      return { ...run, done: event.done, total: event.total };
    case 'started':
      return { ...run, id: event.id, done: 0, total: event.total, oneAtATime: event.oneAtATime };
    case 'node':
      return { ...run, done: event.done, total: event.total, results: [...run.results, event.result] };
    case 'finished':
      return {
        ...run,
        id: event.id ?? undefined,
        results: event.results,
        end: { outcome: event.outcome, message: event.message },
      };
  }
}

function endOf(error: unknown, run: Run): RunEnd {
  const { message, next } = problemOf(error);
  const isRefusal = run.id === undefined && error instanceof ApiError && error.status !== 0;
  return isRefusal ? { outcome: 'failed', message: `${message} ${next}` } : LOST;
}

/** Edits that were staged while it ran stay staged. */
function unstage(source: string, applied: Plan): void {
  const left = getStaged(source)?.plan.edits.filter((edit) => !applied.edits.includes(edit)) ?? [];
  setStaged(source, { plan: { version: 1, cluster: applied.cluster, edits: left }, notes: [] });
}

function holdPage(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

export async function startRun(source: string, body: NonNullable<Call<typeof APPLY>['body']>): Promise<void> {
  const connection = new AbortController();
  const update = (next: Run): void => {
    run = next;
    setRun(source, run);
  };
  const cancel = (): void => {
    update({ ...run, isCancelling: true });
    // Asked to stop, the server still reports every node. Hanging up stops it too, but tells us nothing.
    if (run.id === undefined) connection.abort();
    else
      request('POST /sources/:source/plan/cancel', { source, body: { id: run.id } }).catch(() =>
        connection.abort(),
      );
  };
  let run: Run = { plan: body.plan, done: 0, total: 0, results: [], cancel };
  update(run);
  const leaving = new AbortController();
  window.addEventListener('beforeunload', holdPage, { signal: leaving.signal });
  try {
    for await (const event of stream(APPLY, { source, body, signal: connection.signal }))
      update(advance(run, event));
    if (!run.end) update({ ...run, end: LOST });
  } catch (error) {
    const message = 'It was stopped during the dry run. Had a write already begun, History would show it.';
    const isStopped = connection.signal.aborted && run.id === undefined;
    update({ ...run, end: isStopped ? { outcome: 'cancelled', message } : endOf(error, run) });
  } finally {
    leaving.abort();
  }
  // What a partial or cancelled run did not reach comes back from its history entry, as a retry.
  const outcome = run.end?.outcome;
  if (outcome === 'applied' || (run.id !== undefined && (outcome === 'partial' || outcome === 'cancelled')))
    unstage(source, body.plan);
}
