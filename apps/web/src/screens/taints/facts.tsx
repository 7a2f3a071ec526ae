import type { ReactNode } from 'react';
import styles from './taints.module.css';

/** A fact with nothing to say is left out. */
export function Facts({ facts }: { readonly facts: Readonly<Record<string, ReactNode>> }): ReactNode {
  return (
    <dl className={styles.facts}>
      {Object.entries(facts)
        .filter(([, value]) => Boolean(value))
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** A table cell of two lines. */
export function TwoLines({
  children,
  below,
}: {
  readonly children: ReactNode;
  readonly below?: ReactNode;
}): ReactNode {
  return (
    <div className={styles.twoLines}>
      <div>{children}</div>
      {below && <div className={styles.below}>{below}</div>}
    </div>
  );
}
