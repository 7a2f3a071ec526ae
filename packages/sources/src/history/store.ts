/** One entry, open for appending by the process that made it. */
export interface EntryWriter {
  /** Resolves once the text would survive a crash. */
  append(text: string): Promise<void>;
  close(): Promise<void>;
}

export interface StoredEntry {
  readonly id: string;
  /** Where a user would look for it. */
  readonly file: string;
  readonly size: number;
  /** Milliseconds since the epoch. */
  readonly modified: number;
  read(): Promise<string>;
}

export interface HistoryStore {
  /** Never overwrites an entry. */
  create(id: string, firstLine: string): Promise<EntryWriter>;
  list(): Promise<StoredEntry[]>;
}

/** For the demo, whose edits last no longer than the process. */
export function memoryStore(): HistoryStore {
  const texts = new Map<string, string>();
  const describe = ([id, text]: [string, string]): StoredEntry => ({
    id,
    file: id,
    size: text.length,
    modified: 0,
    read: () => Promise.resolve(text),
  });
  return {
    create(id, firstLine) {
      texts.set(id, firstLine);
      return Promise.resolve({
        append: (text) => Promise.resolve(void texts.set(id, `${texts.get(id)}${text}`)),
        close: () => Promise.resolve(),
      });
    },
    list: () => Promise.resolve([...texts].map(describe)),
  };
}
