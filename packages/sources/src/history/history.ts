import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { compareText, UserError } from '@taintmap/core';
import type { Source } from '../source.ts';
import { isDone, readEntry, resultFor, type Reading, type Recorded, type RecordedNode } from './entry.ts';
import { folderStore, historyFolder } from './folder-store.ts';
import { HISTORY_VERSION, type IntentLine, type Line } from './format.ts';
import { isRunningElsewhere } from './is-running.ts';
import { joinRetries, type WholeEdit } from './retries.ts';
import { memoryStore, type HistoryStore, type StoredEntry } from './store.ts';
import { undoFinder } from './undos.ts';

export interface Entry extends Recorded {
  readonly state: 'applied' | 'partial' | 'interrupted' | 'undone' | 'running';
  /** Its `nodes`, with what retries have made of those that it left undone. */
  readonly results: readonly RecordedNode[];
  readonly whole: WholeEdit;
  /** The first attempt, where this is a retry. */
  readonly retries?: string;
  /** The last retry, where that is another entry. */
  readonly retriedBy?: string;
  readonly undoneBy?: string;
}

export interface FoundEntry extends Entry {
  /** The entries of every other edit to its cluster, newest first. */
  readonly others: readonly Entry[];
}

export interface Damage {
  readonly id: string;
  readonly file: string;
  readonly message: string;
  /** Not just some text after its end. */
  readonly isWhole: boolean;
}

export interface Listing {
  /** Newest first. */
  readonly entries: readonly Entry[];
  readonly damaged: readonly Damage[];
}

export interface Journal {
  readonly id: string;
  append(line: Exclude<Line, IntentLine>): Promise<void>;
  close(): Promise<void>;
}

/** Sorts by time, to the second: `20260101-120000-3fa1c2d4`. */
function newId(time: string): string {
  return `${time.slice(0, 19).replaceAll(/[-:]/g, '').replace('T', '-')}-${randomBytes(4).toString('hex')}`;
}

/** Whether a skipped entry may hide a later edit. Only the time in its ID is left to go by. */
export function mayBeNewer({ id, isWhole }: Damage, { intent }: Entry): boolean {
  const timeOf = (text: string): string => /^\d{8}-\d{6}/.exec(text)?.[0] ?? '';
  return isWhole && timeOf(id) >= timeOf(intent.id);
}

/** `prod at https://10.0.0.1:6443, cluster 0b6f3c1e`: a context's name alone may stand for several clusters. */
export function placeOf({ context, server, plan: { cluster } }: IntentLine): string {
  const isAddress = cluster.includes('://');
  const address = isAddress ? cluster : server;
  return `${context}${address ? ` at ${address}` : ''}${isAddress ? '' : `, cluster ${cluster.slice(0, 8)}`}`;
}

/** Gives each entry the state that its retries and undos have left it in. They come oldest first. */
function linkEntries(found: readonly Recorded[], running: ReadonlySet<string>): Entry[] {
  const edits = joinRetries(found);
  const undoOf = undoFinder(edits);
  const ended = new Set(found.flatMap(({ intent, end }) => (end ? [intent.id] : [])));
  return found.map((recorded) => {
    const { intent, nodes } = recorded;
    const whole = edits.get(intent.id) ?? { intent, nodes, retries: [] };
    const [first, last] = [whole.intent.id, whole.retries.at(-1) ?? intent.id];
    const isRunning = [first, ...whole.retries].some((id) => running.has(id));
    const undoneBy = isRunning ? undefined : undoOf(whole);
    const results = nodes.map((node) => (isDone(node) ? node : (resultFor(whole.nodes, node) ?? node)));
    const stateOf = (): Entry['state'] => {
      if (isRunning) return 'running';
      if (undoneBy !== undefined) return 'undone';
      if (results.every(isDone)) return 'applied';
      return ended.has(last) ? 'partial' : 'interrupted';
    };
    return {
      ...recorded,
      state: stateOf(),
      results,
      whole,
      retries: first === intent.id ? undefined : first,
      retriedBy: last === intent.id ? undefined : last,
      undoneBy,
    };
  });
}

