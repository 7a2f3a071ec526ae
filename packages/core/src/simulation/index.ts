export { underPlan } from './with-plan.ts';
