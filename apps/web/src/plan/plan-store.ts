import type { Edit, Plan } from '@taintmap/core/plan';
import { useSyncExternalStore } from 'react';
import { statuses } from '../api/status.ts';
import { useSource } from '../state/location.ts';
import { readStored, writeStored } from '../state/storage.ts';
import { createStore } from '../state/store.ts';
import { isRepeat, parseStaged, type Staged } from './staged.ts';

const known = new Map<string, Staged | undefined>();
const changeCount = createStore(0);

/** Files have no identity, and their plans are never applied. */
export function clusterOf(source: string): string {
  return statuses.get().get(source)?.cluster ?? '';
}

/** A context can come to name another cluster, which must not inherit its plan. */
function keyOf(source: string): string {
  return `taintmap.plan.${JSON.stringify([source, clusterOf(source)])}`;
}

export function getStaged(source: string): Staged | undefined {
  const key = keyOf(source);
  if (!known.has(key)) known.set(key, parseStaged(readStored('sessionStorage', key), clusterOf(source)));
  return known.get(key);
}

/** A plan with no edits is no plan, unless it is an undo: that still closes its edit. */
export function setStaged(source: string, staged: Staged | undefined): void {
  const key = keyOf(source);
  const kept = staged?.plan.edits.length || staged?.plan.undoes ? staged : undefined;
  const isSaved = writeStored('sessionStorage', key, kept && JSON.stringify(kept));
  // An older plan must not come back in its place after a reload.
  if (!isSaved) writeStored('sessionStorage', key, undefined);
  known.set(key, kept && !isSaved ? { ...kept, isUnsaved: true } : kept);
  changeCount.set(changeCount.get() + 1);
}

/** An undo or a retry with more edits in it is an ordinary plan: they may take back what it does. */
export function withEdits(source: string, plan: Plan | undefined, edits: readonly Edit[]): Plan {
  return { version: 1, cluster: clusterOf(source), edits: [...(plan?.edits ?? []), ...edits] };
}

export function addEdits(source: string, edits: readonly Edit[]): void {
  const staged = getStaged(source);
  const fresh = edits.filter((edit) => !isRepeat(staged?.plan.edits ?? [], edit));
  if (fresh.length > 0)
    setStaged(source, { plan: withEdits(source, staged?.plan, fresh), notes: staged?.notes ?? [] });
}

export function removeEdit(source: string, edit: Edit): void {
  const staged = getStaged(source);
  if (!staged) return;
  // What is left of an undo no longer reverses its history entry.
  const { undoes: _, ...plan } = staged.plan;
  setStaged(source, {
    plan: { ...plan, edits: plan.edits.filter((each) => each !== edit) },
    notes: staged.notes,
  });
}

export function removeNodes(source: string, names: ReadonlySet<string>): void {
  const staged = getStaged(source);
  if (!staged) return;
  const edits = staged.plan.edits
    .map(({ nodes, changes }) => ({ nodes: nodes.filter(({ name }) => !names.has(name)), changes }))
    .filter(({ nodes }) => nodes.length > 0);
  setStaged(source, { plan: { ...staged.plan, edits }, notes: staged.notes });
}

function subscribe(listener: () => void): () => void {
  const stops = [changeCount.subscribe(listener), statuses.subscribe(listener)];
  return () => {
    for (const stop of stops) stop();
  };
}

export function useStaged(): Staged | undefined {
  const source = useSource();
  return useSyncExternalStore(subscribe, () => getStaged(source));
}

/** The plan that this tab has staged for the cluster on screen. */
export function usePlan(): Plan | undefined {
  return useStaged()?.plan;
}
