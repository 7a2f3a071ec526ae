import type { Command } from 'commander';
import { examples, lazily } from '../../command.ts';
import { addEditFlags } from '../../edit/flags.ts';

export function defineUndo(program: Command): void {
  const undo = program
    .command('undo')
    .description('reverse an edit, and keep what others have changed since')
    .argument('[id]', 'from taintmap history (default: the newest edit to this cluster that still stands)');
  addEditFlags(undo)
    .addHelpText(
      'after',
      examples(
        ['What would undoing the last edit do?', 'taintmap undo --dry-run'],
        ['Undo an older edit', 'taintmap undo 20260101-120000-3fa1c2d4'],
      ),
    )
    .action(lazily(() => import('./run.ts')));
}
