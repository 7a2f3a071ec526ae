import { coverageGap } from '../../cluster/coverage.ts';
import type { View } from '../../cluster/view.ts';
import { CONTROLLER_KINDS, KINDS, knownKind, type Kind } from '../../model/kinds.ts';
import { isController, type ClusterRecord } from '../../model/records.ts';
import { recordsIn } from './namesakes.ts';

const SUBJECT_KINDS: readonly Kind[] = ['Node', 'Pod', 'RuntimeClass', 'VolumeAttachment'];

const NEEDS: readonly (readonly [Kind, lost: string])[] = [
  ['Node', 'rules about nodes and their taints'],
  ['Pod', 'rules about running pods'],
  ['DaemonSet', 'daemonset-gap'],
  ['VolumeAttachment', 'stuck-volume-attachment'],
];

/** The rules whose silence proves nothing, because their input is missing. */
export function uncheckedRules(view: View): string[] {
  // Files that hold no workload of a kind have missed none, but files that hold some of them have.
  const partlyRead = CONTROLLER_KINDS.filter(
    (kind) => kind !== 'DaemonSet' && view.coverage(kind).state === 'partial',
  );
  return [...NEEDS, ...partlyRead.map((kind) => [kind, 'rules about workloads'] as const)].flatMap(
    ([kind, lost]) => {
      const coverage = view.coverage(kind);
      const gap = coverageGap(coverage);
      if (gap === undefined) return [];
      return coverage.state === 'partial'
        ? `${lost}, beyond the ${kind}s that were read: ${gap}.`
        : `${lost}, for want of ${kind}s: ${gap}.`;
    },
  );
}

function isSubject(record: ClusterRecord): boolean {
  const kind = knownKind(record.kind, record.apiVersion);
  return !kind || isController(record) || KINDS[kind].custom || SUBJECT_KINDS.includes(kind);
}

/** Whether any rule has something to look at. Without that, no finding is no good news. */
export function hasSubjects(view: View, { inFiles = false } = {}): boolean {
  for (const record of recordsIn(view)) if ((!inFiles || record.origin) && isSubject(record)) return true;
  return false;
}
