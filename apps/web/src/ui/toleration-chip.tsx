import { formatToleration, type Toleration } from '@taintmap/core';
import type { ReactNode } from 'react';
import { Breakable } from './breakable.tsx';
import styles from './chip.module.css';
import { Icon } from './icon.tsx';

interface Props {
  readonly toleration: Toleration;
  /** It is not in the manifest: Kubernetes adds it. */
  readonly added?: boolean;
  readonly wrap?: boolean;
}

export function TolerationChip({ toleration, added, wrap }: Props): ReactNode {
  const text = formatToleration(toleration);
  return (
    <span className={styles.chip} data-tone="neutral" data-wrap={wrap || undefined} title={text}>
      <span className={styles.main}>
        <Icon name="shield" size={12} />
        <span className={styles.name}>{wrap ? <Breakable text={text} /> : text}</span>
      </span>
      {added && <span className={styles.note}>added</span>}
    </span>
  );
}
