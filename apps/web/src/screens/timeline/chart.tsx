import { counted, formatCount } from '@taintmap/core';
import type { Timeline } from '@taintmap/core/schemas';
import { useState, type ReactNode } from 'react';
import { clockTime } from '../../shell/clock-time.ts';
import { useSearchParams } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import styles from './chart.module.css';
import { LaneView } from './lane.tsx';
import { paramsOf, placeOf, spanOf, ticksOf, type Period } from './period.ts';
import { useDrag } from './use-drag.ts';

type Props = { readonly timeline: Timeline };

const FEW_LANES = 5;

function unwatchedOf({ from, to, gaps, watchedSince = to }: Timeline): Period[] {
  return [...(watchedSince > from ? [{ from, to: watchedSince }] : []), ...gaps];
}

function PendingRow({ timeline }: Props): ReactNode {
  const { pending } = timeline;
  const peak = Math.max(...pending.map(({ pods }) => pods));
  const line = pending
    .map(({ time, pods }) => `H${placeOf(timeline, time)}V${100 - (90 * pods) / (peak || 1)}`)
    .join('');
  return (
    <div className={styles.pending}>
      <p className={styles.label}>
        <strong>Pending pods</strong>{' '}
        <span className="muted">{peak === 0 ? 'none' : `at most ${formatCount(peak)}`}</span>
      </p>
      <div className={styles.track}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
          {peak > 0 && <path d={`M0 101${line}H101V101Z`} />}
        </svg>
      </div>
    </div>
  );
}

/** Lies over the tracks and under their marks. */
function Cursor({ timeline }: Props): ReactNode {
  const [, setParams] = useSearchParams();
  const { at, chosen, handlers } = useDrag(timeline, (period) => setParams(paramsOf(period), { push: true }));
  const pods = at === undefined ? 0 : timeline.pending.findLast(({ time }) => time <= at)?.pods;
  const reading = chosen
    ? `${clockTime(chosen.from)} to ${clockTime(chosen.to)}`
    : at !== undefined && `${clockTime(at)}${pods ? ` · ${formatCount(pods)} Pending` : ''}`;
  return (
    <div className={styles.cursor} aria-hidden {...handlers}>
      {unwatchedOf(timeline).map((gap) => (
        <div key={gap.from} className={styles.unwatched} style={spanOf(timeline, gap)} />
      ))}
      {chosen && <div className={styles.chosen} style={spanOf(timeline, chosen)} />}
      {at !== undefined && (
        <div
          className={styles.hair}
          style={{ left: `${placeOf(timeline, at)}%` }}
          data-flipped={placeOf(timeline, at) > 75 || undefined}
        >
          <span>{reading}</span>
        </div>
      )}
    </div>
  );
}

export function Chart({ timeline }: Props): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const { items, total } = timeline.lanes;
  const active = items.filter(({ marks }) => marks.length > 0).length;
  const few = Math.min(active || FEW_LANES, FEW_LANES);
  const shown = isWhole ? items : items.slice(0, few);
  const ticks = ticksOf(timeline);
  const rest = counted(items.length - few, 'more pool');
  return (
    <figure className={styles.chart} aria-label="Taints by pool over time">
      <div className={styles.plot}>
        <div className={styles.backdrop} aria-hidden>
          {ticks.map(({ time, label }) => (
            <div key={time} className={styles.tick} style={{ left: `${placeOf(timeline, time)}%` }}>
              {placeOf(timeline, time) < 95 && <span>{label}</span>}
            </div>
          ))}
        </div>
        <PendingRow timeline={timeline} />
        {shown.map((lane) => (
          <LaneView key={lane.pool ?? ''} lane={lane} axis={timeline} />
        ))}
        <Cursor timeline={timeline} />
      </div>
      <figcaption className={styles.legend}>
        {items.length > few && (
          <Button
            variant="ghost"
            size="small"
            icon={isWhole ? 'collapse' : 'expand'}
            onPress={() => setWhole(!isWhole)}
          >
            {isWhole ? 'Show fewer pools' : `Show ${rest}`}
          </Button>
        )}
        {isWhole && total > items.length && (
          <span>Filter by node for the other {formatCount(total - items.length)}</span>
        )}
        <span className={styles.hint}>Drag to choose a period</span>
        <span>
          <i className={styles.change} /> Change
        </span>
        <span>
          <Icon name="eject" size={12} /> Pods deleted
        </span>
        {unwatchedOf(timeline).length > 0 && (
          <span>
            <i className={styles.swatch} /> Not watched, so bars are assumed
          </span>
        )}
      </figcaption>
    </figure>
  );
}
