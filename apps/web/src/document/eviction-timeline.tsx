import { counted, formatSeconds, refKey } from '@taintmap/core';
import { fateBadges, leftOut, podStory, type EvictedWorkload } from '@taintmap/core/reports';
import type { Impact } from '@taintmap/core/schemas';
import { useState, type ReactNode } from 'react';
import { Icon } from '../ui/icon.tsx';
import { ObjectName, TextView } from './text.tsx';
import styles from './timeline.module.css';

const MOST_STEPS = 4;

interface Step {
  readonly label: string;
  readonly from: number;
  readonly to: number;
}

/** The last step takes in all later times. */
function stepsOf(timeline: Impact['evictions']['timeline']): Step[] {
  return timeline.slice(0, MOST_STEPS).map(({ afterSeconds: from }, index) => {
    const isOpen = index === MOST_STEPS - 1 && timeline.length > MOST_STEPS;
    const label = from === 0 ? 'At once' : `${isOpen ? 'From' : 'After'} ${formatSeconds(from)}`;
    return { label, from, to: isOpen ? Infinity : from };
  });
}

function podsIn({ from, to }: Step, timeline: EvictedWorkload['timeline']): number {
  return timeline.reduce(
    (sum, { afterSeconds, pods }) => sum + (afterSeconds >= from && afterSeconds <= to ? pods : 0),
    0,
  );
}

function Pods({ pods }: Pick<EvictedWorkload, 'pods'>): ReactNode {
  const more = leftOut({ ...pods, noun: 'pod' });
  return (
    <ul className={styles.pods}>
      {pods.items.map((pod) => (
        <li key={pod.name}>
          <code>{pod.name}</code> {podStory(pod)}
        </li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}

interface RowsProps {
  readonly evicted: EvictedWorkload;
  readonly steps: readonly Step[];
  readonly startsOpen: boolean;
}

function WorkloadRows({ evicted, steps, startsOpen }: RowsProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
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
            <ObjectName object={evicted.workload} />
          </button>
        </th>
        {steps.map((step) => {
          const pods = podsIn(step, evicted.timeline);
          return (
            <td key={step.from} className={styles.step}>
              {pods > 0 && (
                <span data-tone={step.from === 0 ? 'danger' : 'timed'}>
                  {pods === evicted.replicas && pods > 1 ? `All ${pods}` : `${pods} of ${evicted.replicas}`}
                </span>
              )}
            </td>
          );
        })}
        <td>
          <TextView text={fateBadges(evicted.fates)} />
        </td>
      </tr>
      {isOpen && (
        <tr>
          <td colSpan={steps.length + 2}>
            <Pods pods={evicted.pods} />
          </td>
        </tr>
      )}
    </tbody>
  );
}

/** Time runs from left to right, and each workload is a line through it. */
export function EvictionTimeline({ evictions }: Pick<Impact, 'evictions'>): ReactNode {
  const steps = stepsOf(evictions.timeline);
  const more = leftOut({ ...evictions.workloads, noun: 'workload' });
  return (
    <div className={styles.frame}>
      <table className={styles.timeline} aria-label="Pods to be deleted, by workload and time">
        <thead>
          <tr>
            <th scope="col">Workload</th>
            {steps.map((step) => (
              <th key={step.from} scope="col" className={styles.time}>
                <strong>{step.label}</strong> {counted(podsIn(step, evictions.timeline), 'pod')}
              </th>
            ))}
            <th scope="col" className={styles.fates}>
              Replacements
            </th>
          </tr>
        </thead>
        {evictions.workloads.items.map((evicted) => (
          <WorkloadRows
            key={refKey(evicted.workload)}
            evicted={evicted}
            steps={steps}
            startsOpen={evictions.pods <= 10}
          />
        ))}
      </table>
      {more && <p className={styles.more}>{more}</p>}
    </div>
  );
}
