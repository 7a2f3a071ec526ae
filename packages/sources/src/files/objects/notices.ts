import { compareText, counted, DUMP_MARK, listed, objectNameOf, refKey } from '@taintmap/core';
import type { SkippedFile } from '../../source.ts';
import type { Collection } from './collection.ts';

const MOST_KINDS = 40;
const DEVICE_KINDS = ['ResourceSlice', 'DeviceTaintRule'];

function plural(kind: string): string {
  if (/[^aeiou]y$/.test(kind)) return `${kind.slice(0, -1)}ies`;
  if (kind.endsWith('ss')) return `${kind}es`;
  return kind.endsWith('s') ? kind : `${kind}s`;
}

/** The most numerous first. */
function byKind(counts: ReadonlyMap<string, number>): string[] {
  return [...counts]
    .toSorted(([a, many], [b, more]) => more - many || compareText(a, b))
    .map(([kind, count]) => counted(count, kind, plural(kind)));
}

function readNotice({ records, counts }: Collection): string {
  const kinds = new Map<string, number>();
  const customs = new Set<string>();
  for (const record of records.values()) {
    // A custom resource has a record for each group of its pods.
    const object = 'custom' in record ? refKey({ ...record, name: objectNameOf(record) }) : undefined;
    if (object !== undefined && customs.size === customs.add(object).size) continue;
    kinds.set(record.kind, (kinds.get(record.kind) ?? 0) + 1);
  }
  const what = kinds.size > 0 ? listed(byKind(kinds), MOST_KINDS) : 'nothing that bears on scheduling';
  return `Read ${what} from ${counted(counts.files, 'file')}.`;
}

/** Those that matter most come first. */
export function skippedFilesOf({ unread }: Collection): SkippedFile[] {
  return unread
    .map(({ file, fault, mayHoldWorkload }) => ({ file, reason: fault.message, mayHoldWorkload }))
    .toSorted((a, b) => Number(b.mayHoldWorkload) - Number(a.mayHoldWorkload));
}

function unreadNotices(collection: Collection): string[] {
  return skippedFilesOf(collection).map(
    ({ reason, mayHoldWorkload }) =>
      `Skipped a file: ${reason}${mayHoldWorkload ? ' It may hold a workload.' : ''}`,
  );
}

/** What was read and what was skipped, by kind and count. */
export function noticesOf(collection: Collection): string[] {
  const { counts, skipped, complaints, pagedKinds, hasWholeDump } = collection;
  const left = [
    ...(counts.finishedPods > 0 ? [counted(counts.finishedPods, 'finished Pod')] : []),
    ...(counts.otherFiles > 0 ? [`${counted(counts.otherFiles, 'file')} with no Kubernetes objects`] : []),
    ...byKind(new Map([...skipped].filter(([kind]) => !hasWholeDump || kind !== DUMP_MARK.kind))),
  ];
  const notices = [readNotice(collection), ...unreadNotices(collection), ...complaints];
  for (const [kind, file] of pagedKinds)
    notices.push(`${file} holds only one page of a longer list, so some ${kind} objects may be missing.`);
  if (left.length > 0) notices.push(`Skipped ${listed(left, MOST_KINDS)}.`);
  if (counts.repeats > 0) {
    notices.push(
      `${counted(counts.repeats, 'object')} had the name of an earlier one. The later was kept, and every manifest is linted.`,
    );
  }
  if (DEVICE_KINDS.some((kind) => skipped.has(kind))) {
    notices.push(
      "Device taints are not node taints: a pod's tolerations do not apply to them, and they are not shown.",
    );
  }
  return notices;
}
