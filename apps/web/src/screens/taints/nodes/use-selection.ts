import type { TaintedNodeFilter } from '@taintmap/api';
import { useQuestion } from '../../../api/use-question.ts';
import { useSearchParams } from '../../../state/location.ts';

export interface Selection {
  /** Empty while "all" is still being looked up. */
  readonly names: readonly string[];
  readonly isAll: boolean;
  readonly isEmpty: boolean;
  readonly has: (name: string) => boolean;
  readonly toggle: (name: string) => void;
  readonly setAll: (isSelected: boolean) => void;
}

/** Stands for every node that the filter finds. The names after it are then the exceptions. */
export const ALL = '*';

/** In the address as `selected=a,b` or `selected=*,a`, so that 5,000 nodes still make a short link. */
export function useSelection(filter: TaintedNodeFilter): Selection {
  const [{ selected = '' }, setParams] = useSearchParams();
  const listed = new Set(selected.split(',').filter(Boolean));
  const isInverted = listed.has(ALL);
  const found = useQuestion('POST /sources/:source/taints/node-names', filter, {
    enabled: isInverted,
    keepPrevious: false,
  });
  const has = (name: string): boolean => listed.has(name) !== isInverted;
  return {
    names: isInverted ? (found.data?.names.filter(has) ?? []) : [...listed],
    isAll: selected === ALL,
    isEmpty: listed.size === 0,
    has,
    toggle: (name) => {
      const others = [...listed].filter((each) => each !== name);
      setParams({ selected: (listed.has(name) ? others : [...others, name]).join(',') });
    },
    setAll: (isSelected) => setParams({ selected: isSelected ? ALL : undefined }),
  };
}
