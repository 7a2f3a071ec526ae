export { claimTemplate, FROM_TEMPLATE, GPU_CLASS, holder, slice } from './devices.ts';
export { clusterOf, node, NOW, pod, taint, viewOf, workload } from './objects.ts';
export {
  always,
  autoscalerStatus,
  capi,
  machineDeployment,
  machineNode,
  nodePool,
  once,
  topology,
} from './pool-owners.ts';
export { changesOf, planOf } from './plans.ts';
