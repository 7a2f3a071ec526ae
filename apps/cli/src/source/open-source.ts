import { existsSync } from 'node:fs';
import type { Kind } from '@taintmap/core';
import { stateFolder, type Source } from '@taintmap/sources';
import { note } from '../terminal/output.ts';
import { chooseSource } from './choose-source.ts';
import type { SourceFlags } from './flags.ts';

const QUIET_MS = 2000;

export interface Wanted {
  /** A live source reads only these. */
  readonly kinds?: readonly Kind[];
  readonly watch?: boolean;
  /** Have a live cluster admit the files' pods. */
  readonly dryRun?: boolean;
  /** Unless false, its views know how a live cluster's nodes got their taints, where that was recorded. */
  readonly recall?: boolean;
}

/** Passes on each notice once, as it appears: a login prompt is of no use after the wait. */
export function relayNotices(source: Source, tell: (notice: string) => void): () => void {
  const told = new Set<string>();
  const relay = (): void => {
    for (const notice of source.status().notices) {
      if (!told.has(notice)) tell(notice);
      told.add(notice);
    }
  };
  const unsubscribe = source.subscribe(relay);
  relay();
  return () => {
    unsubscribe();
    relay();
  };
}

/** The source that the flags name, fully loaded. It need not be closed: the process ends with the command. */
export async function openSource(flags: SourceFlags, wanted: Wanted = {}): Promise<Source> {
  const { source } = await chooseSource(flags, wanted);
  const stopRelaying = relayNotices(source, note);
  const progress = setTimeout(() => {
    if (process.stderr.isTTY) note(`Reading ${source.status().name}...`);
  }, QUIET_MS);
  try {
    await source.loaded();
    if (wanted.recall !== false && source.status().type === 'live' && existsSync(stateFolder()))
      await (await import('@taintmap/sources/timeline')).recall(source);
    return source;
  } finally {
    clearTimeout(progress);
    stopRelaying();
  }
}
