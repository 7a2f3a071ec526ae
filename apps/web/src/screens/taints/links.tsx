import type { ReactNode } from 'react';
import { useSearchParams } from '../../state/location.ts';
import { ScreenLink } from '../../ui/screen-link.tsx';
import styles from './taints.module.css';

interface Props {
  readonly to: { readonly node: string } | { readonly taint: string } | { readonly pool: string };
  readonly className?: string;
  readonly title?: string;
  readonly children: ReactNode;
}

/** Opens a drawer over the list, which keeps its filters. */
export function DrawerLink({ to, className = '', ...props }: Props): ReactNode {
  const [{ node: _node, taint: _taint, pool: _pool, ...kept }] = useSearchParams();
  return (
    <ScreenLink
      screen="taints"
      search={{ ...kept, ...to }}
      className={`${styles.link} ${className}`}
      {...props}
    />
  );
}
