import { createStore } from './store.ts';

/** By source, the matrix's address as it was last shown. The tab, its key and the palette lead back to it. */
export const lastMatrix = createStore<ReadonlyMap<string, Readonly<Record<string, string | undefined>>>>(
  new Map(),
);

/** Counts the picks in the palette, so that picking what is selected brings it into view again. */
export const picks = createStore(0);
