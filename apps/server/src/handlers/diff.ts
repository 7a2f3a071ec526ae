import type { diffRoutes } from '@taintmap/api';
import { memoize, shared, type Question, type View } from '@taintmap/core';
import { diffOf, diffReportOf, type Diff } from '@taintmap/core/reports';
import type { Source } from '@taintmap/sources';
import type * as Files from '@taintmap/sources/files';
import type { CallContext, Handlers } from '../handler.ts';
import { onlyForAdministrators } from '../scope/check-access.ts';

/** The matrix's questions and the report of one pair of revisions share one simulation. */
const known = memoize((_old: View) => new WeakMap<View, () => Question<Diff>>());

function* diffBetween(
  { compareOpened, withSkippedFiles }: typeof Files,
  old: View,
  next: View,
  sources: readonly [Source, Source],
): Question<Diff> {
  return yield* diffOf(withSkippedFiles(yield* compareOpened(old, next), sources));
}

/** The only place where a request reads a second source. */
export async function diffWith(call: CallContext, id: string): Promise<Diff> {
  if (call.audience !== 'all') throw onlyForAdministrators();
  const { opened, release } = await call.registry.lease(id);
  try {
    const { source } = opened;
    await Promise.all([call.source.loaded(), source.loaded()]);
    const files = await import('@taintmap/sources/files');
    const [old, next] = [call.view(), source.view()];
    const question = known(old).get(next) ?? shared(diffBetween(files, old, next, [call.source, source]));
    known(old).set(next, question);
    return await call.ask(question());
  } finally {
    release();
  }
}

export const diffHandlers: Handlers<typeof diffRoutes> = {
  'POST /sources/:source/diff': async (call) =>
    call.ask(diffReportOf(await diffWith(call, call.body.compare), call.body.limit)),
};
