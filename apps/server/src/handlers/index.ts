import type { Routes } from '@taintmap/api';
import type { Handlers } from '../handler.ts';
import { statusHandlers } from './status.ts';

export const HANDLERS: Partial<Handlers<Routes>> = {
  ...statusHandlers,
};
