import type { historyRoutes, HistorySummary } from '@taintmap/api';
import { sinceEdit, writerOf } from '@taintmap/sources/apply';
import {
  canRetry,
  cordonedBy,
  evictionCount,
  historyOf,
  retryOf,
  summaryOf,
  undoOf,
  type Entry,
  type FoundEntry,
} from '@taintmap/sources/history';
import type { CallContext, Handlers } from '../handler.ts';
import { describeResult } from './plan.ts';

function summarize(entry: Entry): HistorySummary {
  const { intent, state, undoneBy, retries, retriedBy, results: nodes } = entry;
  const { id, time, context, server, user, reason, plan } = intent;
  const changed = nodes.filter(({ status }) => status === 'changed').length;
  return {
    id,
    time,
    cluster: plan.cluster,
    context,
    server,
    user,
    reason,
    state,
    summary: summaryOf(entry),
    undoes: plan.undoes,
    undoneBy,
    retries,
    retriedBy,
    nodes: { planned: nodes.length, changed, remaining: entry.whole.nodes.filter(canRetry).length },
    evictions: evictionCount(entry),
  };
}

async function entryOf({ source, params }: CallContext): Promise<FoundEntry> {
  return historyOf(source).get(params.id ?? '', (await writerOf(source).identity()).id);
}

export const historyHandlers: Handlers<typeof historyRoutes> = {
  'GET /sources/:source/history': async ({ source, query: { offset, limit } }) => {
    const { entries, damaged } = await historyOf(source).list((await source.writer?.identity())?.id);
    return {
      total: entries.length,
      edits: entries.slice(offset, offset + limit).map(summarize),
      damaged: damaged.map(({ file, message }) => ({ file, message })),
    };
  },
  'GET /sources/:source/history/:id': async (call) => {
    const entry = await entryOf(call);
    return { ...summarize(entry), results: entry.results.map(describeResult), cordoned: cordonedBy(entry) };
  },
  'GET /sources/:source/history/:id/aftermath': async (call) => sinceEdit(call.source, await entryOf(call)),
  'GET /sources/:source/history/:id/undo': async (call) => undoOf(call.view(), await entryOf(call)),
  'GET /sources/:source/history/:id/retry': async (call) => retryOf(await entryOf(call)),
};
