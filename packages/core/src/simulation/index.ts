export { underPlan } from './simulate.ts';
