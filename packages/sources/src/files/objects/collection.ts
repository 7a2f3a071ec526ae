import {
  formatCount,
  knownKind,
  refKey,
  type ClusterRecord,
  type Kind,
  type ObjectRef,
  type Projection,
} from '@taintmap/core';
import { LIMITS } from '../limits.ts';
import { overLimit } from '../refusals.ts';
import type { SnapshotHeader } from '../snapshot/format.ts';
import { NewestTime } from './newest-time.ts';

interface ListFacts {
  /** Of the items of a typed list. */
  readonly kind: Kind | undefined;
  /** The list has a continue token, so more pages follow. */
  readonly isOnePage: boolean;
  readonly header: SnapshotHeader | undefined;
}

const MOST_COMPLAINTS = 3;

/** Everything that the files held. Of two objects with one name, the later is kept. */
export class Collection {
  /** For objects that name none. */
  readonly namespace: string;
  readonly records = new Map<string, ClusterRecord>();
  readonly newest = new NewestTime();
  /** The kinds that the files speak of, if only with an empty list. */
  readonly kinds = new Set<Kind>();
  readonly pagedKinds = new Set<Kind>();
  readonly skipped = new Map<string, number>();
  readonly snapshots: SnapshotHeader[] = [];
  readonly complaints: string[] = [];
  readonly counts = { files: 0, otherFiles: 0, finishedPods: 0, repeats: 0 };
  /** Goes up with every Kubernetes object or list, whether it is kept or not. */
  seen = 0;
  #lastKind: Kind | undefined;

  constructor(namespace: string) {
    this.namespace = namespace;
  }

  add(file: string, projection: Projection): void {
    if (projection.type === 'skipped') return this.skip('Pod');
    this.seen++;
    this.#lastKind =
      projection.type === 'finished'
        ? 'Pod'
        : knownKind(projection.record.kind, projection.record.apiVersion);
    if (this.#lastKind) this.kinds.add(this.#lastKind);
    if (projection.type === 'finished') {
      this.counts.finishedPods++;
      return this.remove(projection.ref);
    }
    const { size } = this.records;
    if (this.records.set(refKey(projection.record), projection.record).size === size) this.counts.repeats++;
    if (size < LIMITS.objects) return;
    throw overLimit(file, undefined, `there are over ${formatCount(LIMITS.objects)} objects`);
  }

  remove(ref: ObjectRef): void {
    this.records.delete(refKey(ref));
  }

  skip(kind: string): void {
    this.seen++;
    this.skipped.set(kind, (this.skipped.get(kind) ?? 0) + 1);
  }

  /** Called after the list's items. */
  noteList(file: string, { kind, isOnePage, header }: ListFacts): void {
    this.seen++;
    if (header) this.snapshots.push(header);
    if (kind) this.kinds.add(kind);
    const paged = kind ?? this.#lastKind;
    if (!isOnePage || !paged) return;
    this.pagedKinds.add(paged);
    this.complaints.push(
      `${file} holds only one page of a longer list, so some ${paged} objects may be missing.`,
    );
  }

  /** An error above the data can mean that part of the dump is missing. */
  complain(file: string, text: string): void {
    if (this.complaints.length < MOST_COMPLAINTS && /^(error|unable|the connection)/i.test(text)) {
      this.complaints.push(`${file} holds an error from kubectl: ${text.slice(0, 300)}`);
    }
  }
}
