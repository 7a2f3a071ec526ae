import { ALL_KINDS, isObject, KINDS, type Kind } from '@taintmap/core';

type Raw = Readonly<Record<string, unknown>>;

const BY_FILE_NAME = new Map<string, Kind>([
  ...ALL_KINDS.map((kind) => [KINDS[kind].resource, kind] as const),
  ['pvcs', 'PersistentVolumeClaim'],
  ['pvs', 'PersistentVolume'],
  ['poddisruptionbudgets', 'PodDisruptionBudget'],
]);

export function looksLikePod({ spec }: Raw): boolean {
  return isObject(spec) && Array.isArray(spec.containers);
}

function looksLikeNode({ spec, status }: Raw): boolean {
  return (
    (isObject(status) && ('nodeInfo' in status || 'allocatable' in status)) ||
    (isObject(spec) && 'taints' in spec)
  );
}

/** Support bundles hold bare arrays of objects with no kind, as `nodes.json` or `deployments/NAMESPACE.json`. */
export function guessKind(raw: Raw, file: string): Kind | undefined {
  if (!isObject(raw.metadata)) return undefined;
  if (looksLikePod(raw)) return 'Pod';
  if (looksLikeNode(raw)) return 'Node';
  const [folder, name] = ['', ...file.split(/[/\\]/)].slice(-2).map((part) => part.replace(/\..*|-/g, ''));
  const kind = BY_FILE_NAME.get(folder ?? '') ?? BY_FILE_NAME.get(name ?? '');
  // Metrics are saved under these two names too.
  return kind === 'Pod' || kind === 'Node' ? undefined : kind;
}
