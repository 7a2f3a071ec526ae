import type { ApplyEvent } from '@taintmap/api';
import type { Plan } from '@taintmap/core/plan';
import { ApiError, NO_SERVER } from '../../api/api-error.ts';
import { request, stream, type Call } from '../../api/request.ts';
import { clusterOf, getStaged, setStaged } from '../plan-store.ts';
import { getRun, setRun, type Run, type RunEnd } from './run-store.ts';
import { forgetUnfinished, recallUnfinished, rememberUnfinished, type Unfinished } from './unfinished.ts';

const APPLY = 'POST /sources/:source/plan/apply';
const ASK_AGAIN_MS = 1000;

const NO_ANSWER: RunEnd = {
  outcome: 'lost',
  message:
    'Nodes may have changed. This page reads the outcome from the history as soon as the server answers.',
};

const NO_ENTRY: RunEnd = {
  outcome: 'lost',
  message:
    'Its writes had begun, but the server’s history no longer has it. Preview the plan to see what is left.',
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

/** By value, since a reload reads the staged plan and the applied one apart. */
function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Edits that were staged while it ran stay staged. */
function unstage(source: string, applied: Plan): void {
  const staged = getStaged(source)?.plan;
  if (!staged || !applied.edits.every((edit, index) => isSame(edit, staged.edits[index]))) return;
  const edits = staged.edits.slice(applied.edits.length);
  setStaged(source, { plan: { version: 1, cluster: applied.cluster, edits }, notes: [] });
}

function finish(source: string, run: Run): void {
  const outcome = run.end?.outcome;
  forgetUnfinished(source);
  // What a partial or cancelled run did not reach comes back from its history entry, as a retry.
  if (outcome === 'applied' || (run.id !== undefined && (outcome === 'partial' || outcome === 'cancelled')))
    unstage(source, run.plan);
  setRun(source, run);
}

function update(source: string, key: string, patch: Partial<Run>): void {
  const run = getRun(source);
  if (run?.key === key) setRun(source, { ...run, ...patch });
}

function begin(source: string, unfinished: Unfinished): Run {
  const { key } = unfinished;
  // Only the server knows how far it has come, so the stream stays open to hear that.
  const cancel = (): void => {
    update(source, key, { isCancelling: true });
    request('POST /sources/:source/plan/cancel', { source, body: { id: key } }).catch(() =>
      update(source, key, { isCancelling: false }),
    );
  };
  const run = { ...unfinished, done: 0, total: 0, results: [], cancel };
  setRun(source, run);
  return run;
}

/** Asks until the server answers, or the user dismisses the run. */
async function readOutcome(source: string, run: Run): Promise<void> {
  const { key, id, plan } = run;
  update(source, key, { isCutOff: true });
  while (getRun(source)?.key === key) {
    const ending = await request('POST /sources/:source/plan/outcome', { source, body: { key } }).catch(
      () => undefined,
    );
    // A server that has just started does not know its cluster yet, and the staged plan is filed under that.
    if (ending && getRun(source)?.key === key && clusterOf(source) === plan.cluster)
      return finish(
        source,
        id !== undefined && ending.id === null
          ? { ...run, id: undefined, end: NO_ENTRY }
          : advance(run, ending),
      );
    update(source, key, { end: NO_ANSWER });
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
  }
  if (recallUnfinished(source)?.key === key) forgetUnfinished(source);
}

/** Takes up the Apply that was under way when the page was reloaded. */
export function resumeRun(source: string): void {
  const unfinished = getRun(source) ? undefined : recallUnfinished(source);
  if (!unfinished) return;
  const staged = getStaged(source)?.plan;
  const plan = staged && isSame(staged, unfinished.plan) ? staged : unfinished.plan;
  void readOutcome(source, begin(source, { ...unfinished, plan }));
}

function holdPage(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

export async function startRun(source: string, body: NonNullable<Call<typeof APPLY>['body']>): Promise<void> {
  if (getRun(source)) return;
  // `randomUUID` needs a secure context.
  const key = crypto.getRandomValues(new Uint32Array(4)).join('-');
  let run = begin(source, { key, plan: body.plan });
  rememberUnfinished(source, run);
  const leaving = new AbortController();
  window.addEventListener('beforeunload', holdPage, { signal: leaving.signal });
  try {
    for await (const event of stream(APPLY, { source, body: { ...body, key } })) {
      run = advance(run, event);
      if (run.end) break;
      if (event.type === 'started') rememberUnfinished(source, run);
      update(source, key, run);
    }
  } catch (error) {
    const isRefusal = error instanceof ApiError && error.code !== NO_SERVER.code;
    if (isRefusal && run.id === undefined)
      run = { ...run, end: { outcome: 'failed', message: `${error.message} ${error.next}` } };
  } finally {
    leaving.abort();
  }
  if (run.end) finish(source, run);
  else await readOutcome(source, run);
}
