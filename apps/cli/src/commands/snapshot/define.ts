import type { Command } from 'commander';
import { examples, lazily } from '../../command.ts';

export function defineSnapshot(program: Command): void {
  program
    .command('snapshot')
    .description('save what scheduling needs, with no environment, arguments or secrets')
    .addHelpText(
      'after',
      examples(
        ['Save production', 'taintmap snapshot --context prod > prod.json'],
        ['Ask the same questions of it later', 'taintmap explain -f prod.json'],
        ['Cut a support bundle down', 'taintmap snapshot -f bundle.tar.gz > cluster.json'],
      ),
    )
    .action(lazily(() => import('./run.ts')));
}
