export { outcomeOf, underPlan } from './simulate.ts';
