export { ineffectiveMachinePoolTaints, MACHINE_POOL_NOTE } from './cluster-api/notes.ts';
export { driftOf, nodeDrift, type Drift } from './drift.ts';
export { durabilityOf } from './durability.ts';
export { formatPath } from '../../model/field-path.ts';
export { nodeOwnership, poolOwnership, type Ownership } from './ownership.ts';
export { poolTitle, type Pool, type Propagation } from './pool.ts';
export { POOL_KINDS, poolOf, poolsOf } from './pools.ts';
export { declaredTaintDefects } from './validate-declared.ts';
