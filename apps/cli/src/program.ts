import { Command } from 'commander';
import { examples } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { addSourceFlags } from './source/flags.ts';
import { VERSION } from './version.ts';

export function createProgram(): Command {
  const program = new Command('taintmap')
    .description('See what can run where in Kubernetes, edit taints safely, and learn why a pod is Pending.')
    .version(VERSION)
    .helpCommand(true)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Run the command with --help for its usage.')
    .addHelpText(
      'after',
      examples(
        ['Open the dashboard on the current context', 'taintmap'],
        ['Try it without a cluster', 'taintmap --demo'],
        ['Why is each Pending pod Pending?', 'taintmap explain'],
        ['What would this taint evict?', 'taintmap taint nodes node-1 dedicated=db:NoExecute --dry-run'],
        ['Would these manifests find a node?', 'taintmap explain -f deploy/ --context prod --check'],
        ['Check a saved cluster for mistakes', 'taintmap lint -f cluster.json'],
      ),
    );
  addSourceFlags(program);
  for (const define of COMMANDS) define(program);
  return program;
}
