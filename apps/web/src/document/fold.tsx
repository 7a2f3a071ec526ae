import type { ReactNode } from 'react';
import styles from './document.module.css';

interface Props {
  readonly summary: ReactNode;
  readonly isOpen?: boolean;
  readonly children: ReactNode;
}

/** Detail that most readers will not need. */
export function Fold({ summary, isOpen, children }: Props): ReactNode {
  return (
    <details className={styles.fold} open={isOpen}>
      <summary>{summary}</summary>
      <div>{children}</div>
    </details>
  );
}
