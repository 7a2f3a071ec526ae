import type { Command } from 'commander';
import { defineDiff } from './diff/define.ts';
import { defineExplain } from './explain/define.ts';
import { defineHistory } from './history/define.ts';
import { defineLint } from './lint/define.ts';
import { defineMatrix } from './matrix/define.ts';
import { defineServe } from './serve/define.ts';
import { defineSnapshot } from './snapshot/define.ts';
import { defineTaint } from './taint/define.ts';
import { defineTaints } from './taints/define.ts';
import { defineTimeline } from './timeline/define.ts';
import { defineUndo } from './undo/define.ts';
import { defineWhatIf } from './what-if/define.ts';

/** In the order of the help. */
export const COMMANDS: readonly ((program: Command) => void)[] = [
  // The default command.
  defineServe,
  defineMatrix,
  defineTaints,
  defineExplain,
  defineTimeline,
  defineTaint,
  defineWhatIf,
  defineDiff,
  defineHistory,
  defineUndo,
  defineLint,
  defineSnapshot,
];
