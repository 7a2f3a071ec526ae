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

/** Whether it has containers where a pod or a workload has them. */
export function looksLikeWorkload(raw: Raw): boolean {
  const { spec } = raw;
  if (looksLikePod(raw)) return true;
  return (
    isObject(spec) &&
    [spec.template, spec.jobTemplate].some((each) => isObject(each) && looksLikeWorkload(each))
  );
}

/** Support bundles name a file or its folder after the kind, as `nodes.json` or `deployments/NAMESPACE.json`. */
export function kindOfFile(file: string): Kind | undefined {
  const [folder, name] = ['', ...file.split(/[/\\]/)].slice(-2).map((part) => part.replace(/\..*|-/g, ''));
  return BY_FILE_NAME.get(folder ?? '') ?? BY_FILE_NAME.get(name ?? '');
}

/** For the bare arrays of a support bundle, whose objects name no kind. */
export function guessKind(raw: Raw, file: string): Kind | undefined {
  // With an API version and no UID it is a manifest, which kubectl would refuse.
  if (!isObject(raw.metadata) || (raw.apiVersion && !raw.metadata.uid)) return undefined;
  if (looksLikePod(raw)) return 'Pod';
  if (looksLikeNode(raw)) return 'Node';
  const kind = kindOfFile(file);
  // Metrics are saved under these two names too.
  return kind === 'Pod' || kind === 'Node' ? undefined : kind;
}
