import { answer, CONTROLLER_KINDS, parseSelector } from '@taintmap/core';
import { csvOf, fullMatrixOf, type FullMatrix } from '@taintmap/core/matrix';
import { EXIT, type ExitCode } from '../../exit-code.ts';
import type { SourceFlags } from '../../source/flags.ts';
import { openSource } from '../../source/open-source.ts';
import { note, print, printLines } from '../../terminal/output.ts';
import { jsonLines } from './json.ts';
import { tableLines } from './table.ts';

interface MatrixFlags extends SourceFlags {
  readonly selector?: string;
  readonly expand?: boolean;
  readonly output: 'table' | 'json' | 'csv';
}

function tellIfEmpty(matrix: FullMatrix, { namespace, selector }: MatrixFlags): void {
  if (matrix.columns.length === 0) note(selector ? `No node matches ${selector}.` : 'No nodes were found.');
  if (matrix.rowCount === 0) note(`No workloads were found${namespace ? ` in namespace ${namespace}` : ''}.`);
}

export async function run(flags: MatrixFlags): Promise<ExitCode> {
  const { namespace, selector = '', expand, output } = flags;
  // A mistake in it is told before a large cluster is read.
  parseSelector(selector);
  const view = (
    await openSource(flags, { kinds: ['Node', 'Pod', ...CONTROLLER_KINDS, 'RuntimeClass'] })
  ).view();
  const matrix = answer(
    fullMatrixOf({ current: view, planned: view }, { namespace, nodeSelector: selector, expand }),
  );
  tellIfEmpty(matrix, flags);
  if (output === 'csv') await print(csvOf(matrix));
  else await printLines(output === 'json' ? jsonLines(matrix) : tableLines(matrix));
  return EXIT.done;
}
