import type { Command } from 'commander';
import { examples, lazily, outputOption } from '../../command.ts';

export function defineHistory(program: Command): void {
  program
    .command('history')
    .description('list the edits made from this machine, newest first; no cluster is contacted')
    .addOption(outputOption('text', 'json'))
    .addHelpText(
      'after',
      '\nEnvironment:\n  XDG_STATE_HOME   the history is in its taintmap folder (default: ~/.local/state)',
    )
    .addHelpText(
      'after',
      examples(['Only the edits made through one context', 'taintmap history --context prod']),
    )
    .action(lazily(() => import('./run.ts')));
}
