import { formatCount, type ObjectRef, type FirstOf } from '@taintmap/core';
import type { ReactNode } from 'react';
import { pathOf } from '../edit-wording.ts';
import styles from './drawer.module.css';
import { hiddenIn } from './impact-wording.ts';

export function andMore(list: FirstOf<unknown>): string | undefined {
  return hiddenIn(list) > 0 ? `and ${formatCount(hiddenIn(list))} more` : undefined;
}

export function WorkloadName({ workload }: { readonly workload: ObjectRef }): ReactNode {
  return (
    <span className={styles.workload}>
      <span className="mono">{pathOf(workload)}</span> <span className={styles.kind}>{workload.kind}</span>
    </span>
  );
}

/** Detail that most readers will not need. */
export function Fold({
  summary,
  children,
}: {
  readonly summary: ReactNode;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <details className={styles.fold}>
      <summary>{summary}</summary>
      <div>{children}</div>
    </details>
  );
}
