import { groupsOf } from '../base/grouping.ts';
import { ALL_KINDS, KINDS, type KindInfo } from '../model/kinds.ts';
import { AUTOSCALER_STATUS } from '../model/shapes/autoscaler-status.ts';

/**
 * kubectl prints nothing for a kind with no objects, so a dump cannot tell "none" from "not asked for". The
 * command therefore also asks for this kind, which every cluster has and only a reader of everything may list.
 */
export const DUMP_MARK = { kind: 'PriorityLevelConfiguration', resource: 'prioritylevelconfigurations' };

/** Every supported release serves the v1 kinds of these. kubectl prints nothing if one kind is not served. */
const SERVED_GROUPS = ['', 'apps', 'batch', 'policy', 'node.k8s.io', 'scheduling.k8s.io', 'storage.k8s.io'];

function isAlwaysServed({ group, versions }: KindInfo): boolean {
  return SERVED_GROUPS.includes(group) && versions.join() === 'v1';
}

function dumpCommand(): string {
  const kinds: KindInfo[] = ALL_KINDS.map((kind) => KINDS[kind]).filter(({ only }) => !only);
  const served = [...kinds.filter(isAlwaysServed), DUMP_MARK].map(({ resource }) => resource);
  const others = groupsOf(
    kinds.filter((kind) => !isAlwaysServed(kind)),
    ({ group }) => group,
  );
  const pattern = others
    .map((members) => `(${members.map(({ resource }) => resource).join('|')}).${members[0].group}`)
    .join('|');
  const ifServed = `$(kubectl api-resources -o name | awk '/^(${pattern})$/ {printf ",%s", $0}')`;
  const status = `configmaps --field-selector metadata.name=${AUTOSCALER_STATUS.name}`;
  return `kubectl get ${served.join(',')}${ifServed} -A -o json --show-managed-fields > cluster.json && kubectl get ${status} -A -o json >> cluster.json`;
}

/** Saves every kind that taintmap reads, so that the dump gives the answers of the live cluster. */
export const DUMP_COMMAND = dumpCommand();

/** Whether a file in a folder or an archive is worth opening. Logs make up most of a bundle. */
export function mayHoldObjects(path: string): boolean {
  return /\.((json|jsonl|ndjson|ya?ml|tar)(\.gz)?|tgz|zip)$/i.test(path);
}

/** Whether a folder of this name belongs to version control, or holds other people's packages. */
export function isPassedOver(name: string): boolean {
  return /^(\.(git|hg|svn|bzr|jj|yarn|pnpm-store|venv|terraform|terragrunt-cache)|node_modules)$/.test(name);
}
