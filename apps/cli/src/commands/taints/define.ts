import type { Command } from 'commander';
import { examples, lazily, outputOption } from '../../command.ts';

export function defineTaints(program: Command): void {
  program
    .command('taints')
    .description('list the taints, with their nodes, owner, age and who tolerates them')
    .option('-l, --selector <selector>', 'only the nodes with these labels')
    .addOption(outputOption('text', 'json'))
    .addHelpText(
      'after',
      examples(
        ['Which taints are there?', 'taintmap taints'],
        ["Only one pool's", 'taintmap taints -l pool=gpu'],
      ),
    )
    .action(lazily(() => import('./run.ts')));
}
