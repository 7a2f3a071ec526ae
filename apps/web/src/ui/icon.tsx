import type { ReactNode } from 'react';
import { ICON_PATHS, type IconName } from './icon-paths.ts';
import styles from './icon.module.css';

/** Decoration only: what it means must also be in text. */
export function Icon({ name, size = 14 }: { readonly name: IconName; readonly size?: number }): ReactNode {
  return (
    <svg className={styles.icon} width={size} height={size} viewBox="0 0 16 16" aria-hidden>
      <path d={ICON_PATHS[name]} />
    </svg>
  );
}

export function Spinner({ size = 14 }: { readonly size?: number }): ReactNode {
  return (
    <svg className={styles.spinner} width={size} height={size} viewBox="0 0 16 16" aria-hidden>
      <circle cx="8" cy="8" r="6" opacity="0.25" />
      <path d="M8 2a6 6 0 0 1 6 6" />
    </svg>
  );
}
