import { answer, CONTROLLER_KINDS, parseSelector } from '@taintmap/core';
import { csvOf, sheetOf, type Sheet } from '@taintmap/core/matrix';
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

function tellIfEmpty(sheet: Sheet, { namespace, selector }: MatrixFlags): void {
  if (sheet.columns.length === 0) note(selector ? `No node matches ${selector}.` : 'No nodes were found.');
  if (sheet.rowCount === 0) note(`No workloads were found${namespace ? ` in namespace ${namespace}` : ''}.`);
}

export async function run(flags: MatrixFlags): Promise<ExitCode> {
  const { namespace, selector = '', expand, output } = flags;
  // A mistake in it is told before a large cluster is read.
  parseSelector(selector);
  const view = (
    await openSource(flags, { kinds: ['Node', 'Pod', ...CONTROLLER_KINDS, 'RuntimeClass'] })
  ).view();
  const sheet = answer(
    sheetOf({ current: view, planned: view }, { namespace, nodeSelector: selector, expand }),
  );
  tellIfEmpty(sheet, flags);
  if (output === 'csv') await print(csvOf(sheet));
  else await printLines(output === 'json' ? jsonLines(sheet) : tableLines(sheet));
  return EXIT.done;
}
