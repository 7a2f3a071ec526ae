import { readStored, writeStored } from '../../state/storage.ts';
import { clusterOf } from '../plan-store.ts';
import { parseStaged } from '../staged.ts';
import type { Run } from './run-store.ts';

/** An Apply whose end this tab has not heard. It is stored as a staged plan is, and that plan's version covers it. */
export type Unfinished = Pick<Run, 'key' | 'id' | 'plan'>;

function placeOf(source: string): string {
  return `taintmap.apply.${source}`;
}

export function rememberUnfinished(source: string, { key, id, plan }: Unfinished): void {
  writeStored('sessionStorage', placeOf(source), JSON.stringify({ key, id, plan, notes: [] }));
}

export function forgetUnfinished(source: string): void {
  writeStored('sessionStorage', placeOf(source), undefined);
}

export function recallUnfinished(source: string): Unfinished | undefined {
  const stored = parseStaged(readStored('sessionStorage', placeOf(source)), clusterOf(source));
  if (!stored || !('key' in stored) || typeof stored.key !== 'string') return undefined;
  const id = 'id' in stored && typeof stored.id === 'string' ? stored.id : undefined;
  return { key: stored.key, id, plan: stored.plan };
}
