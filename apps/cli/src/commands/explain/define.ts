import type { Command } from 'commander';
import { addNamespaceFlags, examples, lazily, outputOption } from '../../command.ts';

export function defineExplain(program: Command): void {
  const explain = program
    .command('explain')
    .description('say why pods are Pending, or where a pod or a workload could run')
    .usage('[POD | KIND/NAME] [options]')
    .argument('[name...]', 'a pod, or a workload as KIND/NAME or KIND NAME (default: every Pending pod)');
  addNamespaceFlags(explain, 'look only in this namespace')
    .option(
      '--check',
      'exit with 1 if a rollout would stall or be refused, and with 3 if that cannot be told',
    )
    .option('--read-only', "send no server-side dry run of the files' pods")
    .addOption(outputOption('text', 'json'))
    .addHelpText(
      'after',
      examples(
        ['Every Pending pod, with its cause and its best fix', 'taintmap explain'],
        ['One pod, with every blocker on every node', 'taintmap explain web-0 -n shop'],
        ['Where a new replica could run', 'taintmap explain deploy/web -n shop'],
        [
          'Fail a pipeline if a chart could not be placed in production',
          'helm template ./chart | taintmap explain -f - --context prod --check',
        ],
        ['The same with no credentials', 'taintmap explain -f manifests/ --base snapshot.json --check'],
      ),
    )
    .action(lazily(() => import('./run.ts')));
}
