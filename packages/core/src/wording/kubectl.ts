import { shellCommand, shellWord } from '../base/text/shell.ts';

/**
 * How a pasted command finds the cluster that it was made for. Every builder of a command takes one: without it,
 * the command goes to whichever cluster is current in the reader's shell. Only files have none.
 */
export interface Destination {
  /** Absent in a pod whose cluster was given no name. */
  readonly context?: string | undefined;
  /** The absolute path of the one kubeconfig that was named. */
  readonly kubeconfig?: string | undefined;
  /** In its place, a value for KUBECONFIG that lists several, which no flag takes. */
  readonly kubeconfigList?: string | undefined;
}

/** For kubectl or taintmap, which choose a cluster with the same flags. */
export function clusterCommand(
  program: 'kubectl' | 'taintmap',
  destination: Destination | undefined,
  words: readonly string[],
): string {
  const { context, kubeconfig, kubeconfigList } = destination ?? {};
  const flags = [kubeconfig && `--kubeconfig=${kubeconfig}`, context && `--context=${context}`];
  const command = shellCommand([program, ...flags.flatMap((flag) => flag || []), ...words]);
  return kubeconfigList ? `KUBECONFIG=${shellWord(kubeconfigList)} ${command}` : command;
}

export function kubectl(destination: Destination | undefined, ...words: readonly string[]): string {
  return clusterCommand('kubectl', destination, words);
}
