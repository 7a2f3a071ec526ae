import { formatCount } from '@taintmap/core';
import type { ExplanationReport } from '@taintmap/core/schemas';
import type { ReactNode } from 'react';
import styles from './funnel.module.css';

export function Funnel({ funnel, nodeCount }: Pick<ExplanationReport, 'funnel' | 'nodeCount'>): ReactNode {
  const steps = [{ label: 'All nodes', removed: 0, left: nodeCount }, ...funnel];
  const share = (count: number): string => (count === 0 ? '0' : `max(3px, ${(100 * count) / nodeCount}%)`);
  return (
    <ol className={styles.funnel} aria-label="Nodes left after each rule">
      {steps.map(({ label, removed, left }) => (
        <li key={label}>
          <span>{label}</span>
          <span className={styles.bar}>
            <span data-part="left" style={{ width: share(left) }} />
            <span data-part="removed" style={{ width: share(removed) }} />
          </span>
          <span className="muted">{removed > 0 && `−${formatCount(removed)}`}</span>
          <strong>
            {formatCount(left)}
            {removed > 0 && ' left'}
          </strong>
        </li>
      ))}
    </ol>
  );
}
