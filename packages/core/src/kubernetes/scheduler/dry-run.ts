import type { Node, Pod } from '../../model/records.ts';
import type { Prepared } from './plugin.ts';

/** Has the prepared filters take these pods as come or gone. The caller tells them the reverse when it is done. */
export function tell(states: readonly Prepared[], node: Node, pods: readonly Pod[], count: 1 | -1): void {
  for (const { test, update } of states)
    if (test && update) for (const pod of pods) update({ pod, node, count, isDryRun: true });
}
