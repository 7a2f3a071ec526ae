import { useMemo } from 'react';
import { useSources } from '../api/use-sources.ts';
import { colourOfSlot, colourSlots, shortName } from './source-looks.ts';

/** How the source with a name is told from the others. One that the server does not list is grey. */
export function useSourceLooks(): (name: string) => { readonly label: string; readonly colour: string } {
  const sources = useSources().data?.sources;
  return useMemo(() => {
    const namesOf = (isLive: boolean): string[] =>
      (sources ?? []).flatMap(({ type, name }) => ((type === 'live') === isLive ? name : []));
    const slots = colourSlots(namesOf(true), namesOf(false));
    return (name) => {
      const slot = slots.get(name);
      const colour = slot === undefined ? 'var(--border-strong)' : colourOfSlot(slot);
      return { label: shortName(name, [...slots.keys()]), colour };
    };
  }, [sources]);
}
