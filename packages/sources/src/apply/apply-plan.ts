import { counted, UserError } from '@taintmap/core';
import type { Impact } from '@taintmap/core/impact';
import { intentsOf, isCoveredBy, type Consent, type NodeIntent, type Plan } from '@taintmap/core/plan';
import { isDone, untouched } from '../history/entry.ts';
import type { Ending, NodeResult } from '../history/format.ts';
import type { History, Journal } from '../history/history.ts';
import { beyondConsent, Deletions } from './deletions.ts';
import { editNode, type Attempt, type NodeEditing, type Stop } from './edit-node.ts';
import { assertApplicable } from './preconditions.ts';

const AT_ONCE = 8;
const NO_DELETIONS: Consent = { workloads: [], pods: 0 };

export type Progress =
  | { readonly type: 'checking'; readonly done: number; readonly total: number }
  | { readonly type: 'started'; readonly id: string; readonly total: number; readonly oneAtATime: boolean }
  | { readonly type: 'node'; readonly result: NodeResult; readonly done: number; readonly total: number };

export interface ApplyRequest extends Pick<NodeEditing, 'source' | 'objection' | 'signal'> {
  readonly history: History;
  /** Of the plan to apply, on the source's current view. */
  readonly impact: Impact;
  /** Absent when nothing was confirmed. */
  readonly confirmed?: Consent;
  /** Finds the entry again, in `outcomeOf`. */
  readonly key?: string;
  readonly reason?: string;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Applied extends Ending {
  /** The history entry. Null when no write was begun. */
  readonly id: string | null;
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

type PassRequest = Omit<ApplyRequest, 'history' | 'impact'> & Partial<Pick<ApplyRequest, 'impact'>>;

/** What a user agrees to by confirming this preview. */
export function consentTo({ confirmation, evictions, preempted }: Impact): Consent {
  return { workloads: confirmation.workloads, pods: evictions.length + preempted.length };
}

function editingOf(
  { source, objection, signal, confirmed, impact }: PassRequest,
  dryRun?: NodeEditing,
): NodeEditing {
  const deletions = new Deletions(
    confirmed ?? NO_DELETIONS,
    impact?.preempted.length ?? 0,
    dryRun?.deletions,
  );
  return { source, objection, signal, isConfirmed: confirmed !== undefined, deletions };
}

/** Puts every write to the API server as a dry run. `changed` here means that the write would be accepted. */
export function dryRunPlan(plan: Plan, request: PassRequest, editing = editingOf(request)): Promise<Pass> {
  const intents = intentsOf(plan);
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
  const unknown = results.filter(({ status }) => status === 'unknown').length;
  const sofar = [
    changed > 0 && `Changed ${counted(changed, 'node')}${left > 0 ? ` of ${results.length}` : ''}.`,
    unknown > 0 && `${counted(unknown, changed > 0 ? 'more node' : 'node')} may have changed.`,
    changed + unknown === 0 && 'No node was changed.',
  ]
    .filter(Boolean)
    .join(' ');
  if (stop) return { id, outcome: stop.outcome, message: `${stop.message} ${sofar}`, results };
  if (signal?.aborted && results.some(({ status }) => status === 'not-tried'))
    return { id, outcome: 'cancelled', message: `Cancelled. ${sofar}`, results };
  return { id, outcome: left > 0 ? 'partial' : 'applied', message: sofar, results };
}

/** The nodes' own checks see only what a taint deletes. The whole preview may show more, such as preemption. */
function outgrown({ impact, confirmed = NO_DELETIONS }: ApplyRequest): Stop | undefined {
  const now = consentTo(impact);
  if (isCoveredBy(confirmed, now)) return undefined;
  const message = isCoveredBy(confirmed, { ...now, pods: 0 })
    ? beyondConsent(now.pods, confirmed)
    : 'The plan would now delete pods of a workload that the preview did not show.';
  return { outcome: 'preview-again', message };
}

/** Why the writes should not begin, if they should not. */
function endOfDryRun(pass: Pass, request: ApplyRequest): Applied | undefined {
  const { signal, impact } = request;
  const stop = pass.stop ?? outgrown(request);
  const results = pass.results.map((it) =>
    it.status === 'changed' ? untouched(it, 'not-tried', undefined, it.before) : it,
  );
  const refused = results.filter(({ status }) => status === 'refused');
  if (refused.length > 0) {
    const message = `The API server would refuse the edit on ${counted(refused.length, 'node')}, so no node was changed.`;
    return { id: null, outcome: 'refused', message, results };
  }
  // An undo or a retry with nothing left to do is still recorded, which closes its edit.
  const { undoes, retries } = impact.plan;
  const hasWork =
    (undoes ?? retries) !== undefined || pass.results.some(({ status }) => status === 'changed');
  if (hasWork && !stop && !signal?.aborted) return undefined;
  const applied = conclude(null, { results, stop }, signal);
  return stop?.outcome === 'partial' ? { ...applied, outcome: 'refused' } : applied;
}

async function write(request: ApplyRequest, editing: NodeEditing, journal: Journal): Promise<Pass> {
  const { impact, confirmed, signal, onProgress } = request;
  const intents = intentsOf(impact.plan);
  const total = intents.length;
  const oneAtATime =
    Boolean(confirmed?.workloads.length) ||
    impact.confirmation.reasons.some(({ code }) => code === 'unseen-pods');
  let done = 0;
  onProgress?.({ type: 'started', id: journal.id, total, oneAtATime });
  return eachNode(intents, oneAtATime ? 1 : AT_ONCE, signal, async (intent) => {
    const attempt = await editNode(editing, intent, journal);
    // A history that cannot be written stops the next write. This one is covered by the line before it.
    await journal.append({ type: 'result', ...attempt.result }).catch(() => undefined);
    onProgress?.({ type: 'node', result: attempt.result, done: ++done, total });
    return attempt;
  });
}

/** A dry run on every node, then the intent on disk, then the writes. It throws only before anything has changed. */
export async function applyPlan(request: ApplyRequest): Promise<Applied> {
  const { source, history, impact, confirmed, reason = '', key, signal } = request;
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
  const dryRun = editingOf(request);
  const ended = endOfDryRun(await dryRunPlan(plan, request, dryRun), request);
  if (ended) return ended;
  const journal = await history.begin({ context, server: source.status().server, key, user, reason, plan });
  try {
    const applied = conclude(journal.id, await write(request, editingOf(request, dryRun), journal), signal);
    const { outcome, message } = applied;
    await journal.append({ type: 'end', outcome, message }).catch(() => undefined);
    return applied;
  } finally {
    await journal.close().catch(() => undefined);
  }
}

/** How the Apply with this key ended, by its journal. Every write has its line there before it is sent. */
export async function outcomeOf(history: History, key: string): Promise<Applied> {
  const entry = (await history.list()).entries.find(({ intent }) => intent.key === key);
  if (!entry) {
    const message = 'It ended before its first write. No node was changed.';
    return { id: null, outcome: 'cancelled', message, results: [] };
  }
  const { intent, nodes: results, state, end } = entry;
  if (state === 'running' && !end)
    throw new UserError('unavailable', `Edit ${intent.id} is still being applied.`, 'Ask again in a moment.');
  if (end?.outcome) return { id: intent.id, outcome: end.outcome, message: end.message ?? '', results };
  const stop = { outcome: 'partial', message: 'taintmap stopped in the middle of this edit.' } as const;
  return conclude(intent.id, { results, stop: results.every(isDone) ? undefined : stop }, undefined);
}
