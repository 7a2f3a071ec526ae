import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { compareText, UserError, groupsOf } from '@taintmap/core';
import type { Source } from '../source.ts';
import {
  canRetry,
  isDone,
  mayHaveChanged,
  readEntry,
  targetKey,
  type Reading,
  type Recorded,
} from './entry.ts';
import { folderStore, historyFolder } from './folder-store.ts';
import { HISTORY_VERSION, type IntentLine, type Line } from './format.ts';
import { isRunningElsewhere } from './is-running.ts';
import { memoryStore, type HistoryStore, type StoredEntry } from './store.ts';

export interface Entry extends Recorded {
  readonly state: 'applied' | 'partial' | 'interrupted' | 'undone' | 'running';
  readonly undoneBy?: string;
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

/** The last of the undos that between them dealt with every node that the edit may have changed. */
function undoneBy({ nodes }: Recorded, undos: readonly Entry[]): string | undefined {
  const standing = undos.filter(({ state }) => state !== 'undone');
  if (standing.length === 0) return undefined;
  const dealtWith = new Set(
    standing.flatMap((undo) => undo.nodes.filter((node) => !canRetry(node))).map(targetKey),
  );
  const isCovered = nodes.filter(mayHaveChanged).every((node) => dealtWith.has(targetKey(node)));
  return isCovered ? standing[0]?.intent.id : undefined;
}

/** An undo may itself be undone, and a clock that was set back may date it before its edit. */
function markUndone(entries: readonly Entry[]): Entry[] {
  const undos = new Map<string | undefined, readonly Entry[]>(
    groupsOf(entries, ({ intent }) => intent.plan.undoes).map((group) => [
      group[0].intent.plan.undoes,
      group,
    ]),
  );
  const marked = new Map<Entry, Entry>();
  const mark = (own: Entry): Entry => {
    if (!marked.has(own)) {
      marked.set(own, own);
      const by = undoneBy(own, undos.get(own.intent.id)?.map(mark) ?? []);
      if (by !== undefined) marked.set(own, { ...own, state: 'undone', undoneBy: by });
    }
    return marked.get(own) ?? own;
  };
  return entries.map(mark);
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
  async begin(about: Pick<IntentLine, 'context' | 'user' | 'reason' | 'plan'>): Promise<Journal> {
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

  #ownState({ intent, nodes, hasEnded }: Recorded, modified: number): Entry['state'] {
    if (hasEnded) return nodes.every(isDone) ? 'applied' : 'partial';
    return this.#open.has(intent.id) || isRunningElsewhere(intent.process, modified)
      ? 'running'
      : 'interrupted';
  }

  /** The edits to one cluster, or to all. A damaged entry is reported whichever cluster it was for. */
  async list(cluster?: string): Promise<Listing> {
    const found: Entry[] = [];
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
      if (recorded && (cluster === undefined || recorded.intent.plan.cluster === cluster))
        found.push({ ...recorded, state: this.#ownState(recorded, stored.modified) });
    }
    found.sort((a, b) => compareText(b.intent.time, a.intent.time) || compareText(b.intent.id, a.intent.id));
    return { entries: markUndone(found), damaged };
  }

  async get(id: string, cluster: string): Promise<Entry> {
    const { entries, damaged } = await this.list();
    const entry = entries.find(({ intent }) => intent.id === id);
    if (entry?.intent.plan.cluster === cluster) return entry;
    if (entry)
      throw new UserError(
        'conflict',
        `Edit ${id} was made to another cluster.`,
        `Open the context ${entry.intent.context}, where it was made.`,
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
