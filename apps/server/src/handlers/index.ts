import type { Routes } from '@taintmap/api';
import type { Handlers } from '../handler.ts';
import { diffHandlers } from './diff.ts';
import { explainHandlers } from './explain.ts';
import { fileHandlers } from './files.ts';
import { findingHandlers } from './findings.ts';
import { poolHandlers } from './pools.ts';
import { guideHandlers } from './guides.ts';
import { historyHandlers } from './history.ts';
import { matrixHandlers } from './matrix.ts';
import { objectHandlers } from './objects.ts';
import { planHandlers } from './plan.ts';
import { statusHandlers } from './status.ts';
import { taintHandlers } from './taints.ts';
import { timelineHandlers } from './timeline.ts';
import { whatIfHandlers } from './what-if.ts';

export const HANDLERS: Handlers<Routes> = {
  ...statusHandlers,
  ...objectHandlers,
  ...explainHandlers,
  ...matrixHandlers,
  ...planHandlers,
  ...whatIfHandlers,
  ...diffHandlers,
  ...historyHandlers,
  ...timelineHandlers,
  ...guideHandlers,
  ...taintHandlers,
  ...poolHandlers,
  ...findingHandlers,
  ...fileHandlers,
};
