import type { Command } from 'commander';
import { addNamespaceFlags, examples, lazily, outputOption } from '../../command.ts';

export function defineMatrix(program: Command): void {
  const matrix = program
    .command('matrix')
    .description('show which workloads the taints of each group of nodes let in');
  addNamespaceFlags(matrix, 'only the workloads of this namespace')
    .option('-l, --selector <selector>', 'only the nodes with these labels')
    .option('--expand', 'a row for each pod and a column for each node')
    .addOption(outputOption('table', 'json', 'csv'))
    .addHelpText(
      'after',
      examples(
        ['What can run where?', 'taintmap matrix'],
        [
          "One team's pods on one zone's nodes",
          'taintmap matrix -n shop -l topology.kubernetes.io/zone=a --expand',
        ],
        ['For a spreadsheet', 'taintmap matrix -o csv > matrix.csv'],
      ),
    )
    .action(lazily(() => import('./run.ts')));
}
