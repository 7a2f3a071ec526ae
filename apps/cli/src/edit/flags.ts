import type { Command } from 'commander';
import { outputOption } from '../command.ts';
import type { SourceFlags } from '../source/flags.ts';

export interface EditFlags extends SourceFlags {
  readonly reason?: string;
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly check?: boolean;
  readonly output: 'text' | 'json' | 'markdown';
}

export function addEditFlags(command: Command, ...formats: readonly 'markdown'[]): Command {
  return command
    .option('--reason <text>', 'why, for the history')
    .option('--dry-run', 'show what it would do, and change nothing')
    .option('-y, --yes', 'do not ask, even if it evicts pods')
    .addOption(outputOption('text', 'json', ...formats));
}
