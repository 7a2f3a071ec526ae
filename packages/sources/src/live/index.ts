export {
  loadKubeconfig,
  type KubeContext,
  type Kubeconfig,
  type KubeconfigOptions,
} from './kubeconfig/load.ts';
export { openLive, type LiveSource } from './open-live.ts';
