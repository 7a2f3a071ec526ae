export { mayEvictUnseen } from './confirmation.ts';
export { drainPreview } from './drain.ts';
export { byWorkload, firstOf, groupsOf, qualifiedName, type FirstOf } from './grouping.ts';
export { impactOf, type Impact } from './impact.ts';
export {
  reportOf,
  type EvictedWorkload,
  type HomelessWorkload,
  type ImpactReport,
  type PodsByWorkload,
} from './report.ts';
