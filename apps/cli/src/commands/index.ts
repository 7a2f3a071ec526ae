import type { Command } from 'commander';
import { defineServe } from './serve/define.ts';

/** In the order of the help. */
export const COMMANDS: readonly ((program: Command) => void)[] = [
  // The default command.
  defineServe,
];
