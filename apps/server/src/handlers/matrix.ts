import type { matrixRoutes } from '@taintmap/api';
import { counted, UserError } from '@taintmap/core';
import {
  attentionOf,
  csvOf,
  csvOfView,
  layOut,
  matrixPicture,
  facetValues,
  matrixDetail,
  matrixWindow,
  search,
  fullMatrixOf,
  type Views,
} from '@taintmap/core/matrix';
import type { Plan } from '@taintmap/core/plan';
import { viewsOf } from '@taintmap/core/reports';
import type { CallContext, Handlers } from '../handler.ts';
import { diffWith } from './diff.ts';

const MOST_VALUES = 100;
/** A browser holds a download in memory: about ten bytes for a verdict, and several times that for a label. */
const MOST_CSV_CELLS = { verdicts: 5_000_000, labels: 1_000_000 } as const;

function checkSize(rows: number, columns: number, most: number): void {
  if (rows * columns <= most) return;
  throw new UserError(
    'too-large',
    `${counted(rows, 'row')} by ${counted(columns, 'column')} are too many to download.`,
    'Filter or close the matrix, or run "taintmap matrix -o csv", which has no limit.',
  );
}

async function viewsFor(
  call: CallContext & { readonly body: { readonly plan?: Plan; readonly compare?: string } },
): Promise<Views> {
  const { plan, compare } = call.body;
  if (compare !== undefined) return viewsOf(await diffWith(call, compare));
  return { current: call.view(), planned: await call.planned(plan) };
}

export const matrixHandlers: Handlers<typeof matrixRoutes> = {
  'POST /sources/:source/matrix': async (call) => call.ask(matrixWindow(await viewsFor(call), call.body)),
  'POST /sources/:source/matrix/picture': async (call) =>
    call.ask(matrixPicture(await viewsFor(call), call.body)),
  'POST /sources/:source/matrix/attention': async (call) => call.ask(attentionOf(await viewsFor(call))),
  'POST /sources/:source/matrix/detail': async (call) =>
    call.ask(matrixDetail(await viewsFor(call), call.body)),
  'POST /sources/:source/matrix/values': async ({ planned, body }) => {
    const wanted = body.text.trim().toLowerCase();
    const values = facetValues(await planned(body.plan), body.of).filter(({ value }) =>
      value.toLowerCase().includes(wanted),
    );
    return { total: values.length, items: values.slice(0, MOST_VALUES) };
  },
  async 'POST /sources/:source/matrix/csv'(call) {
    await call.source.loaded();
    const [views, { body, ask }, filename] = [await viewsFor(call), call, 'taintmap-matrix.csv'];
    if (body.asShown) {
      const layout = await ask(layOut(views, body));
      checkSize(layout.rows.total, layout.columns.total, MOST_CSV_CELLS.labels);
      return { filename, content: await ask(csvOfView(layout, (body.plan ?? body.compare) !== undefined)) };
    }
    const matrix = await ask(fullMatrixOf(views, body));
    checkSize(matrix.rowCount, matrix.columns.length, MOST_CSV_CELLS.verdicts);
    return { filename, content: csvOf(matrix) };
  },
  'POST /sources/:source/search': async ({ ask, planned, body }) =>
    ask(search(await planned(body.plan), body.text, body.limit)),
};
