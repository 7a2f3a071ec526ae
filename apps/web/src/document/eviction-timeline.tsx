import { counted, formatCount, refKey } from '@taintmap/core';
import { leftOut, type Deletions } from '@taintmap/core/reports';
import { useState, type ReactNode } from 'react';
import { Icon } from '../ui/icon.tsx';
import { ObjectName, TextView } from './text.tsx';
import styles from './timeline.module.css';

/** With no more pods than this, each is named from the start. */
const FEW_PODS = 10;

interface RowsProps {
  readonly row: Deletions['workloads']['items'][number];
  readonly steps: Deletions['steps'];
  readonly startsOpen: boolean;
}

function WorkloadRows({
  row: { workload, replicas, counts, replacements, pods },
  steps,
  startsOpen,
}: RowsProps): ReactNode {
  const [chosen, setOpen] = useState<boolean>();
  const isOpen = chosen ?? startsOpen;
  const more = leftOut({ ...pods, noun: 'pod' });
  return (
    <tbody>
      <tr>
        <th scope="row">
          <button
            type="button"
            className={styles.opener}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} size={12} />
            <ObjectName object={workload} />
          </button>
        </th>
        {counts.map((count, at) => (
          <td key={at} className={styles.step}>
            {count > 0 && (
              <span data-tone={steps[at]?.tone}>
                {count === replicas && count > 1
                  ? `All ${formatCount(count)}`
                  : `${formatCount(count)} of ${formatCount(replicas)}`}
              </span>
            )}
          </td>
        ))}
        <td>
          <TextView text={replacements} />
        </td>
      </tr>
      {isOpen && (
        <tr>
          <td colSpan={steps.length + 2}>
            <ul className={styles.pods}>
              {pods.items.map(({ name, story }) => (
                <li key={name}>
                  <code>{name}</code> {story}
                </li>
              ))}
              {more && <li>{more}</li>}
            </ul>
          </td>
        </tr>
      )}
    </tbody>
  );
}

export function EvictionTimeline({
  title,
  steps,
  workloads,
}: Deletions & { readonly title: string }): ReactNode {
  const more = leftOut({ ...workloads, noun: 'workload' });
  const startsOpen = steps.reduce((sum, { pods }) => sum + pods, 0) <= FEW_PODS;
  return (
    <div className={styles.frame}>
      <table className={styles.timeline} aria-label={`${title}, by workload and time`}>
        <thead>
          <tr>
            <th scope="col">Workload</th>
            {steps.map(({ label, pods }) => (
              <th key={label} scope="col" className={styles.time}>
                <strong>{label}</strong> {counted(pods, 'pod')}
              </th>
            ))}
            <th scope="col" className={styles.fates}>
              Replacements
            </th>
          </tr>
        </thead>
        {workloads.items.map((row) => (
          <WorkloadRows
            key={refKey(row.workload) + row.when}
            row={row}
            steps={steps}
            startsOpen={startsOpen}
          />
        ))}
      </table>
      {more && <p className={styles.more}>{more}</p>}
    </div>
  );
}
