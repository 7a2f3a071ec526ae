export { canRetry, isDone, mayHaveChanged } from './entry.ts';
export { evictionCount, retryOf, summaryOf, undoOf } from './follow-up.ts';
export type { NodeResult } from './format.ts';
export { historyOf, mayBeNewer, openHistory, type Entry, type History } from './history.ts';
