export { describeAlike, describeBlocker } from './describe-blocker.ts';
export { judgeNewNode, type NewNode } from './new-node/new-node.ts';
export { judgeNodePool, type PoolVerdict } from './new-node/node-pools.ts';
