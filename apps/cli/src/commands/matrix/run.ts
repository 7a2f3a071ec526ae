import { answer, CONTROLLER_KINDS, coverageGap, parseSelector, type View } from '@taintmap/core';
import { csvOf, sheetOf, type Sheet } from '@taintmap/core/matrix';
import { EXIT, type ExitCode } from '../../exit-code.ts';
import type { SourceFlags } from '../../source/flags.ts';
import { openSource } from '../../source/open-source.ts';
import { note, print, printLines, warn } from '../../terminal/output.ts';
import { jsonLines } from './json.ts';
import { tableLines } from './table.ts';

interface MatrixFlags extends SourceFlags {
  readonly selector?: string;
  readonly expand?: boolean;
  readonly output: 'table' | 'json' | 'csv';
}

function tellOfGaps(view: View, sheet: Sheet, { namespace, selector }: MatrixFlags): void {
  if (sheet.columns.length === 0) note(selector ? `No node matches ${selector}.` : 'No nodes were found.');
  if (sheet.rowCount === 0) note(`No workloads were found${namespace ? ` in namespace ${namespace}` : ''}.`);
  if (view.settings.source !== 'live') return;
  for (const kind of ['Node', 'Pod'] as const) {
    if (!view.isComplete(kind, namespace))
      warn(`${kind}s may be missing: ${coverageGap(view.coverage(kind))}`);
  }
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
  tellOfGaps(view, sheet, flags);
  if (output === 'csv') await print(csvOf(sheet));
  else await printLines(output === 'json' ? jsonLines(sheet) : tableLines(sheet));
  return EXIT.done;
}
