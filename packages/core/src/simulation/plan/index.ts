export {
  applyChanges,
  describeChange,
  isSameState,
  taintDifference,
  type ChangeRecord,
  type NodeState,
} from './apply-changes.ts';
export { chooseNodes, zoneSelector, type NodeChoice } from './choose-nodes.ts';
export { isCoveredBy, mostPodsUnder, type Consent } from './consent.ts';
export { skippedNode } from './node-changes.ts';
export { intentsOf, type Change, type Edit, type NodeIntent, type NodeTarget, type Plan } from './plan.ts';
export { editsOf, reverseChanges } from './reverse.ts';
export { isCommandLine, parseTaintArguments, parseTaintInput, type PastedTaints } from './taint-command.ts';
export { formatChange, kubectlRefusal, parseTaintSpecs } from './taint-spec.ts';
export { timersOf, type Eviction } from '../../kubernetes/controllers/taint-eviction.ts';
export { assertValidPlan } from './validate-plan.ts';
