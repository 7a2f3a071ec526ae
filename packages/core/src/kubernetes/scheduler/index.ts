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
