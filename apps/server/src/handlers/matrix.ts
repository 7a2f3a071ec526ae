import type { matrixRoutes } from '@taintmap/api';
import { counted, UserError } from '@taintmap/core';
import {
  csvOf,
  facetValues,
  matrixDetail,
  matrixWindow,
  search,
  fullMatrixOf,
  type Views,
} from '@taintmap/core/matrix';
import type { Plan } from '@taintmap/core/plan';
import type { CallContext, Handlers } from '../handler.ts';

const MOST_VALUES = 100;
/** A browser holds a download in memory, at about ten bytes a cell. */
const MOST_CSV_CELLS = 5_000_000;

async function viewsFor({
  view,
  planned,
  body,
}: CallContext & { readonly body: { readonly plan?: Plan } }): Promise<Views> {
  return { current: view(), planned: await planned(body.plan) };
}

export const matrixHandlers: Handlers<typeof matrixRoutes> = {
  'POST /sources/:source/matrix': async (call) => call.ask(matrixWindow(await viewsFor(call), call.body)),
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
    const matrix = await call.ask(fullMatrixOf(await viewsFor(call), call.body));
    if (matrix.rowCount * matrix.columns.length > MOST_CSV_CELLS) {
      throw new UserError(
        'too-large',
        `${counted(matrix.rowCount, 'row')} by ${counted(matrix.columns.length, 'column')} are too many to download.`,
        'Filter or close the matrix, or run "taintmap matrix -o csv", which has no limit.',
      );
    }
    return { filename: 'taintmap-matrix.csv', content: csvOf(matrix) };
  },
  'POST /sources/:source/search': async ({ ask, planned, body }) =>
    ask(search(await planned(body.plan), body.text, body.limit)),
};
