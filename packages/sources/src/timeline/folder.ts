import { createHash, randomBytes } from 'node:crypto';
import { appendFile, mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { groupsOf } from '@taintmap/core';
import {
  ACTORS,
  HOUR,
  type Actor,
  type Checkpoint,
  type Period,
  type TimelineRecord,
} from '@taintmap/core/timeline';
import type * as z from 'zod';
import * as format from './format.ts';
import { CAPS, LONGEST_KEPT_MS } from './limits.ts';

export interface Stored {
  readonly records: readonly TimelineRecord[];
  readonly checkpoint?: Checkpoint;
  readonly watched: readonly Period[];
  /** What could not be read, each for `notChecked`. */
  readonly damage: readonly string[];
}

/** The oldest records go a file at a time. */
const FILE_BYTES = 2 ** 19;
const FILE_MS = 24 * HOUR;
const CHECKPOINT = 'nodes.jsonl';

interface Segment {
  readonly path: string;
  readonly since: number;
  bytes: number;
}

function newName(): string {
  return `${new Date().toISOString().replaceAll(/\D/g, '')}-${randomBytes(4).toString('hex')}`;
}

function linesOf(items: readonly unknown[]): string {
  return items.map((item) => `${JSON.stringify(item)}\n`).join('');
}

/** A week's records name the same few nodes and states again and again. */
function stringSharer(): (record: TimelineRecord) => TimelineRecord {
  const known = new Map<string, string>();
  const share = (text: string): string => known.get(text) ?? (known.set(text, text), text);
  return (record) => {
    if (record.type !== 'write') return record;
    const { node, uid, pool, manager, before, after } = record;
    return Object.assign(record, {
      node: share(node),
      uid: share(uid),
      pool: pool && share(pool),
      manager: manager && share(manager),
      before: share(before),
      after: share(after),
    });
  };
}

/** One cluster's timeline on disk. Each process appends only to files of its own, so any number share it without a lock. */
export class TimelineFolder {
  readonly path: string;
  readonly #session = newName();
  readonly #segments = new Map<Actor, Segment>();

  constructor(root: string, cluster: string) {
    // A cluster may be known only by its address.
    const name = /^[\w-]{1,64}$/.test(cluster)
      ? cluster
      : createHash('sha256').update(cluster).digest('hex').slice(0, 32);
    this.path = join(root, name);
  }

  /** Oldest first. */
  async #names(): Promise<string[]> {
    return (await readdir(this.path)).toSorted();
  }

  async read(actors: readonly Actor[] = ACTORS): Promise<Stored> {
    const records: TimelineRecord[] = [];
    const watched: Period[] = [];
    const damage: string[] = [];
    let checkpoint: Checkpoint | undefined;
    const unreadable =
      (path: string) =>
      (error: NodeJS.ErrnoException): undefined => {
        // Another server may just have removed it.
        if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR')
          damage.push(`${path}: it cannot be read (${error.code}).`);
      };
    const load = async <T>(name: string, schema: z.ZodType<T>, take: (item: T) => void): Promise<void> => {
      const path = join(this.path, name);
      const fault = format.readLines(
        (await readFile(path, 'utf8').catch(unreadable(path))) ?? '',
        schema,
        take,
      );
      if (fault) damage.push(`${path}: ${fault}.`);
    };
    const shared = stringSharer();
    for (const name of (await this.#names().catch(unreadable(this.path))) ?? []) {
      if (name === CHECKPOINT) await load(name, format.checkpoint, (item) => (checkpoint = item));
      else if (name.endsWith('.watched.jsonl'))
        await load(name, format.watched, (item) => watched.push(...item));
      else if (actors.some((actor) => name.endsWith(`.${actor}.jsonl`)))
        await load(name, format.record, (item) => records.push(shared(item)));
    }
    return { records, checkpoint, watched, damage };
  }

  async append(records: readonly TimelineRecord[]): Promise<void> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    for (const alike of groupsOf(records, ({ actor }) => actor)) {
      const [{ actor }] = alike;
      const known = this.#segments.get(actor);
      const isOpen = known && known.bytes < FILE_BYTES && Date.now() - known.since < FILE_MS;
      const segment = isOpen
        ? known
        : { path: join(this.path, `${newName()}.${actor}.jsonl`), since: Date.now(), bytes: 0 };
      // A file that was pruned or removed meanwhile needs its header again.
      const isNew = !isOpen || !(await stat(segment.path).catch(() => undefined));
      const text = (isNew ? format.HEADER : '') + linesOf(alike);
      // No line may follow one that failed half-way.
      this.#segments.delete(actor);
      await appendFile(segment.path, text, { mode: 0o600, flush: actor !== 'routine' });
      segment.bytes += text.length;
      this.#segments.set(actor, segment);
      if (isNew) await this.prune();
    }
  }

  async #replace(name: string, item: unknown): Promise<void> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    const draft = join(this.path, `${this.#session}.new`);
    await writeFile(draft, format.HEADER + linesOf([item]), { mode: 0o600 });
    await rename(draft, join(this.path, name));
  }

  saveWatched(periods: readonly Period[]): Promise<void> {
    return this.#replace(`${this.#session}.watched.jsonl`, periods);
  }

  saveCheckpoint(checkpoint: Checkpoint): Promise<void> {
    return this.#replace(CHECKPOINT, checkpoint);
  }

  async prune(): Promise<void> {
    const used = { person: 0, program: 0, routine: 0 };
    for (const name of (await this.#names()).toReversed().filter((each) => /^\d{17}-/.test(each))) {
      const path = join(this.path, name);
      const { size = 0, mtimeMs = Date.now() } = (await stat(path).catch(() => undefined)) ?? {};
      const actor = ACTORS.find((each) => name.endsWith(`.${each}.jsonl`));
      const isOver = actor !== undefined && used[actor] > 0 && used[actor] + size > CAPS[actor].bytes;
      if (actor) used[actor] += size;
      if (isOver || Date.now() - mtimeMs > LONGEST_KEPT_MS) await rm(path, { force: true });
    }
  }
}
