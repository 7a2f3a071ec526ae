export { listDeviceTaints } from './device-taints.ts';
export { changesForOwners } from './edit-owners.ts';
export { findNodes, nodeDetail, nodeRow } from './node-list.ts';
export { listPools, poolName, poolSummary } from './pool-list.ts';
export { stagingOf, type Staging } from './staging.ts';
export { inventoryCounts, listCatalogue, listTaints, taintDetail } from './taint-summary.ts';
export { taintRows, type TaintRow } from './taint-rows.ts';
