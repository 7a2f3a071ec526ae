import type { Command } from 'commander';
import { examples, lazily } from '../../command.ts';
import { addEditFlags } from '../../edit/flags.ts';

export function defineTaint(program: Command): void {
  const taint = program
    .command('taint')
    .description('change taints as kubectl does, with a preview first and an undo afterwards')
    .usage('nodes (NAME... | -l SELECTOR | --all) SPEC... [options]')
    .argument('[words...]', 'nodes, their names, and key=value:Effect to add or key[:Effect]- to remove')
    .option('-l, --selector <selector>', 'choose nodes by label')
    .option('--all', 'choose every node')
    .option('--overwrite', 'replace the value of a taint with the same key and effect');
  addEditFlags(taint, 'markdown')
    .option('--check', 'with --dry-run: exit with 1 if a pod would lose its place, and with 3 if it might')
    .addHelpText(
      'after',
      examples(
        ['What would this evict?', 'taintmap taint nodes node-1 dedicated=db:NoExecute --dry-run'],
        ['Reserve a pool', "taintmap taint nodes -l pool=gpu gpu=true:NoSchedule --reason 'GPU jobs only'"],
        ['Remove a key under every effect', 'taintmap taint nodes node-1 node-2 dedicated-'],
      ),
    )
    .action(lazily(() => import('./run.ts')));
}
