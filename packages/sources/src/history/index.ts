export { canRetry, isDone, mayHaveChanged } from './entry.ts';
export { cordonedBy, evictionCount, retryOf, summaryOf, undoOf } from './follow-up.ts';
export type { NodeResult } from './format.ts';
export {
  historyOf,
  mayBeNewer,
  openHistory,
  placeOf,
  type Entry,
  type FoundEntry,
  type History,
} from './history.ts';
