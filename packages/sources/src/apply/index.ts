export { aftermathOf } from './aftermath.ts';
export { applyPlan, rehearse, type Applied, type ApplyRequest, type Progress } from './apply-plan.ts';
export { assertApplicable, writerOf } from './preconditions.ts';
