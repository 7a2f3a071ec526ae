import { ALL_KINDS } from '@taintmap/core';

/** What decides where a pod can run. Events are read for single objects. */
export const SCHEDULING_KINDS = ALL_KINDS.filter((kind) => kind !== 'Event');
