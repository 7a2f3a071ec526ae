import { isObject, KINDS, knownKind, project, type Projection } from '@taintmap/core';
import { formatBytes, LIMITS } from '../limits.ts';
import { broken, fileOverLimit, notObjects } from '../refusals.ts';
import { readSnapshotHeader, withSnapshotNotes } from '../snapshot/format.ts';
import type { DocumentSink, Located } from '../text/document.ts';
import { TABLE } from '../text/noise.ts';
import type { Collection } from './collection.ts';
import { guessKind, looksLikePod, looksLikeWorkload } from './guess-kind.ts';
import { patchFilesOf } from './kustomization.ts';
import { originOf } from './origin.ts';

type Raw = Readonly<Record<string, unknown>>;

interface Type {
  readonly kind: string;
  readonly apiVersion: string | undefined;
}

/** An item as JSON, which takes a fraction of the memory of its value and of the text around it. */
interface Waiting {
  readonly json: Buffer;
  readonly line: number;
}

const WAITING_OVERHEAD_BYTES = 512;

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

function below(parent: Located, path: readonly (string | number)[], value: unknown): Located {
  return { value, line: parent.lineOf(path), lineOf: (rest) => parent.lineOf([...path, ...rest]) };
}

/** The newer Events API names two fields differently. */
function asCoreEvent(raw: Raw): Raw {
  const { regarding, note, deprecatedLastTimestamp, reportingController } = raw;
  const renamed = { lastTimestamp: deprecatedLastTimestamp, reportingComponent: reportingController };
  return { ...raw, ...renamed, apiVersion: 'v1', involvedObject: regarding, message: note };
}

/** Takes the documents of one file apart into objects, and puts them in the collection. */
export class FileObjects implements DocumentSink {
  readonly #file: string;
  readonly #found: boolean;
  readonly #collection: Collection;
  /** Items that name no kind, until their list does. Pods are many, so they wait as records. */
  #waiting: Waiting[] = [];
  #waitingBytes = 0;
  #waitingPods: Projection[] = [];
  #template: string | undefined;

  constructor(file: string, found: boolean, collection: Collection) {
    this.#file = file;
    this.#found = found;
    this.#collection = collection;
  }

  complaint(text: string): void {
    this.#collection.complain(this.#file, text.trim());
  }

  template(path: string | undefined): void {
    this.#template = path;
  }

  item(item: Located): void {
    const { value } = item;
    if (!isObject(value)) return;
    if (textOf(value.kind) || isObject(value.object)) this.#value(item);
    else if (looksLikePod(value)) {
      this.#waitingPods.push(this.#project(item, value, { kind: 'Pod', apiVersion: 'v1' }));
      this.#collection.checkRoom(this.#file, this.#waitingPods.length);
    } else this.#wait(item);
  }

