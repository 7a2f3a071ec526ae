export { mayEvictUnseen } from './confirmation.ts';
export { drainPreview } from './drain.ts';
export { impactOf, type Impact } from './impact.ts';
export {
  reportOf,
  type EvictedWorkload,
  type UnplacedWorkload,
  type ImpactReport,
  type PodsByWorkload,
} from './report.ts';
