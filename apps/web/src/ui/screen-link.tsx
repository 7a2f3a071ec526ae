import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { lastSearch, useSource, type Screen, type SearchParams } from '../state/location.ts';
import { lastMatrix } from '../state/matrix-memory.ts';
import { useStore } from '../state/store.ts';

interface Props {
  readonly screen: Screen;
  readonly search?: SearchParams;
  readonly className?: string;
  readonly title?: string;
  readonly children: ReactNode;
}

/** A link to a screen of the same source. With no `search`, the matrix is as it was left. */
export function ScreenLink({ screen, search, ...props }: Props): ReactNode {
  const [source, known] = [useSource(), useStore(lastMatrix)];
  return (
    <Link
      to={`/s/$source/${screen}`}
      params={{ source }}
      search={search ?? lastSearch(known, screen, source)}
      {...props}
    />
  );
}
