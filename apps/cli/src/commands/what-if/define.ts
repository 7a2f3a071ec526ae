import { Argument, type Command } from 'commander';
import { examples, lazily, outputOption } from '../../command.ts';

export function defineWhatIf(program: Command): void {
  program
    .command('what-if')
    .description('say what would follow if nodes were drained or lost, and change nothing')
    .usage('(drain | lose) (NAME... | -l SELECTOR | --pool NAME | --zone NAME) [options]')
    .addArgument(new Argument('<action>', 'what happens to the nodes').choices(['drain', 'lose']))
    .argument('[names...]', 'nodes')
    .option('-l, --selector <selector>', 'choose nodes by label')
    .option('--pool <name>', "choose a pool's nodes")
    .option('--zone <name>', "choose a zone's nodes")
    .option(
      '--check',
      'exit with 1 if a pod would lose its place or the drain could not finish, and with 3 if it might',
    )
    .addOption(outputOption('text', 'json', 'markdown'))
    .addHelpText(
      'after',
      examples(
        ['Would this drain finish?', 'taintmap what-if drain node-1 node-2'],
        ['Could we do without this pool?', 'taintmap what-if lose --pool spot'],
        [
          'Fail a pipeline unless the cluster survives the loss of a zone',
          'taintmap what-if lose --zone eu-west-1a --check',
        ],
      ),
    )
    .action(lazily(() => import('./run.ts')));
}
