import type { ApplyEvent, NodeResult } from '@taintmap/api';
import type { Plan } from '@taintmap/core/plan';
import { useSource } from '../../state/location.ts';
import { createStore, useStore } from '../../state/store.ts';

export interface RunEnd {
  /** `failed`: the server refused the request. `lost`: the result is not known until the server answers again. */
  readonly outcome: Extract<ApplyEvent, { type: 'finished' }>['outcome'] | 'failed' | 'lost';
  readonly message: string;
}

/** One Apply. It lives outside React, so closing the drawer or switching cluster does not cancel it. */
export interface Run {
  /** Names it to the server. */
  readonly key: string;
  readonly plan: Plan;
  /** The history entry. Absent until the dry run has passed. */
  readonly id?: string;
  readonly done: number;
  readonly total: number;
  readonly oneAtATime?: boolean;
  readonly results: readonly NodeResult[];
  readonly isCancelling?: boolean;
  /** Its stream is gone, and the server is being asked how it ended. */
  readonly isCutOff?: boolean;
  readonly cancel: () => void;
  readonly end?: RunEnd;
}

const runs = createStore<ReadonlyMap<string, Run | undefined>>(new Map());

export function setRun(source: string, run: Run | undefined): void {
  runs.set(new Map(runs.get()).set(source, run));
}

export function getRun(source: string): Run | undefined {
  return runs.get().get(source);
}

/** One that is under way stays. */
export function dismissRun(source: string): void {
  if (getRun(source)?.end) setRun(source, undefined);
}

export function useRun(): Run | undefined {
  const source = useSource();
  return useStore(runs).get(source);
}
