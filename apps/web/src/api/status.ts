import type { SourceStatus } from '@taintmap/api';
import { useSyncExternalStore } from 'react';
import { useSource } from '../state/location.ts';
import { createStore } from '../state/store.ts';

export const statuses = createStore<ReadonlyMap<string, SourceStatus>>(new Map());

export interface Connection {
  /** When the change stream was lost. Undefined while it is up. */
  readonly lostAt: number | undefined;
  /** Counts recoveries: a restarted server numbers its revisions anew. */
  readonly epoch: number;
}

export const connection = createStore<Connection>({ lostAt: undefined, epoch: 0 });

export function recordStatus(status: SourceStatus): void {
  statuses.set(new Map(statuses.get()).set(status.id, status));
}

/** For a source that the server no longer holds. With no status, nothing of it is shown. */
export function forgetStatus(id: string): void {
  statuses.set(new Map([...statuses.get()].filter(([other]) => other !== id)));
}

export function recordConnection(lostAt: number | undefined): void {
  const former = connection.get();
  if ((former.lostAt === undefined) === (lostAt === undefined)) return;
  connection.set({ lostAt, epoch: former.epoch + (lostAt === undefined ? 1 : 0) });
}

/**
 * Part of the status of the source on screen, which is known before any screen shows.
 * The status changes four times a second, so `select` should give a string, number or boolean.
 */
export function useStatus<T>(select: (status: SourceStatus) => T): T {
  const source = useSource();
  return useSyncExternalStore(statuses.subscribe, () => {
    const status = statuses.get().get(source);
    if (!status) throw new Error(`The status of ${source} was read outside the shell.`);
    return select(status);
  });
}

/** Whether the person sees only some namespaces, so that what is for administrators is left out. */
export function useIsLimited(): boolean {
  return useStatus(({ namespaces }) => namespaces !== undefined);
}
