import type { Taint, Toleration } from '../taint.ts';
import { listById, matchId, matchIds, valueId } from './match-ids.ts';
import { tolerates } from './matching.ts';

/** Taints by key and by value, in the order given. One key may have a value for each node. */
export class TaintTable {
  readonly keys: readonly string[];
  readonly #byId: ReadonlyMap<string, readonly Taint[]>;

  constructor(taints: readonly Taint[]) {
    this.keys = [...new Set(taints.map(({ key }) => key))];
    this.#byId = listById(taints, matchIds);
  }

  withKey(key: string): readonly Taint[] {
    return this.#byId.get(key) ?? [];
  }

  /** In any letter case. */
  withValue(key: string, value: string): readonly Taint[] {
    return this.#byId.get(valueId(key, value)) ?? [];
  }

  hasMatch(toleration: Toleration): boolean {
    return this.#byId.get(matchId(toleration))?.some((taint) => tolerates(toleration, taint)) ?? false;
  }
}
