export { binaryFolder, findBinaries, installBinaries, minorRelease, useRelease } from './binaries.ts';
export type { ApiClient, KubeObject } from './client.ts';
export { kubeconfigFor } from './kubeconfig.ts';
export { startCluster, type TestCluster } from './test-cluster.ts';
export { waitFor } from './wait-for.ts';
