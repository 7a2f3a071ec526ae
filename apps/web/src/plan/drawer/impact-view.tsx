import type { Impact } from '@taintmap/api';
import { counted, formatCount, refKey } from '@taintmap/core';
import type { ReactNode } from 'react';
import { CodeBlock } from '../../ui/code-block.tsx';
import { Section } from '../../ui/layout.tsx';
import { Table, type Column } from '../../ui/table.tsx';
import type { Tone } from '../../ui/tone.ts';
import { NodeDifference } from '../change-view.tsx';
import styles from './drawer.module.css';
import { EvictionTimeline } from './eviction-timeline.tsx';
import { SIMULATION, strandedList, workloadLists, type WorkloadList } from './impact-wording.ts';
import { andMore, Fold, WorkloadName } from './parts.tsx';
import { Notes, Warnings } from './warnings.tsx';

const SHOWN = 6;

const NODE_COLUMNS: readonly Column<Impact['changes']['items'][number]>[] = [
  { header: 'Node', width: '32%', cell: ({ node }) => <span className="mono">{node}</span> },
  { header: 'Change', cell: (change) => <NodeDifference change={change} /> },
];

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

function Workloads({ items }: Pick<WorkloadList, 'items'>): ReactNode {
  return (
    <ul className={styles.list}>
      {items.map(({ workload, detail }) => (
        <li key={refKey(workload) + detail}>
          <span className={styles.name}>
            <WorkloadName workload={workload} />
          </span>
          <span className="muted">{detail}</span>
        </li>
      ))}
    </ul>
  );
}

function WorkloadSection({ list }: { readonly list: WorkloadList }): ReactNode {
  return (
    <Section level={3} title={list.title} description={list.description}>
      <Workloads items={list.items.slice(0, SHOWN)} />
      {list.total > SHOWN && (
        <Fold summary={counted(list.total - SHOWN, 'more workload')}>
          <Workloads items={list.items.slice(SHOWN)} />
          <p className="muted">{andMore(list)}</p>
        </Fold>
      )}
    </Section>
  );
}

export function ImpactView({ impact }: { readonly impact: Impact }): ReactNode {
  const { warnings, evictions, changes, unchanged, skipped, commands } = impact;
  const stranded = strandedList(impact);
  const skips = [...skipped.items.map(({ message }) => message), andMore(skipped) ?? []].flat();
  return (
    <>
      <Notes title="Not checked" notes={impact.notChecked} />
      <Notes title="Nodes that will be skipped" notes={skips} />
      {stranded.total > 0 && <WorkloadSection list={stranded} />}
      {warnings.total > 0 && (
        <Section level={3} title="Warnings">
          <Warnings warnings={warnings.items} />
          {andMore(warnings)}
        </Section>
      )}
      {evictions.pods > 0 && (
        <Section level={3} title="Pods to be deleted" description={SIMULATION}>
          <EvictionTimeline evictions={evictions} />
        </Section>
      )}
      {workloadLists(impact)
        .filter(({ title }) => title !== stranded.title)
        .map((list) => (
          <WorkloadSection key={list.title} list={list} />
        ))}
      {changes.total > 0 && (
        <Fold summary={`The change on each node${unchanged > 0 ? ` (${unchanged} need none)` : ''}`}>
          <Table
            label="The change on each node"
            columns={NODE_COLUMNS}
            rows={changes.items}
            rowKey={({ node }) => node}
            footer={andMore(changes)}
          />
        </Fold>
      )}
      {commands.length > 0 && (
        <Fold summary="The same with kubectl">
          <CodeBlock label="kubectl commands" code={commands.join('\n')} />
        </Fold>
      )}
    </>
  );
}
