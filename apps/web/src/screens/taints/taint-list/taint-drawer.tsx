import type { ResponseOf, Routes } from '@taintmap/api';
import { counted, formatCount, isEffect, nameKey, refKey } from '@taintmap/core';
import { leftOut } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { useQuestion } from '../../../api/use-question.ts';
import { usePlanActions } from '../../../plan/use-plan-actions.ts';
import { Button } from '../../../ui/button.tsx';
import { Callout } from '../../../ui/callout.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { lookOfEffect } from '../../../ui/effects.ts';
import { Section, Stack } from '../../../ui/layout.tsx';
import { ScreenLink } from '../../../ui/screen-link.tsx';
import { Answered, EmptyState } from '../../../ui/states.tsx';
import { Table, type Column } from '../../../ui/table.tsx';
import { TolerationChip } from '../../../ui/toleration-chip.tsx';
import { Facts, TwoLines } from '../facts.tsx';
import { DrawerLink } from '../links.tsx';
import styles from '../taints.module.css';
import { AGE_BASES, capitalised, CATEGORY_NAMES, formatAge, formatCapacity } from '../wording.ts';

type Detail = NonNullable<ResponseOf<Routes['POST /sources/:source/taints/detail']>['detail']>;

const WORKLOAD_COLUMNS: readonly Column<Detail['workloads']['items'][number]>[] = [
  {
    header: 'Workload',
    cell: ({ kind, namespace, name, pods }) => (
      <TwoLines below={`${kind}, ${counted(pods, 'pod')}`}>
        <code>{nameKey(namespace, name)}</code>
      </TwoLines>
    ),
  },
  {
    header: 'Toleration',
    width: '58%',
    cell: ({ toleration }) => <TolerationChip toleration={toleration} />,
  },
];

function About({ detail: { known, taint, category, removal, age } }: { readonly detail: Detail }): ReactNode {
  const owners = [...new Set(removal.items.flatMap(({ owner }) => owner ?? []))].join(', ') || known?.owner;
  const answers = removal.items.map(({ detail, nodes }) => (
    <p key={detail}>
      {detail} {removal.total > 1 && <span className="muted">({counted(nodes, 'node')})</span>}
    </p>
  ));
  const left = removal.total - answers.length;
  return (
    <Facts
      facts={{
        Kind: CATEGORY_NAMES[category],
        Meaning: known?.meaning ?? 'It is not a well-known taint: its meaning is this cluster’s own.',
        Effect: `${taint.effect}. ${lookOfEffect(taint.effect).meaning}`,
        'Managed by': owners ? capitalised(owners) : 'No known owner',
        'If removed': answers.length > 0 && (
          <Stack gap={1}>
            {answers}
            {left > 0 && <p className="muted">And {counted(left, 'other answer')} on other nodes.</p>}
          </Stack>
        ),
        Remedy: known?.remedy,
        'Not verified': known?.unverified,
        Age: age
          ? `${formatAge(age)} on its oldest node. ${AGE_BASES[age.basis]}.`
          : 'Unknown: nothing records when it was added.',
        [age?.isLowerBound ? 'Last writer' : 'Added by']: (
          <>
            {age?.manager ? <code>{age.manager}</code> : 'Not known'}.{' '}
            <ScreenLink screen="timeline" search={{ key: taint.key, last: '30d' }}>
              Show in the timeline
            </ScreenLink>
          </>
        ),
      }}
    />
  );
}

function Body({ detail }: { readonly detail: Detail }): ReactNode {
  const { id, capacity, nodeNames, workloads, allWorkloads, agents } = detail;
  const summary = [counted(capacity.nodes, 'node'), formatCapacity(capacity), counted(capacity.pods, 'pod')];
  return (
    <Stack gap={5}>
      <About detail={detail} />
      {agents.map((agent) => (
        <Callout
          key={agent.detail}
          tone="warning"
          title={`${capitalised(agent.detail)} (${counted(agent.nodes, 'node')})`}
        >
          {agent.removable && 'Nothing is left to wait for, so the taint can be removed by hand.'}
        </Callout>
      ))}
      <Section
        level={3}
        title="Nodes"
        description={summary.filter(Boolean).join(' · ')}
        actions={
          <ScreenLink screen="taints" search={{ view: 'nodes', with: id }}>
            Show in the node list
          </ScreenLink>
        }
      >
        <div className={styles.names}>
          {nodeNames.items.map((name) => (
            <DrawerLink key={name} to={{ node: name }} className="mono">
              {name}
            </DrawerLink>
          ))}
          {nodeNames.total > nodeNames.items.length && (
            <span className="muted">
              and {counted(nodeNames.total - nodeNames.items.length, 'more node')}
            </span>
          )}
        </div>
      </Section>
      <Section
        level={3}
        title="Tolerated by"
        actions={
          <ScreenLink screen="matrix" search={{ taint: id }}>
            Show in the matrix
          </ScreenLink>
        }
        description={`${formatCount(workloads.total)} of ${counted(allWorkloads, 'workload')}`}
      >
        {workloads.items.length === 0 ? (
          workloads.hidden && <p className="muted">{leftOut({ ...workloads, noun: 'workload' })}</p>
        ) : (
          <Table
            label="Workloads that tolerate it"
            columns={WORKLOAD_COLUMNS}
            rows={workloads.items}
            rowKey={refKey}
            footer={
              workloads.hidden
                ? leftOut({ ...workloads, noun: 'workload' })
                : workloads.total > workloads.items.length &&
                  `${counted(workloads.total - workloads.items.length, 'more workload')} not shown`
            }
          />
        )}
      </Section>
    </Stack>
  );
}

function Actions({
  detail: { taint, capacity },
  onClose,
}: {
  readonly detail: Detail;
  readonly onClose: () => void;
}): ReactNode {
  const { openEditor, disabledReason } = usePlanActions();
  // To a choice, no value would mean any value.
  const { key, value = '', effect } = taint;
  if (!isEffect(effect) || capacity.nodes === 0) return null;
  const edit = (action: 'change' | 'remove') => (): void => {
    onClose();
    openEditor({ choice: { by: 'taint', key, value, effect }, action, taint });
  };
  return (
    <>
      <Button icon="edit" disabledReason={disabledReason} onPress={edit('change')}>
        Change…
      </Button>
      <Button icon="trash" disabledReason={disabledReason} onPress={edit('remove')}>
        Remove from {counted(capacity.nodes, 'node')}…
      </Button>
    </>
  );
}

export function TaintDrawer({
  id,
  onClose,
}: {
  readonly id: string;
  readonly onClose: () => void;
}): ReactNode {
  const query = useQuestion('POST /sources/:source/taints/detail', { id });
  const found = query.data?.detail;
  return (
    <Dialog
      size="drawer"
      title={id}
      onClose={onClose}
      footer={found && <Actions detail={found} onClose={onClose} />}
    >
      <Answered query={query}>
        {({ detail }) =>
          detail ? <Body detail={detail} /> : <EmptyState icon="tag" title="No node has this taint" />
        }
      </Answered>
    </Dialog>
  );
}
