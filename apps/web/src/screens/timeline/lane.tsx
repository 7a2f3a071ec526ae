import { counted, formatCount, formatTaint } from '@taintmap/core';
import type { Lane } from '@taintmap/core/schemas';
import type { ReactNode } from 'react';
import { clockTime } from '../../shell/clock-time.ts';
import { useSearchParams } from '../../state/location.ts';
import { lookOfEffect } from '../../ui/effects.ts';
import { Icon } from '../../ui/icon.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';
import styles from './chart.module.css';
import { placeOf, spanOf, type Period } from './period.ts';

type Axis = { readonly axis: Period };

const CORDON_LOOK = { icon: 'lock', tone: 'warning' } as const;

function Mark({
  mark: { time, entry, deleted },
  axis,
}: Axis & { readonly mark: Lane['marks'][number] }): ReactNode {
  const [params] = useSearchParams();
  const title = `${deleted > 0 ? `${counted(deleted, 'pod')} deleted` : 'A change'}, ${clockTime(time)}`;
  return (
    <span
      className={styles.mark}
      style={{ left: `${placeOf(axis, time)}%` }}
      data-deleted={deleted > 0 || undefined}
      data-at-end={placeOf(axis, time) > 95 || undefined}
    >
      <ScreenLink screen="timeline" search={{ ...params, entry }} title={title}>
        {deleted > 0 ? (
          <>
            <Icon name="eject" size={11} />
            {formatCount(deleted)}
          </>
        ) : (
          <i className={styles.change} />
        )}
        <span className="visually-hidden">{deleted > 0 ? ` deleted, ${clockTime(time)}` : title}</span>
      </ScreenLink>
    </span>
  );
}

function TaintRow({
  row: { taint, isChanged, bars },
  axis,
}: Axis & { readonly row: Lane['rows']['items'][number] }): ReactNode {
  const { icon, tone } = taint ? lookOfEffect(taint.effect) : CORDON_LOOK;
  const text = taint ? formatTaint(taint) : 'Cordoned';
  return (
    <div className={styles.row} data-tone={isChanged ? tone : 'neutral'}>
      <p className={styles.label} title={text}>
        <Icon name={icon} size={12} />
        <span className="truncate mono">{text}</span>
      </p>
      <div className={styles.track}>
        {bars.map((bar, index) => (
          <div key={index} className={styles.bar} style={spanOf(axis, bar)}>
            <span>{counted(bar.nodes, 'node')}</span>
          </div>
        ))}
      </div>
    </div>
  );
}

export function LaneView({
  lane: { pool = 'In no pool', nodes, rows, marks },
  axis,
}: Axis & { readonly lane: Lane }): ReactNode {
  return (
    <div className={styles.lane} role="group" aria-label={pool}>
      <div className={styles.head}>
        <p className={styles.label}>
          <strong className="truncate">{pool}</strong>
          <span className="muted">{counted(nodes, 'node')}</span>
        </p>
        <div className={styles.track}>
          {marks.map((mark, index) => (
            <Mark key={index} mark={mark} axis={axis} />
          ))}
        </div>
      </div>
      {rows.items.map((row, index) => (
        <TaintRow key={index} row={row} axis={axis} />
      ))}
      {rows.total > rows.items.length && (
        <p className={`${styles.label} muted`}>and {counted(rows.total - rows.items.length, 'more taint')}</p>
      )}
    </div>
  );
}
