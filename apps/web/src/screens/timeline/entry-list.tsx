import { counted, formatSeconds, formatTaint, listed } from '@taintmap/core';
import { changeWords, lossOf, writerOf } from '@taintmap/core/reports';
import type { Timeline, TimelineEntry } from '@taintmap/core/schemas';
import { Fragment, type ReactNode } from 'react';
import { useStatus } from '../../api/status.ts';
import { clockTime } from '../../shell/clock-time.ts';
import { useSearchParams } from '../../state/location.ts';
import { Badge } from '../../ui/badge.tsx';
import { Pager, usePage } from '../../ui/pager.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';
import { Table, type Column } from '../../ui/table.tsx';
import { TaintChip } from '../../ui/taint-chip.tsx';
import type { Period } from './period.ts';
import styles from './timeline.module.css';

type Row = TimelineEntry | (Period & { readonly id: string; readonly time: number });

const FEW_TAINTS = 3;

function When({ time }: { readonly time: number }): ReactNode {
  const minutes = useStatus(({ now }) => Math.floor((now - time) / 60_000));
  return (
    <time className={styles.when} dateTime={new Date(time).toISOString()}>
      {clockTime(time)}
      <span className={styles.below}>{minutes < 1 ? 'just now' : `${formatSeconds(minutes * 60)} ago`}</span>
    </time>
  );
}

function Change({ entry }: { readonly entry: TimelineEntry }): ReactNode {
  const [params] = useSearchParams();
  return (
    <>
      <ScreenLink screen="timeline" search={{ ...params, entry: entry.id }} className={styles.change}>
        {changeWords(entry).map(({ verb, taints }) => (
          <Fragment key={verb}>
            <span>{verb}</span>
            {taints.slice(0, FEW_TAINTS).map((taint) => (
              <TaintChip key={formatTaint(taint)} taint={taint} />
            ))}
            {taints.length > FEW_TAINTS && <span>and {taints.length - FEW_TAINTS} more</span>}
          </Fragment>
        ))}
      </ScreenLink>
      {entry.edit?.reason && <span className={styles.below}>{entry.edit.reason}</span>}
    </>
  );
}

function Nodes({ entry: { nodes, pools } }: { readonly entry: TimelineEntry }): ReactNode {
  if (nodes.count === 0) return <span className="muted">Not known</span>;
  return (
    <>
      {nodes.count === 1 ? <span className="mono">{nodes.names[0]}</span> : counted(nodes.count, 'node')}
      {pools.length > 0 && <span className={styles.below}>in {listed(pools, 2)}</span>}
    </>
  );
}

function Writer({ entry }: { readonly entry: TimelineEntry }): ReactNode {
  const { edit, manager, source, within } = entry;
  const note = edit
    ? 'with taintmap'
    : within
      ? 'inferred: the last writer in a gap'
      : source === 'inferred' && 'inferred';
  return (
    <>
      {edit?.user ??
        (manager ? (
          <span className="mono">{manager}</span>
        ) : (
          <span className="muted">{writerOf(entry) ?? 'Not recorded'}</span>
        ))}
      {note && <span className={styles.below}>{note}</span>}
    </>
  );
}

const ofEntry =
  (cell: (entry: TimelineEntry) => ReactNode) =>
  (row: Row): ReactNode =>
    'source' in row && cell(row);

const COLUMNS: readonly Column<Row>[] = [
  { header: 'When', width: 150, cell: (row) => <When time={'source' in row ? row.time : row.from} /> },
  {
    header: 'Change',
    cell: (row) =>
      'source' in row ? (
        <Change entry={row} />
      ) : (
        <span className={styles.gap}>
          Nothing was watching for {formatSeconds(Math.ceil((row.to - row.from) / 1000))}, until{' '}
          {clockTime(row.to)}
        </span>
      ),
  },
  { header: 'Nodes', width: '15%', cell: ofEntry((entry) => <Nodes entry={entry} />) },
  { header: 'Writer', width: '19%', cell: ofEntry((entry) => <Writer entry={entry} />) },
  {
    header: 'Pods',
    width: '16%',
    cell: ofEntry(
      (entry) =>
        lossOf(entry) && (
          <Badge tone="danger" icon="eject" title={lossOf(entry)}>
            {lossOf(entry)}
          </Badge>
        ),
    ),
  },
];

/** A gap stands just below what was found to have changed in it. */
export function EntryList({
  timeline: {
    entries: { items, total },
    gaps,
  },
}: {
  readonly timeline: Timeline;
}): ReactNode {
  const [{ entry }] = useSearchParams();
  const { offset, limit } = usePage();
  const newest = offset > 0 ? (items[0]?.time ?? 0) : Infinity;
  const oldest = offset + limit < total ? (items.at(-1)?.time ?? 0) : 0;
  const among = gaps
    .filter(({ from }) => from <= newest && from >= oldest)
    .slice(-limit)
    .map((gap) => ({ ...gap, id: `gap ${gap.from}`, time: gap.from }));
  return (
    <Table
      label="Changes"
      columns={COLUMNS}
      rows={[...items, ...among].toSorted((a, b) => b.time - a.time)}
      rowKey={({ id }) => id}
      isSelected={({ id }) => id === entry}
      footer={(total > limit || offset > 0) && <Pager total={total} />}
    />
  );
}
