export { sinceEdit } from './since-edit.ts';
export {
  applyPlan,
  consentTo,
  dryRunPlan,
  outcomeOf,
  type Applied,
  type ApplyRequest,
  type Progress,
} from './apply-plan.ts';
export { assertApplicable, writerOf } from './preconditions.ts';
