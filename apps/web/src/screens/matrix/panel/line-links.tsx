import type { ReactNode } from 'react';
import { formatCount } from '@taintmap/core';
import { useSearchParams, type SearchParams } from '../../../state/location.ts';
import { ScreenLink } from '../../../ui/screen-link.tsx';
import styles from './panel.module.css';

interface Props {
  readonly links: readonly { readonly name: string; readonly search: SearchParams }[];
  readonly total: number;
}

/** The first of some pods or nodes, each leading to its own line of this matrix. */
export function LineLinks({ links, total }: Props): ReactNode {
  const [params] = useSearchParams();
  return (
    <ul className={styles.names}>
      {links.map(({ name, search }) => (
        <li key={search.row ?? name} className="mono">
          <ScreenLink screen="matrix" search={{ ...params, also: '', ...search }}>
            {name}
          </ScreenLink>
        </li>
      ))}
      {total > links.length && <li className="muted">and {formatCount(total - links.length)} more</li>}
    </ul>
  );
}
