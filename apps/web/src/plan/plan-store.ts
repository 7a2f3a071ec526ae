import type { Plan } from '@taintmap/core/plan';
import { useSource } from '../state/location.ts';
import { readStored, writeStored } from '../state/storage.ts';
import { createStore, useStore, type Store } from '../state/store.ts';

const stores = new Map<string, Store<Plan | undefined>>();

function keyOf(source: string): string {
  return `taintmap.plan.${source}`;
}

function readPlan(source: string): Plan | undefined {
  try {
    const plan: Plan | null = JSON.parse(readStored('sessionStorage', keyOf(source)) ?? 'null');
    return plan?.version === 1 && Array.isArray(plan.edits) ? plan : undefined;
  } catch {
    return undefined;
  }
}

function storeOf(source: string): Store<Plan | undefined> {
  const store = stores.get(source) ?? createStore(readPlan(source));
  stores.set(source, store);
  return store;
}

export function getPlan(source: string): Plan | undefined {
  return storeOf(source).get();
}

/** A plan with no edits is no plan. */
export function setPlan(source: string, plan: Plan | undefined): void {
  const kept = plan?.edits.length ? plan : undefined;
  writeStored('sessionStorage', keyOf(source), kept && JSON.stringify(kept));
  storeOf(source).set(kept);
}

/** The plan that this tab has staged for the source on screen. */
export function usePlan(): Plan | undefined {
  return useStore(storeOf(useSource()));
}
