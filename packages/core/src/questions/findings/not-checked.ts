import { coverageGap } from '../../cluster/coverage.ts';
import type { View } from '../../cluster/view.ts';
import type { Kind } from '../../model/kinds.ts';

const NEEDS: readonly (readonly [Kind, lost: string])[] = [
  ['Node', 'rules about nodes and their taints'],
  ['Pod', 'rules about running pods'],
  ['DaemonSet', 'daemonset-gap'],
  ['VolumeAttachment', 'stuck-volume-attachment'],
];

/** The rules whose silence proves nothing, because their input is missing. */
export function uncheckedRules(view: View): string[] {
  return NEEDS.flatMap(([kind, lost]) => {
    const coverage = view.coverage(kind);
    const gap = coverageGap(coverage);
    if (gap === undefined) return [];
    return coverage.state === 'partial'
      ? `${lost}, beyond the ${kind}s that were read: ${gap}.`
      : `${lost}, for want of ${kind}s: ${gap}.`;
  });
}
