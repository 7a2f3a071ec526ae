export { loadKubeconfig } from './kubeconfig/load.ts';
export { openLive, type LiveSource } from './open-live.ts';
