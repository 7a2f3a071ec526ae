import type { timelineRoutes } from '@taintmap/api';
import { UserError } from '@taintmap/core';
import { detailOf, timelineOf } from '@taintmap/core/timeline';
import type { Reading } from '@taintmap/sources/timeline';
import type { CallContext, Handlers } from '../handler.ts';

const UNREAD = 'some of the past: the server could not read all of it, and an administrator sees why.';

async function readingOf({ registry, sourceId, audience }: CallContext): Promise<Reading> {
  const { opened, release } = await registry.lease(sourceId);
  const reading = await opened.timeline().finally(release);
  if (audience === 'all') return reading;
  // The reasons name the server's files, and the namespaces that it may read.
  const notChecked = reading.basis.notChecked.length > 0 ? [UNREAD] : [];
  return { ...reading, view: reading.view.seenBy(audience), basis: { ...reading.basis, notChecked } };
}

export const timelineHandlers: Handlers<typeof timelineRoutes> = {
  async 'GET /sources/:source/timeline'(call) {
    const { view, log, basis, now } = await readingOf(call);
    const { seconds, offset, limit, ...filter } = call.query;
    const to = Math.min(filter.to ?? now, now);
    const from = Math.min(filter.from ?? to - seconds * 1000, to - 1000);
    const found = await call.ask(timelineOf(view, log, { ...filter, from, to }, { offset, limit }));
    return { ...basis, ...found, from, to, gaps: basis.gaps.filter((gap) => gap.to > from && gap.from < to) };
  },
  'GET /sources/:source/timeline/incidents': ({ view }) => ({ incidents: view().past.incidents }),
  async 'GET /sources/:source/timeline/entry'(call) {
    const { view, log } = await readingOf(call);
    const detail = await call.ask(detailOf(view, log, call.query.id));
    if (detail) return detail;
    throw new UserError(
      'not-found',
      `The timeline has no entry ${call.query.id}.`,
      'It may be older than what is kept, or recorded on another machine. Look for it by its time.',
    );
  },
};
