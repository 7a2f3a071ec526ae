export { binaryFolder, findBinaries, installBinaries, KUBERNETES_VERSION } from './binaries.ts';
export {
  ApiError,
  type ApiClient,
  type ApiResponse,
  type KubeObject,
  type RequestOptions,
} from './client.ts';
export type { CreateOptions } from './create.ts';
export type { CustomKind } from './custom-kinds.ts';
export { kubeconfigFor } from './kubeconfig.ts';
export type { ComponentOptions } from './processes.ts';
export {
  startCluster,
  type ClusterOptions,
  type ControllerManagerOptions,
  type SchedulerOptions,
  type TestCluster,
} from './test-cluster.ts';
export type { PolicyRule, TestUser, UserRights } from './users.ts';
export { waitFor } from './wait-for.ts';
