export { CAUSE_TYPES } from './cause.ts';
export { deployedSubjects, resolveName, subjectsOf, waitingSubjects } from './choose-subjects.ts';
export { Explainer, type Explanation } from './explainer.ts';
export type { Fix } from './fixes/present.ts';
export { NEW_NODE_LABELS } from '../../providers/autoscalers/new-node.ts';
export {
  isIdleDaemonSet,
  narrowCauses,
  pendingCauses,
  pendingGaps,
  type PendingCause,
} from './pending-causes.ts';
export type { Subject } from './subject.ts';
export { FILTER_LABELS } from './breakdown.ts';
export { findNamed } from './find-named.ts';
export { refName } from '../../wording/names.ts';
