export { OWN_MANAGER } from './actors.ts';
export { clarified, inferDeletions, tellsOfDeletion } from './infer-deletions.ts';
export { inferWrites } from './infer-writes.ts';
export { afterWrite, type KnownNode } from './known-node.ts';
export { NodeRecorder, type Checkpoint, type Sighting } from './node-recorder.ts';
export { pastOf } from './past.ts';
export { PodRecorder } from './pod-recorder.ts';
export {
  ACTORS,
  HOUR,
  MINUTE,
  type Actor,
  type Deletion,
  type Log,
  type NodeWrite,
  type OwnWrite,
  type Period,
  type TimelineRecord,
} from './records.ts';
export { partsOf, stateOf, taintOf } from './state.ts';
export { detailOf, detailsOf, timelineOf } from './timeline.ts';
