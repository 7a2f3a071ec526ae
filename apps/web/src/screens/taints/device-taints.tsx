import type { ResponseOf, Routes } from '@taintmap/api';
import { counted, formatTaint, nameKey } from '@taintmap/core';
import { leftOut } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { useQuestion } from '../../api/use-question.ts';
import { Badge } from '../../ui/badge.tsx';
import { Section } from '../../ui/layout.tsx';
import { Answered, EmptyState } from '../../ui/states.tsx';
import { Table, type Column } from '../../ui/table.tsx';
import { TaintChip } from '../../ui/taint-chip.tsx';
import { TwoLines } from './facts.tsx';
import { DrawerLink } from './links.tsx';
import styles from './taints.module.css';

type Row = ResponseOf<Routes['POST /sources/:source/taints/devices']>['items'][number];

const ABOUT = "Only a claim's tolerations apply to a device's taints. A pod's do not.";

function keyOf({ taint, rule, driver }: Row): string {
  return `${formatTaint(taint)} ${rule} ${driver}`;
}

function setterOf({ rule }: Row): string {
  return rule === undefined ? 'the driver' : `DeviceTaintRule ${rule}`;
}

function andMore({ total, items }: { readonly total: number; readonly items: readonly unknown[] }): string {
  return total > items.length ? ` and ${total - items.length} more` : '';
}

function Devices({ row: { devices } }: { readonly row: Row }): ReactNode {
  return (
    <ul>
      {devices.items.map(({ name, pool, node }) => (
        <li key={`${pool}/${name}`}>
          <code>{name}</code>{' '}
          {node === undefined ? (
            `in pool ${pool}`
          ) : (
            <>
              on{' '}
              <DrawerLink to={{ node }} className={styles.plainLink}>
                {node}
              </DrawerLink>
            </>
          )}
        </li>
      ))}
      {andMore(devices) && <li className="muted">{andMore(devices)}</li>}
    </ul>
  );
}

function Holders({ row: { holders } }: { readonly row: Row }): ReactNode {
  if (holders.total === 0) return <span className="muted">No pod</span>;
  return (
    <ul>
      {holders.items.map(({ namespace, name, isEvicted }) => (
        <li key={nameKey(namespace, name)}>
          <code>{nameKey(namespace, name)}</code>{' '}
          {isEvicted && (
            <Badge tone="danger" icon="eject">
              Being evicted
            </Badge>
          )}
        </li>
      ))}
      {andMore(holders) && (
        <li className="muted">{holders.hidden ? leftOut({ ...holders, noun: 'pod' }) : andMore(holders)}</li>
      )}
    </ul>
  );
}

const COLUMNS: readonly Column<Row>[] = [
  {
    header: 'Taint',
    cell: (row) => (
      <TwoLines below={`Set by ${setterOf(row)}`}>
        <TaintChip taint={row.taint} wrap />
      </TwoLines>
    ),
  },
  { header: 'Driver', width: '18%', cell: ({ driver }) => <code>{driver}</code> },
  { header: 'Devices', cell: (row) => <Devices row={row} /> },
  { header: 'In use by', cell: (row) => <Holders row={row} /> },
];

export function DevicesTab(): ReactNode {
  const query = useQuestion('POST /sources/:source/taints/devices', {}, { plan: null });
  return (
    <Answered query={query} loading="Reading the devices">
      {(rows) =>
        rows.total === 0 ? (
          <EmptyState title="No device has a taint" />
        ) : (
          <Table
            label="Device taints"
            columns={COLUMNS}
            rows={rows.items}
            rowKey={keyOf}
            footer={`${counted(rows.items.length, 'device taint')}${andMore(rows)}. ${ABOUT}`}
          />
        )
      }
    </Answered>
  );
}

/** Nothing where the nodes' devices have no taint. */
export function DeviceTaintsOn({ nodes }: { readonly nodes: readonly string[] }): ReactNode {
  const { data } = useQuestion(
    'POST /sources/:source/taints/devices',
    { nodes: [...nodes] },
    { plan: null, keepPrevious: false },
  );
  if (!data?.total) return null;
  return (
    <Section level={3} title="Device taints" description={ABOUT}>
      {data.items.map((row) => {
        const names = row.devices.items.map(({ name, pool }) =>
          nodes.length > 1 ? `${pool}/${name}` : name,
        );
        const use = row.holders.total > 0 ? ` In use by ${counted(row.holders.total, 'pod')}.` : '';
        return (
          <TwoLines
            key={keyOf(row)}
            below={`On ${names.join(', ')}${andMore(row.devices)}, set by ${setterOf(row)}.${use}`}
          >
            <TaintChip taint={row.taint} wrap />
          </TwoLines>
        );
      })}
    </Section>
  );
}
