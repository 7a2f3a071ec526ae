import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useSource, type Screen, type SearchParams } from '../state/location.ts';

interface Props {
  readonly screen: Screen;
  readonly search?: SearchParams;
  readonly className?: string;
  readonly title?: string;
  readonly children: ReactNode;
}

/** A link to a screen of the same source. */
export function ScreenLink({ screen, search = {}, ...props }: Props): ReactNode {
  return <Link to={`/s/$source/${screen}`} params={{ source: useSource() }} search={search} {...props} />;
}
