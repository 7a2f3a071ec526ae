import { isObject, type Origin } from '@taintmap/core';
import { defectsOf, entryListOf, formatPath } from '@taintmap/core/findings/defects';
import type { Located } from '../text/document.ts';

type Raw = Readonly<Record<string, unknown>>;

/** People edit manifests, so only those are worth a second parse for the line of each entry. */
function isWrittenByHand({ metadata, status }: Raw): boolean {
  return !(isObject(metadata) && metadata.uid) && !(isObject(status) && status.phase);
}

/** The API server has checked it, and nobody edits a replica by hand. These are most of any dump. */
function isStoredReplica(kind: string, { metadata }: Raw): boolean {
  return kind === 'Pod' && isObject(metadata) && Boolean(metadata.uid && metadata.ownerReferences);
}

export function originOf(file: string, raw: Raw, kind: string, at: Located): Origin {
  const { line } = at;
  if (isStoredReplica(kind, raw)) return { file, line };
  const defects = defectsOf(kind, raw).map(({ path, ...defect }) => ({
    ...defect,
    path: formatPath(path),
    line: at.lineOf(path),
  }));
  const list = isWrittenByHand(raw) ? entryListOf(kind, raw) : undefined;
  if (defects.length === 0 && !list) return { file, line };
  return {
    file,
    line,
    ...(defects.length > 0 && { defects }),
    ...(list && { entryLines: list.indexes.map((index) => at.lineOf([...list.path, index])) }),
  };
}
