export {
  loadKubeconfig,
  type KubeContext,
  type Kubeconfig,
  type KubeconfigOptions,
} from './kubeconfig/load.ts';
export { openLive, type LiveOptions } from './open-live.ts';