  #wait({ value, line }: Located): void {
    const json = Buffer.from(JSON.stringify(value));
    this.#waiting.push({ json, line });
    if ((this.#waitingBytes += json.length + WAITING_OVERHEAD_BYTES) <= LIMITS.waitingBytes) return;
    const most = formatBytes(LIMITS.waitingBytes);
    throw fileOverLimit(this.#file, line, `the items that name no kind are over the limit of ${most}`);
  }

  document(document: Located): void {
    const streamed = { items: this.#waiting, pods: this.#waitingPods };
    this.#waiting = [];
    this.#waitingBytes = 0;
    this.#waitingPods = [];
    const { value } = document;
    for (const file of patchFilesOf(this.#file, value)) this.#collection.patchFiles.add(file);
    this.#collection.checkRoom(this.#file, 0);
    const type = isObject(value) ? this.#itemType(value) : undefined;
    for (const pod of streamed.pods) {
      if (type && type.kind !== 'Pod') this.#collection.skip(type.kind);
      else this.#collection.add(this.#file, pod);
    }
    for (const { json, line } of streamed.items)
      this.#value({ value: JSON.parse(json.toString()), line, lineOf: () => line }, type);
    this.#value(document);
  }

  #itemType(list: Raw): Type | undefined {
    const kind = /^(.+)List$/.exec(textOf(list.kind) ?? '')?.[1];
    return kind === undefined ? undefined : { kind, apiVersion: textOf(list.apiVersion) };
  }

  #value(at: Located, implied?: Type): void {
    const { value } = at;
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) this.#value(below(at, [index], item));
    }
    if (!isObject(value)) return;
    const kind = textOf(value.kind);
    if ('items' in value && (kind?.endsWith('List') ?? true)) this.#list(at, value);
    else if (kind === undefined && isObject(value.object)) this.#watchEvent(at, value.type, value.object);
    else if (kind === 'Table' && 'columnDefinitions' in value)
      this.#refuseUnlessFound(notObjects(this.#file, TABLE));
    else
      this.#object(at, value, kind === undefined ? implied : { kind, apiVersion: textOf(value.apiVersion) });
  }

  #refuseUnlessFound(refusal: Error): void {
    if (!this.#found) throw refusal;
  }

  #list(at: Located, list: Raw): void {
    const type = this.#itemType(list);
    const header = readSnapshotHeader(this.#file, list);
    const items = list.items ?? [];
    if (!Array.isArray(items)) {
      this.#refuseUnlessFound(broken(this.#file, at.line, 'the items of this list are not a list'));
      return;
    }
    for (const [index, item] of items.entries()) this.#value(below(at, ['items', index], item), type);
    if (list.kind === undefined) return;
    this.#collection.noteList(this.#file, {
      kind: type && knownKind(type.kind, type.apiVersion),
      // Rancher's bundles write the word where there is no token.
      isOnePage: isObject(list.metadata) && (textOf(list.metadata.continue) ?? 'null') !== 'null',
      header,
    });
  }

  /** As `kubectl get --watch --output-watch-events` prints them. */
  #watchEvent(at: Located, type: unknown, object: Raw): void {
    if (type === 'BOOKMARK') return;
    const projection = type === 'DELETED' ? project(object) : undefined;
    if (projection?.type === 'record') this.#collection.remove(projection.record);
    else this.#value(below(at, ['object'], object));
  }

  #object(at: Located, raw: Raw, given: Type | undefined): void {
    const guessed = given ? undefined : guessKind(raw, this.#file);
    const type = given ?? (guessed && { kind: guessed, apiVersion: undefined });
    if (!type) {
      const hasIdentity = textOf(raw.apiVersion) !== undefined || isObject(raw.metadata);
      if (hasIdentity && looksLikeWorkload(raw))
        throw broken(this.#file, at.line, 'this looks like a workload, but has no kind', 'Add its kind.');
      if (textOf(raw.apiVersion)) this.#refuseUnlessFound(this.#incomplete(at, 'object has no kind'));
      return;
    }
    const projection = this.#project(at, raw, type);
    this.#collection.onObject?.(
      raw,
      projection.type === 'record' ? [projection.record, ...(projection.more ?? [])] : [],
    );
    if (projection.type !== 'skipped') this.#collection.add(this.#file, projection);
    else {
      // Other files of a folder, such as Kustomize's settings, name kinds too.
      const isMeant = !this.#found || isObject(raw.spec) || isObject(raw.metadata);
      const known = knownKind(type.kind, type.apiVersion);
      if (isMeant && known && !KINDS[known].only) throw this.#nameless(at, raw, type.kind);
      this.#collection.skip(type.kind);
    }
  }

  #nameless(at: Located, { metadata }: Raw, kind: string): Error {
    const name = isObject(metadata) ? metadata.name : undefined;
    if (typeof name !== 'boolean' && typeof name !== 'number')
      return this.#incomplete(at, `${kind} has no name`);
    const cause = `the name of this ${kind} reads as a ${typeof name}, not as text`;
    return broken(this.#file, at.lineOf(['metadata', 'name']), cause, 'Put it in quotes.');
  }

  #incomplete(at: Located, lack: string): Error {
    return broken(this.#file, at.line, `this ${lack}, so the file is cut short or incomplete`);
  }

  #project(at: Located, raw: Raw, { kind, apiVersion }: Type): Projection {
    const { namespace, newest } = this.#collection;
    newest.note(raw);
    const isNewerEvent = kind === 'Event' && apiVersion?.startsWith('events.k8s.io/');
    const origin = originOf(this.#file, raw, knownKind(kind, apiVersion) ?? `${apiVersion}/${kind}`, at);
    const projection = project(isNewerEvent ? asCoreEvent(raw) : raw, {
      kind,
      apiVersion,
      namespace,
      origin: this.#template ? { ...origin, template: this.#template } : origin,
    });
    return projection.type === 'record'
      ? { ...projection, record: withSnapshotNotes(projection.record) }
      : projection;
  }
}
