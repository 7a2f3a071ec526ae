import type { Command } from 'commander';
import { examples, lazily, outputOption } from '../../command.ts';

export function defineDiff(program: Command): void {
  program
    .command('diff')
    .description('say what a change does: which taints change, and who is moved, deleted or stranded')
    .usage('(-f PATH (--context NAME | --base PATH) | OLD NEW) [options]')
    .argument('[sources...]', 'the old side and the new: each a file, a folder or context:NAME')
    .option('-n, --namespace <name>', "the namespace of the files' objects that name none")
    .option(
      '--check',
      'exit with 1 if a pod would be deleted or a workload left with no place, and with 3 if that cannot be told',
    )
    .option('--read-only', "send no server-side dry run of the files' pods")
    .addOption(outputOption('text', 'json', 'markdown'))
    .addHelpText(
      'after',
      examples(
        ['What would this pull request do to production?', 'taintmap diff -f manifests/ --context prod'],
        [
          'A review comment and a verdict, with no credentials',
          'taintmap diff -f manifests/ --base snapshot.json --check -o markdown',
        ],
        ['What has changed since the snapshot?', 'taintmap diff snapshot.json context:prod'],
      ),
    )
    .action(lazily(() => import('./run.ts')));
}
