import type { Meta } from './object.ts';

export type Manager =
  | { readonly tool: 'Argo CD'; readonly application: string }
  | { readonly tool: 'Helm'; readonly release: string | undefined };

/** The tool that syncs an object from Git or a chart, and so would undo a patch to it. */
export function managerOf({ labels, annotations }: Meta): Manager | undefined {
  const application =
    annotations['argocd.argoproj.io/tracking-id']?.split(':')[0] ?? labels['argocd.argoproj.io/instance'];
  if (application !== undefined) return { tool: 'Argo CD', application };
  const release = annotations['meta.helm.sh/release-name'];
  const isHelm =
    release !== undefined || labels['app.kubernetes.io/managed-by'] === 'Helm' || labels['helm.sh/chart'];
  return isHelm ? { tool: 'Helm', release } : undefined;
}
