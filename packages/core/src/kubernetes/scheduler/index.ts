export {
  FILTER_NAMES,
  filterOf,
  type Blocker,
  type FilterName,
  type Rejection,
  type SpreadCounts,
} from './blocker.ts';
export { judge, Judgement } from './judge.ts';
export { boundPodsMatching } from './matching-pods.ts';
export { preemptionOf } from './preemption/preemption.ts';
export { compareCandidates } from './preemption/victims.ts';
export { rankNodes } from './ranking.ts';
