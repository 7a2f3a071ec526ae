export const DUMP_COMMAND = 'kubectl get nodes,pods,deploy,rs,sts,ds,jobs,cronjobs -A -o json > cluster.json';

/** Whether a file in a folder or an archive is worth opening. Logs make up most of a bundle. */
export function mayHoldObjects(path: string): boolean {
  return /\.((json|jsonl|ndjson|ya?ml|tar)(\.gz)?|tgz|zip)$/i.test(path);
}
