export { CAUSE_TYPES } from '../../placement/cause.ts';
export { deployedSubjects } from './rollout/deploy.ts';
export { objectRefOf, resolveName, subjectsOf, waitingSubjects } from './choose-subjects.ts';
export { Explainer } from './explainer.ts';
export {
  isIdleDaemonSet,
  narrowCauses,
  pendingCauses,
  pendingGaps,
  type PendingCause,
} from './pending-causes.ts';
export type { Subject } from './subject.ts';
export { findNamed } from './find-named.ts';
export { refName } from '../../wording/names.ts';
export { isMerelyStarting, MERELY_STARTING } from './diagnosis/bound.ts';
