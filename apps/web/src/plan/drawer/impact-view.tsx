import type { Impact } from '@taintmap/api';
import { formatCount } from '@taintmap/core';
import { impactBlocks } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { Blocks } from '../../document/blocks.tsx';
import type { Tone } from '../../ui/tone.ts';
import styles from './drawer.module.css';

export function Figures({ impact }: { readonly impact: Impact | undefined }): ReactNode {
  const figures: readonly (readonly [string, number | undefined, Tone])[] = [
    ['Nodes to change', impact?.changes.total, 'accent'],
    ['Pods to be deleted', impact?.evictions.pods, 'danger'],
    ['Workloads stranded', impact?.stranded.total, 'danger'],
    ['Pending pods unblocked', impact?.unblocked.pods, 'success'],
  ];
  return (
    <dl className={styles.figures} aria-busy={!impact}>
      {figures.map(([label, count = 0, tone]) => (
        <div key={label} data-tone={count > 0 ? tone : 'neutral'}>
          <dt>{label}</dt>
          <dd>{formatCount(count)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function ImpactView({ impact }: { readonly impact: Impact }): ReactNode {
  return <Blocks blocks={impactBlocks(impact)} />;
}
