import { refKey, type ClusterRecord } from '@taintmap/core';
import { NO_TEMPLATE } from '@taintmap/core/findings/defects';
import type { Collection } from './collection.ts';

/** A patch need only hold what it changes. */
function asPatch(record: ClusterRecord): ClusterRecord {
  const { origin } = record;
  const defects = origin?.defects?.filter(({ message }) => message !== NO_TEMPLATE);
  return origin ? { ...record, origin: { ...origin, defects } } : record;
}

/** One record for each name: the last that is not a Kustomize patch. It carries the other manifests of its name. */
export function* recordsOf({ records, replaced, patchFiles }: Collection): Iterable<ClusterRecord> {
  const earlier = new Map<string, ClusterRecord[]>();
  for (const record of replaced) {
    if (!earlier.get(refKey(record))?.push(record)) earlier.set(refKey(record), [record]);
  }
  const isPatch = ({ origin }: ClusterRecord): boolean => patchFiles.has(origin?.file ?? '');
  for (const [key, last] of records) {
    const all = [...(earlier.get(key) ?? []), last].map((each) => (isPatch(each) ? asPatch(each) : each));
    const kept = all.findLast((each) => !isPatch(each)) ?? all.at(-1) ?? last;
    const namesakes = all.filter((each) => each !== kept);
    yield kept.origin && namesakes.length > 0 ? { ...kept, origin: { ...kept.origin, namesakes } } : kept;
  }
}
