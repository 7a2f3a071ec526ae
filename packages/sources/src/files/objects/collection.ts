import {
  DUMP_MARK,
  FailedPods,
  formatCount,
  inPlaceOf,
  isController,
  isManifest,
  isPod,
  knownKind,
  refKey,
  type ClusterRecord,
  type Kind,
  type ObjectRef,
  type Projection,
} from '@taintmap/core';
import { LIMITS } from '../limits.ts';
import { overLimit, type FileFault } from '../refusals.ts';
import type { SnapshotHeader } from '../snapshot/format.ts';
import type { Contents } from './clues.ts';
import { NewestTime } from './newest-time.ts';

interface ListFacts {
  /** Of the items of a typed list. */
  readonly kind: Kind | undefined;
  /** The list has a continue token, so more pages follow. */
  readonly isOnePage: boolean;
  readonly header: SnapshotHeader | undefined;
}

interface Unread extends Contents {
  readonly file: string;
  readonly fault: FileFault;
}

const MOST_COMPLAINTS = 3;
const MOST_SKIPPED_KINDS = 1000;
const KIND_LENGTH = 63;

function isWritten(record: ClusterRecord): boolean {
  return isPod(record) ? isManifest(record) : record.uid === '';
}

/** Everything that the files held. Of two objects with one name, the later is kept. */
export class Collection {
  /** For objects that name none. */
  readonly namespace: string;
  readonly records = new Map<string, ClusterRecord>();
  readonly failed = new FailedPods();
  /** Manifests that a later object of the same name has replaced. */
  readonly replaced: ClusterRecord[] = [];
  readonly patchFiles = new Set<string>();
  readonly newest = new NewestTime();
  /** The kinds that the files speak of, if only with an empty list. */
  readonly kinds = new Set<Kind>();
  /** Each with a file that holds one page of it. */
  readonly pagedKinds = new Map<Kind, string>();
  /** By kind, the objects that taintmap has no use for. */
  readonly skipped = new Map<string, number>();
  /** The files of folders and archives that could not be read. */
  readonly unread: Unread[] = [];
  readonly snapshots: SnapshotHeader[] = [];
  readonly complaints: string[] = [];
  readonly counts = { files: 0, otherFiles: 0, finishedPods: 0, repeats: 0 };
  /** Goes up with every Kubernetes object or list, whether it is kept or not. */
  seen = 0;
  /** One file was made by the command that taintmap suggests, so a kind that it lacks has no objects. */
  hasWholeDump = false;
  onObject: ((raw: Readonly<Record<string, unknown>>, records: readonly ClusterRecord[]) => void) | undefined;
  readonly #whole: Collection | undefined;
  readonly #removed = new Set<string>();
  #lastKind: Kind | undefined;

  /** With `whole`, it holds one file's objects until that file is known to be sound. */
  constructor(namespace: string, whole?: Collection) {
    this.namespace = namespace;
    this.#whole = whole;
    this.onObject = whole?.onObject;
  }

  get #size(): number {
    return (
      this.records.size +
      this.failed.size +
      this.replaced.length +
      this.patchFiles.size +
      (this.#whole ? this.#whole.#size : 0)
    );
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
      this.remove(projection.ref);
      if (projection.failed) this.failed.add(projection.failed);
      else this.counts.finishedPods++;
      return this.checkRoom(file, 0);
    }
    this.#put(refKey(projection.record), projection.record);
    for (const record of projection.more ?? []) this.#put(refKey(record), record);
    this.checkRoom(file, 0);
  }

  /** Refuses the input if it has no room for so many more objects. */
  checkRoom(file: string, more: number): void {
    if (this.#size + more > LIMITS.objects)
      throw overLimit(file, `there are over ${formatCount(LIMITS.objects)} objects`);
    if (this.snapshots.length > LIMITS.snapshots)
      throw overLimit(file, `there are over ${formatCount(LIMITS.snapshots)} snapshots`);
  }

  #put(key: string, record: ClusterRecord): void {
    const earlier = this.records.get(key);
    const isChange = earlier && isController(earlier) && isController(record) && isWritten(record);
    this.records.set(
      key,
      isChange ? inPlaceOf(isWritten(earlier) ? earlier.former : earlier, record) : record,
    );
    if (!earlier) return;
    this.counts.repeats++;
    if (isWritten(earlier)) this.replaced.push(earlier);
  }

  remove(ref: ObjectRef): void {
    const key = refKey(ref);
    this.records.delete(key);
    if (this.#whole?.records.has(key)) this.#removed.add(key);
  }

  skip(kind: string, count = 1): void {
    this.seen++;
    const isCounted =
      this.skipped.has(kind) || (this.skipped.size < MOST_SKIPPED_KINDS && kind.length <= KIND_LENGTH);
    const name = isCounted ? kind : 'other object';
    this.skipped.set(name, (this.skipped.get(name) ?? 0) + count);
  }

  /** Called after the list's items. */
  noteList(file: string, { kind, isOnePage, header }: ListFacts): void {
    this.seen++;
    if (header) this.snapshots.push(header);
    this.checkRoom(file, 0);
    if (kind) this.kinds.add(kind);
    const paged = kind ?? this.#lastKind;
    if (isOnePage && paged) this.pagedKinds.set(paged, file);
    this.#lastKind = undefined;
  }

  /** An error above the data can mean that part of the dump is missing. */
  complain(file: string, text: string): void {
    if (this.complaints.length < MOST_COMPLAINTS && /^(error|unable|the connection)/i.test(text)) {
      this.complaints.push(`${file} holds an error from kubectl: ${text.slice(0, 300)}`);
    }
  }

  /** Takes over what one file held. */
  absorb(file: Collection): void {
    for (const key of file.#removed) this.records.delete(key);
    for (const record of file.replaced) this.replaced.push(record);
    for (const [key, record] of file.records) this.#put(key, record);
    for (const pod of file.failed.values()) this.failed.add(pod);
    for (const name of file.patchFiles) this.patchFiles.add(name);
    for (const kind of file.kinds) this.kinds.add(kind);
    for (const [kind, name] of file.pagedKinds) this.pagedKinds.set(kind, name);
    for (const [kind, count] of file.skipped) this.skip(kind, count);
    this.newest.absorb(file.newest);
    this.snapshots.push(...file.snapshots);
    this.complaints.push(...file.complaints.slice(0, MOST_COMPLAINTS - this.complaints.length));
    this.counts.finishedPods += file.counts.finishedPods;
    this.counts.repeats += file.counts.repeats;
    this.counts[file.seen > 0 ? 'files' : 'otherFiles']++;
    this.seen += file.seen;
    this.hasWholeDump ||=
      file.skipped.has(DUMP_MARK.kind) &&
      file.kinds.has('Node') &&
      file.kinds.has('Namespace') &&
      file.complaints.length === 0;
  }
}
