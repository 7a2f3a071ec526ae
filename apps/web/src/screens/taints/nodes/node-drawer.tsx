import type { ResponseOf, Routes } from '@taintmap/api';
import { classOfTaint, counted, formatSeconds, formatTaint, nameKey } from '@taintmap/core';
import { leftOut } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { useQuestion } from '../../../api/use-question.ts';
import { Badge } from '../../../ui/badge.tsx';
import { Callout } from '../../../ui/callout.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Section, Stack } from '../../../ui/layout.tsx';
import { ScreenLink } from '../../../ui/screen-link.tsx';
import { Answered, EmptyState } from '../../../ui/states.tsx';
import { Table, type Column } from '../../../ui/table.tsx';
import { ChipList } from '../../../ui/taint-chip.tsx';
import { DeviceTaintsOn } from '../device-taints.tsx';
import { Facts, TwoLines } from '../facts.tsx';
import { DrawerLink } from '../links.tsx';
import { OwnerChain, PoolChips } from '../owner-chain.tsx';
import styles from '../taints.module.css';
import { formatAge, formatCapacity } from '../wording.ts';
import { NodeActions } from './node-actions.tsx';
import { NodeChip } from './node-chip.tsx';
import { NodeState } from './node-state.tsx';

type Detail = NonNullable<ResponseOf<Routes['POST /sources/:source/taints/node']>['detail']>;
type PodRow = Detail['podList']['items'][number];

function Standing({ pod: { verdict, seconds = 0 } }: { readonly pod: PodRow }): ReactNode {
  if (verdict === 'evicted')
    return (
      <Badge tone="danger" icon="eject">
        Being evicted
      </Badge>
    );
  if (verdict === 'blocked')
    return (
      <Badge tone="warning" icon="ban">
        Could not return
      </Badge>
    );
  if (verdict === 'timed')
    return (
      <Badge tone="timed" icon="clock">
        Tolerated for {formatSeconds(seconds)}
      </Badge>
    );
  return <span className="muted">May run here</span>;
}

const POD_COLUMNS: readonly Column<PodRow>[] = [
  { header: 'Pod', cell: ({ namespace, name }) => <code>{nameKey(namespace, name)}</code> },
  { header: 'Owner', width: 120, cell: ({ workload }) => (workload.kind === 'Pod' ? 'None' : workload.kind) },
  { header: 'Against the taints', width: 160, cell: (pod) => <Standing pod={pod} /> },
];

const CONDITION_COLUMNS: readonly Column<Detail['conditions'][number]>[] = [
  { header: 'Condition', width: 180, cell: ({ type }) => type },
  { header: 'Status', width: 90, cell: ({ status }) => status },
  { header: 'Reason', cell: ({ reason, message }) => <TwoLines below={message}>{reason}</TwoLines> },
];

function Taints({ detail: { name, chips, missing } }: { readonly detail: Detail }): ReactNode {
  return (
    <Section level={3} title="Taints" description={chips.length === 0 && 'This node has none.'}>
      {chips.map((chip) => (
        <TwoLines
          key={formatTaint(chip.taint)}
          below={
            <>
              {chip.staged === 'added' ? 'Once added' : 'If removed'}: {chip.lasting.detail}{' '}
              {chip.age && `Age: ${formatAge(chip.age)}. `}
              <DrawerLink to={{ taint: formatTaint(classOfTaint(chip.taint)) }} className={styles.plainLink}>
                About this taint
              </DrawerLink>
            </>
          }
        >
          <NodeChip node={name} chip={chip} wrap />
        </TwoLines>
      ))}
      {missing.length > 0 && (
        <Callout title="It lacks taints that its pool has">
          <ChipList>
            <PoolChips taints={missing} />
          </ChipList>
        </Callout>
      )}
    </Section>
  );
}

function Body({ detail }: { readonly detail: Detail }): ReactNode {
  const { name, pool, capacity, ownership, conditions, podList, labels } = detail;
  const hidden = podList.total - podList.items.length;
  return (
    <Stack gap={5}>
      <Facts
        facts={{
          State: <NodeState node={detail} />,
          Pool: pool ? (
            <DrawerLink to={{ pool: pool.id }} className={styles.plainLink}>
              {pool.kind} {pool.name}
            </DrawerLink>
          ) : (
            'None is known'
          ),
          Allocatable: formatCapacity(capacity),
        }}
      />
      <Taints detail={detail} />
      <DeviceTaintsOn nodes={[name]} />
      {ownership.notes.length > 0 && (
        <Section level={3} title="Ownership">
          <OwnerChain ownership={ownership} node={name} />
        </Section>
      )}
      {conditions.length > 0 && (
        <Section level={3} title="Conditions">
          <Table
            label="Conditions"
            columns={CONDITION_COLUMNS}
            rows={conditions}
            rowKey={({ type = '' }) => type}
          />
        </Section>
      )}
      <Section
        level={3}
        title="Pods"
        description={counted(podList.total, 'pod')}
        actions={
          <ScreenLink screen="matrix" search={{ col: `node/${name}` }}>
            Show in the matrix
          </ScreenLink>
        }
      >
        {podList.items.length === 0 ? (
          podList.hidden && <p className="muted">{leftOut({ ...podList, noun: 'pod' })}</p>
        ) : (
          <Table
            label="Pods"
            columns={POD_COLUMNS}
            rows={podList.items}
            rowKey={(pod) => nameKey(pod.namespace, pod.name)}
            footer={
              podList.hidden
                ? leftOut({ ...podList, noun: 'pod' })
                : hidden > 0 && `${counted(hidden, 'more pod')} not shown`
            }
          />
        )}
      </Section>
      <Section level={3} title="Labels">
        <ul>
          {Object.entries(labels).map(([key, value]) => (
            <li key={key}>
              <code>
                <span className="muted">{key}=</span>
                {value}
              </code>
            </li>
          ))}
        </ul>
      </Section>
    </Stack>
  );
}

export function NodeDrawer({
  name,
  onClose,
}: {
  readonly name: string;
  readonly onClose: () => void;
}): ReactNode {
  const query = useQuestion('POST /sources/:source/taints/node', { name });
  const found = query.data?.detail;
  return (
    <Dialog
      size="drawer"
      title={name}
      onClose={onClose}
      footer={found && <NodeActions nodes={[name]} cordoned={found.cordoned} onAction={onClose} />}
    >
      <Answered query={query}>
        {({ detail }) =>
          detail ? <Body detail={detail} /> : <EmptyState icon="node" title="There is no node of this name" />
        }
      </Answered>
    </Dialog>
  );
}
