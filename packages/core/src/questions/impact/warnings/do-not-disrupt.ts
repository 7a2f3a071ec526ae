import type { Pod } from '../../../model/records.ts';
import { aboutPods, type Deletions, type Warning } from './warning.ts';

function isProtected({ annotations }: Pod): boolean {
  // Karpenter also takes a duration here.
  const karpenter =
    annotations['karpenter.sh/do-not-disrupt'] ?? annotations['karpenter.sh/do-not-evict'] ?? 'false';
  return karpenter !== 'false' || annotations['cluster-autoscaler.kubernetes.io/safe-to-evict'] === 'false';
}

export function doNotDisrupt({ view, deleted }: Deletions): Warning[] {
  return aboutPods(
    view,
    'do-not-disrupt',
    deleted.filter(isProtected),
    (pods) =>
      `An annotation against disruption does not protect ${pods}: only Karpenter and cluster-autoscaler read it.`,
  );
}
