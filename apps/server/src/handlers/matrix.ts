import type { matrixRoutes } from '@taintmap/api';
import { counted, UserError } from '@taintmap/core';
import {
  csvOf,
  facetValues,
  matrixDetail,
  matrixWindow,
  search,
  sheetOf,
  type Views,
} from '@taintmap/core/matrix';
import type { Plan } from '@taintmap/core/plan';
import type { CallContext, Handlers } from '../handler.ts';

const MOST_VALUES = 100;
/** A browser holds a download in memory, at about ten bytes a cell. */
const MOST_CSV_CELLS = 5_000_000;

function viewsFor({ view, body }: CallContext & { readonly body: { readonly plan?: Plan } }): Views {
  return { current: view(), planned: view(body.plan) };
}

export const matrixHandlers: Handlers<typeof matrixRoutes> = {
  'POST /sources/:source/matrix': (call) => call.ask(matrixWindow(viewsFor(call), call.body)),
  'POST /sources/:source/matrix/detail': (call) => call.ask(matrixDetail(viewsFor(call), call.body)),
  'POST /sources/:source/matrix/values': ({ view, body }) => {
    const wanted = body.text.trim().toLowerCase();
    const values = facetValues(view(body.plan), body.of).filter(({ value }) =>
      value.toLowerCase().includes(wanted),
    );
    return { total: values.length, items: values.slice(0, MOST_VALUES) };
  },
  async 'POST /sources/:source/matrix/csv'(call) {
    await call.source.loaded();
    const sheet = await call.ask(sheetOf(viewsFor(call), call.body));
    if (sheet.rowCount * sheet.columns.length > MOST_CSV_CELLS) {
      throw new UserError(
        'too-large',
        `${counted(sheet.rowCount, 'row')} by ${counted(sheet.columns.length, 'column')} are too many to download.`,
        'Filter or close the matrix, or run "taintmap matrix -o csv", which has no limit.',
      );
    }
    return { filename: 'taintmap-matrix.csv', content: csvOf(sheet) };
  },
  'POST /sources/:source/search': ({ ask, view, body }) =>
    ask(search(view(body.plan), body.text, body.limit)),
};
