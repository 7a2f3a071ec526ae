import type { Routes } from '@taintmap/api';
import type { Handlers } from '../handler.ts';
import { poolHandlers } from './pools.ts';
import { statusHandlers } from './status.ts';
import { taintHandlers } from './taints.ts';

export const HANDLERS: Partial<Handlers<Routes>> = {
  ...statusHandlers,
  ...taintHandlers,
  ...poolHandlers,
};
