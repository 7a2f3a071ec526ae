import { InvalidArgumentError, Option, type Command } from 'commander';
import { parseVersion } from '@taintmap/core';
import { repeatable } from '../command.ts';

export interface SourceFlags {
  readonly kubeconfig?: string;
  readonly context?: string;
  readonly filename?: readonly string[];
  readonly base?: string;
  readonly demo?: boolean;
  readonly poolLabel?: readonly string[];
  readonly kubernetesVersion?: string;
  readonly managementContext?: string;
  /** `-n`, of the commands that have it: the namespace of a file's objects that name none. */
  readonly namespace?: string;
}

/** Whether the files are laid over a cluster, live or saved. */
export function isLaidOver({ filename, context, base }: SourceFlags): boolean {
  return filename !== undefined && (context ?? base) !== undefined;
}

function version(text: string): string {
  const number = parseVersion(text);
  if (number === undefined)
    throw new InvalidArgumentError('Give a version of Kubernetes, such as 1.33 or 1.33.4.');
  return number;
}

/** They belong to the program, so they may come before or after the command's name, as kubectl's do. */
export function addSourceFlags(program: Command): void {
  program
    .option('--kubeconfig <path>', 'the kubeconfig file (default: $KUBECONFIG, or ~/.kube/config)')
    .option('--context <name>', 'the kubeconfig context (default: the current one)')
    .option(
      '-f, --filename <path>',
      'read a file, a folder, or - for standard input; with --context or --base, lay it over that cluster (repeatable)',
      repeatable,
    )
    .addOption(
      new Option(
        '--base <path>',
        'a dump or snapshot to lay the files of -f over, in place of --context',
      ).conflicts(['context', 'managementContext', 'demo']),
    )
    .addOption(
      new Option('--demo', 'use a generated cluster').conflicts(['filename', 'context', 'managementContext']),
    )
    .option('--pool-label <key>', 'a node label that names pools (repeatable)', repeatable)
    .option('--kubernetes-version <version>', "the release to follow (default: the cluster's own)", version)
    .option('--management-context <name>', "the context that holds Cluster API's objects");
}
