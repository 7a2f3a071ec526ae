/** Where a version was learnt, the least trusted first. */
export const VERSION_ORIGINS = ['default', 'kubelets', 'snapshot', 'server', 'flag'] as const;

export interface KubernetesVersion {
  /** Such as `1.33.4`, or `1.33` for its last patch. */
  readonly number: string;
  readonly from: (typeof VERSION_ORIGINS)[number];
}

export const DEFAULT_VERSION: KubernetesVersion = { number: '1.34.3', from: 'default' };

/** Drops the `v` and a vendor's suffix, as in `v1.33.4-eks-1a2b3c`. Undefined for what is no version of Kubernetes. */
export function parseVersion(text: unknown): string | undefined {
  return typeof text === 'string' ? /^v?(1\.\d{1,3}(?:\.\d{1,3})?)(?:[-+].*)?$/.exec(text)?.[1] : undefined;
}

function rankOf(number: string): number {
  const [, minor = 0, patch = 999] = number.split('.').map(Number);
  return minor * 1000 + patch;
}

export function isAtLeast(number: string, least: string): boolean {
  return rankOf(number) >= rankOf(least);
}

/** The better founded of the two. No kubelet is newer than its API server, so the newest is the nearest. */
export function betterVersion(known: KubernetesVersion, other: KubernetesVersion): KubernetesVersion {
  if (known.from !== other.from)
    return VERSION_ORIGINS.indexOf(other.from) > VERSION_ORIGINS.indexOf(known.from) ? other : known;
  const isKept =
    other.from === 'server' ? known.number === other.number : isAtLeast(known.number, other.number);
  return isKept ? known : other;
}
