export { agentState, type AgentState } from './agent-state.ts';
export {
  categoryOf,
  describeTaint,
  isBeingDeleted,
  isControlPlaneNode,
  isGuard,
  isSystemTaint,
  isTransient,
  NODE_POOL_LABEL,
  reservesPool,
} from './category.ts';
export { TAINT_CATEGORIES, type KnownTaint, type TaintCategory } from './known-taint.ts';
export { CATALOGUE, knownTaint } from './lookup.ts';
export {
  conditionBehind,
  controllerTaintsFor,
  controllerUndoes,
  CORDON_TAINT,
  isControllerTaint,
  mirroredCondition,
  reconcileEdit,
} from '../../kubernetes/controllers/node-lifecycle.ts';
export { taintAge, timeOfTaint, type TaintAge } from './taint-age.ts';
