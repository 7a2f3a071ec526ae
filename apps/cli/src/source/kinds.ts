import { ALL_KINDS } from '@taintmap/core';

/** What decides where a pod can run. Events are read for single objects, and a budget bears only on evictions. */
export const SCHEDULING_KINDS = ALL_KINDS.filter(
  (kind) => kind !== 'Event' && kind !== 'PodDisruptionBudget',
);
