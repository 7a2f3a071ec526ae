import { Interner } from './interner.ts';

// One table for the process, so that equal values from two sources are still the same object.
const values = new Interner<object>();

/** The one shared copy of a plain value. Values of different types that serialise alike need different families. */
export function intern<T extends object>(family: string, value: T): T {
  return values.get(family + JSON.stringify(value), () => value) as T;
}

/** The one shared result of `derive` for a plain value. */
export function internDerived<T, U extends object>(family: string, value: T, derive: (value: T) => U): U {
  return values.get(family + JSON.stringify(value), () => derive(value)) as U;
}

export const NONE: readonly never[] = Object.freeze([]);
