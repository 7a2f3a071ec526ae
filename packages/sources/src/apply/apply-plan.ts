import { counted, UserError } from '@taintmap/core';
import type { Impact } from '@taintmap/core/impact';
import { intentsOf, type NodeIntent, type Plan } from '@taintmap/core/plan';
import { isDone, untouched } from '../history/entry.ts';
import type { NodeResult } from '../history/format.ts';
import type { History, Journal } from '../history/history.ts';
import { editNode, type Attempt, type NodeEditing, type Stop } from './edit-node.ts';
import { assertApplicable } from './preconditions.ts';

const AT_ONCE = 8;

export type Progress =
  | { readonly type: 'checking'; readonly done: number; readonly total: number }
  | { readonly type: 'started'; readonly id: string; readonly total: number; readonly oneAtATime: boolean }
  | { readonly type: 'node'; readonly result: NodeResult; readonly done: number; readonly total: number };

export interface ApplyRequest extends Pick<NodeEditing, 'source' | 'objection' | 'signal'> {
  readonly history: History;
  /** Of the plan to apply, on the source's current view. */
  readonly impact: Impact;
  /** The workloads whose eviction the user saw and confirmed. Absent when nothing was confirmed. */
  readonly confirmed?: readonly string[];
  readonly reason?: string;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Applied {
  /** The history entry. Null when no write was begun. */
  readonly id: string | null;
  readonly outcome: 'applied' | 'partial' | 'refused' | 'cancelled' | 'preview-again';
  readonly message: string;
  /** One for each node, in the plan's order. */
  readonly results: readonly NodeResult[];
}

interface Pass {
  readonly results: readonly NodeResult[];
  readonly stop: Stop | undefined;
}

/** After a stop or a cancel, the nodes under way finish and the rest are not tried. */
async function eachNode(
  intents: readonly NodeIntent[],
  atOnce: number,
  signal: AbortSignal | undefined,
  work: (intent: NodeIntent) => Promise<Attempt>,
): Promise<Pass> {
  const results = intents.map((intent) => untouched(intent, 'not-tried'));
  const queue = intents.entries();
  let stop: Stop | undefined;
  const worker = async (): Promise<void> => {
    for (const [index, intent] of queue) {
      if (stop ?? signal?.aborted) return;
      const attempt = await work(intent);
      results[index] = attempt.result;
      stop ??= attempt.stop;
    }
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
  return { results, stop };
}

function editingOf({
  source,
  objection,
  signal,
  confirmed,
}: Omit<ApplyRequest, 'history' | 'impact'>): NodeEditing {
  return { source, objection, signal, consent: confirmed && { workloads: new Set(confirmed) } };
}

/** Puts every write to the API server as a dry run. `changed` here means that the write would be accepted. */
export function rehearse(plan: Plan, request: Omit<ApplyRequest, 'history' | 'impact'>): Promise<Pass> {
  const intents = intentsOf(plan);
  const editing = editingOf(request);
  let done = 0;
  request.onProgress?.({ type: 'checking', done, total: intents.length });
  return eachNode(intents, AT_ONCE, request.signal, async (intent) => {
    const attempt = await editNode(editing, intent);
    request.onProgress?.({ type: 'checking', done: ++done, total: intents.length });
    return attempt;
  });
}

function conclude(id: string | null, { results, stop }: Pass, signal: AbortSignal | undefined): Applied {
  const changed = results.filter(({ status }) => status === 'changed').length;
  const left = results.filter((result) => !isDone(result)).length;
  const sofar =
    changed === 0
      ? 'No node was changed.'
      : `Changed ${counted(changed, 'node')}${left > 0 ? ` of ${results.length}` : ''}.`;
  if (stop) return { id, outcome: stop.outcome, message: `${stop.message} ${sofar}`, results };
  if (signal?.aborted && results.some(({ status }) => status === 'not-tried'))
    return { id, outcome: 'cancelled', message: `Cancelled. ${sofar}`, results };
  return { id, outcome: left > 0 ? 'partial' : 'applied', message: sofar, results };
}

/** Why the writes should not begin, if they should not. */
function endOfRehearsal(
  { results: rehearsed, stop }: Pass,
  { signal, impact }: ApplyRequest,
): Applied | undefined {
  const results = rehearsed.map((it) =>
    it.status === 'changed' ? untouched(it, 'not-tried', undefined, it.before) : it,
  );
  const refused = results.filter(({ status }) => status === 'refused');
  if (refused.length > 0) {
    const message = `The API server would refuse the edit on ${counted(refused.length, 'node')}, so no node was changed.`;
    return { id: null, outcome: 'refused', message, results };
  }
  // An undo with nothing left to reverse is still recorded, so that its edit shows as undone.
  const hasWork = impact.plan.undoes !== undefined || rehearsed.some(({ status }) => status === 'changed');
  if (hasWork && !stop && !signal?.aborted) return undefined;
  const applied = conclude(null, { results, stop }, signal);
  return stop?.outcome === 'partial' ? { ...applied, outcome: 'refused' } : applied;
}

async function write(request: ApplyRequest, journal: Journal): Promise<Pass> {
  const { impact, confirmed, signal, onProgress } = request;
  const intents = intentsOf(impact.plan);
  const total = intents.length;
  const oneAtATime =
    Boolean(confirmed?.length) || impact.confirmation.reasons.some(({ code }) => code === 'unseen-pods');
  const editing = editingOf(request);
  let done = 0;
  onProgress?.({ type: 'started', id: journal.id, total, oneAtATime });
  const pass = await eachNode(intents, oneAtATime ? 1 : AT_ONCE, signal, async (intent) => {
    const attempt = await editNode(editing, intent, journal);
    // A history that cannot be written stops the next write. This one is covered by the line before it.
    await journal.append({ type: 'result', ...attempt.result }).catch(() => undefined);
    onProgress?.({ type: 'node', result: attempt.result, done: ++done, total });
    return attempt;
  });
  await journal.append({ type: 'end' }).catch(() => undefined);
  return pass;
}

/** A dry run on every node, then the intent on disk, then the writes. It throws only before anything has changed. */
export async function applyPlan(request: ApplyRequest): Promise<Applied> {
  const { source, history, impact, confirmed, reason = '', signal } = request;
  const { plan, confirmation } = impact;
  const { context, user } = await assertApplicable(source, plan);
  if (confirmation.required && !confirmed) {
    const reasons = confirmation.reasons.map(({ message }) => message).join(' ');
    throw new UserError(
      'conflict',
      `This plan needs a confirmation. ${reasons}`,
      'Look at its preview again, and confirm it.',
    );
  }
  const ended = endOfRehearsal(await rehearse(plan, request), request);
  if (ended) return ended;
  const journal = await history.begin({ context, user, reason, plan });
  try {
    return conclude(journal.id, await write(request, journal), signal);
  } finally {
    await journal.close().catch(() => undefined);
  }
}
