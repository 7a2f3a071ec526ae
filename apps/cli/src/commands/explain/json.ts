import { printable } from '@taintmap/core';
import { explanationJsonOf } from '@taintmap/core/reports';
import type { Explanation } from '@taintmap/core/schemas';

/** `{"pods": [...]}`, one pod at a time. */
export function* jsonPieces(explanations: Iterable<Explanation>): Iterable<string> {
  let separator = '';
  yield '{"pods": [';
  for (const explanation of explanations) {
    const json = JSON.stringify(explanationJsonOf(explanation), undefined, 2);
    yield `${separator}\n${json.replaceAll(/[^\n -~]+/g, printable)}`;
    separator = ',';
  }
  yield '\n]}\n';
}
