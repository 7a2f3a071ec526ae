type Settings = Readonly<Record<string, unknown>>;

/** The text of a kubeconfig with one context. `cluster` and `user` hold the file's own field names. */
export function kubeconfigFor(
  context: string,
  cluster: Settings,
  user: Settings,
  namespace?: string,
): string {
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': context,
    contexts: [{ name: context, context: { cluster: context, user: context, namespace } }],
    clusters: [{ name: context, cluster }],
    users: [{ name: context, user }],
  };
  return JSON.stringify(config, undefined, 2);
}
