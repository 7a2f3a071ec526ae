import { Option, type Command } from 'commander';
import { examples, lazily, outputOption } from '../../command.ts';

export function defineLint(program: Command): void {
  program
    .command('lint')
    .description('find mistakes in taints and tolerations')
    .option('-n, --namespace <name>', "leave out other namespaces' workloads")
    .addOption(
      new Option('--fail-on <severity>', 'exit with 1 on a finding at or above this')
        .choices(['error', 'warning', 'info', 'never'])
        .default('error'),
    )
    .addOption(outputOption('text', 'json', 'sarif'))
    .addHelpText(
      'after',
      examples(
        ['Check the current cluster', 'taintmap lint'],
        [
          'Check a chart against the taints of production',
          'helm template ./chart | taintmap lint -f - --context prod',
        ],
        ['Annotate a pull request', 'taintmap lint -f manifests -o sarif > taintmap.sarif'],
      ),
    )
    .action(lazily(() => import('./run.ts')));
}