export class History {
  readonly #store: HistoryStore;
  /** The entries that this process is writing. */
  readonly #open = new Set<string>();
  readonly #read = new Map<string, { readonly stamp: string; readonly reading: Reading }>();

  constructor(store: HistoryStore) {
    this.#store = store;
  }

  /** Resolves once the intent would survive a crash. */
  async begin(
    about: Pick<IntentLine, 'context' | 'server' | 'key' | 'user' | 'reason' | 'plan'>,
  ): Promise<Journal> {
    const time = new Date().toISOString();
    const id = newId(time);
    const intent: IntentLine = {
      type: 'intent',
      version: HISTORY_VERSION,
      id,
      time,
      ...about,
      process: { host: hostname(), pid: process.pid },
    };
    this.#open.add(id);
    const writer = await this.#store.create(id, `${JSON.stringify(intent)}\n`);
    return {
      id,
      append: (line) => writer.append(`${JSON.stringify(line)}\n`),
      close: () => writer.close().finally(() => this.#open.delete(id)),
    };
  }

  async #reading(stored: StoredEntry): Promise<Reading> {
    const stamp = `${stored.size} ${stored.modified}`;
    const known = this.#read.get(stored.id);
    if (known?.stamp === stamp) return known.reading;
    try {
      const reading = readEntry(stored.id, await stored.read());
      this.#read.set(stored.id, { stamp, reading });
      return reading;
    } catch (error) {
      return { damage: `it cannot be read (${error instanceof Error ? error.message : String(error)})` };
    }
  }

  #isRunning({ intent, end }: Recorded, modified: number): boolean {
    return !end && (this.#open.has(intent.id) || isRunningElsewhere(intent.process, modified));
  }

  /** The edits to one cluster, or to all. A damaged entry is reported whichever cluster it was for. */
  async list(cluster?: string): Promise<Listing> {
    const found: Recorded[] = [];
    const running = new Set<string>();
    const damaged: Damage[] = [];
    for (const stored of await this.#store.list()) {
      const { recorded, damage } = await this.#reading(stored);
      const fate = recorded ? 'That part is skipped' : 'It is skipped';
      if (damage)
        damaged.push({
          id: stored.id,
          file: stored.file,
          isWhole: !recorded,
          message: `History entry ${stored.id} is damaged: ${damage}. ${fate}, and left as it is.`,
        });
      if (!recorded || (cluster !== undefined && recorded.intent.plan.cluster !== cluster)) continue;
      found.push(recorded);
      if (this.#isRunning(recorded, stored.modified)) running.add(stored.id);
    }
    found.sort((a, b) => compareText(a.intent.time, b.intent.time) || compareText(a.intent.id, b.intent.id));
    return { entries: linkEntries(found, running).toReversed(), damaged };
  }

  async get(id: string, cluster: string): Promise<FoundEntry> {
    const { entries, damaged } = await this.list();
    const entry = entries.find(({ intent }) => intent.id === id);
    if (entry?.intent.plan.cluster === cluster) {
      const others = entries.filter((it) => it.intent.plan.cluster === cluster && it.whole !== entry.whole);
      return { ...entry, others };
    }
    if (entry)
      throw new UserError(
        'conflict',
        `Edit ${id} was made to another cluster, through the context ${placeOf(entry.intent)}.`,
        'Open that cluster. A context of the same name may lead to another one.',
      );
    const damage = damaged.find((each) => each.id === id);
    if (damage)
      throw new UserError(
        'invalid-input',
        damage.message,
        `What can still be read of it is in ${damage.file}.`,
      );
    throw new UserError(
      'not-found',
      `The history has no edit ${id}.`,
      'Run taintmap history to see the IDs.',
    );
  }
}

/** The history that the page and the command line share. */
export function openHistory(folder = historyFolder()): History {
  return new History(folderStore(folder));
}

const histories = new WeakMap<Source, History>();

/** Only a live cluster's edits are written to disk. */
export function historyOf(source: Source): History {
  const history =
    histories.get(source) ?? (source.status().type === 'live' ? openHistory() : new History(memoryStore()));
  histories.set(source, history);
  return history;
}
