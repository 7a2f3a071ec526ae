import { useSources } from '../api/use-sources.ts';

const HUES = [265, 195, 330, 145, 55, 295, 230, 105, 15, 170];

function preferredSlot(name: string): number {
  let hash = 0;
  for (const character of name) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  return hash % HUES.length;
}

/**
 * A cluster's colour comes from its name, so it is the same in every tab and for every colleague, unless another
 * of the sources has taken that colour: then it takes the next that is free, for as long as there is one.
 */
export function useSourceColours(): (name: string) => string {
  const sources = useSources().data?.sources ?? [];
  const namesOf = (isLive: boolean): string[] =>
    sources.flatMap(({ type, name }) => ((type === 'live') === isLive ? name : [])).toSorted();
  const slots = new Map<string, number>();
  const taken = new Set<number>();
  // Files come last, so that opening one changes no context's colour.
  for (const name of new Set([...namesOf(true), ...namesOf(false)])) {
    if (taken.size === HUES.length) taken.clear();
    let slot = preferredSlot(name);
    while (taken.has(slot)) slot = (slot + 1) % HUES.length;
    taken.add(slot);
    slots.set(name, slot);
  }
  return (name) => `oklch(0.66 0.16 ${HUES[slots.get(name) ?? preferredSlot(name)]})`;
}
