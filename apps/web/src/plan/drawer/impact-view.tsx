import type { Impact } from '@taintmap/api';
import { formatCount } from '@taintmap/core';
import { impactBlocks, type SoughtCure } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { Blocks } from '../../document/blocks.tsx';
import { Callout } from '../../ui/callout.tsx';
import type { Tone } from '../../ui/tone.ts';
import styles from './drawer.module.css';

export function Figures({ impact }: { readonly impact: Impact | undefined }): ReactNode {
  const settled = impact?.settled ? impact : undefined;
  const atRisk = settled?.atRisk.total ?? 0;
  const figures: readonly (readonly [string, number | undefined, Tone])[] = [
    ['Nodes to change', impact?.changes.total, 'accent'],
    ['Pods to be deleted', impact && impact.evictions.pods + impact.preempted.pods, 'danger'],
    ['Workloads stranded', settled?.stranded.total, 'danger'],
    ...(atRisk > 0 ? [['Workloads at risk', atRisk, 'warning'] as const] : []),
    ['Pending pods unblocked', settled?.unblocked.pods, 'success'],
  ];
  return (
    <dl className={styles.figures} aria-busy={!settled}>
      {figures.map(([label, count, tone]) => (
        <div key={label} data-tone={count ? tone : 'neutral'}>
          <dt>{label}</dt>
          <dd>{count === undefined ? '…' : formatCount(count)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function ImpactView({
  impact,
  cure,
}: {
  readonly impact: Impact;
  readonly cure?: SoughtCure;
}): ReactNode {
  return (
    <>
      {!impact.settled && (
        <Callout role="status" icon="clock" title="Working out what follows">
          So far this shows only whom the taints delete. Preemption may delete more.
        </Callout>
      )}
      <Blocks blocks={impactBlocks(impact, cure)} />
    </>
  );
}
