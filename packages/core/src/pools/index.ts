export { ineffectiveMachinePoolTaints, MACHINE_POOL_NOTE } from './cluster-api/notes.ts';
export { driftOf, nodeDrift, type Drift } from './drift.ts';
export * from './lasting.ts';
export * from './owner-change/owner-change.ts';
export { formatPath } from './owner-link.ts';
export * from './ownership.ts';
export * from './pool.ts';
export * from './pools.ts';
export { declaredTaintDefects } from './validate-declared.ts';
