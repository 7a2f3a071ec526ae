export { TimelineFolder } from './folder.ts';
export { Recorder } from './recorder.ts';
export type { Tally } from './tally.ts';
export { readTimeline, recall, type Reading } from './timeline.ts';
