import type { DrainPreview } from '@taintmap/api';
import { counted, refKey } from '@taintmap/core';
import { useState, type ReactNode } from 'react';
import { useQuestion } from '../../api/use-question.ts';
import { Badge } from '../../ui/badge.tsx';
import { CodeBlock } from '../../ui/code-block.tsx';
import { Answered } from '../../ui/states.tsx';
import { Table, type Column } from '../../ui/table.tsx';
import { Fates } from '../drawer/eviction-timeline.tsx';
import { SIMULATION } from '../drawer/impact-wording.ts';
import { andMore, Fold, WorkloadName } from '../drawer/parts.tsx';
import { Notes, Warnings } from '../drawer/warnings.tsx';
import { pathOf } from '../edit-wording.ts';
import { NodePicker } from '../editor/node-picker.tsx';
import { useTargets } from '../editor/use-targets.ts';
import { choiceOf, type Where } from '../panel-store.ts';
import { GuideFrame, Step, Steps } from './guide-frame.tsx';

type Drained = DrainPreview['workloads']['items'][number];

const OUTCOMES = {
  allows: { tone: 'success', icon: 'check', children: 'Allows it' },
  slows: { tone: 'info', icon: 'clock', children: 'Slows it' },
  blocks: { tone: 'danger', icon: 'ban', children: 'Blocks it' },
} as const;

const BUDGET_COLUMNS: readonly Column<DrainPreview['budgets']['items'][number]>[] = [
  { header: 'Budget', width: '30%', cell: ({ budget }) => <span className="mono">{pathOf(budget)}</span> },
  { header: 'Drain', width: 104, cell: ({ outcome }) => <Badge {...OUTCOMES[outcome]} /> },
  { header: 'Why', cell: ({ message }) => message },
];

const WORKLOAD_COLUMNS: readonly Column<Drained>[] = [
  { header: 'Workload', width: '42%', cell: ({ workload }) => <WorkloadName workload={workload} /> },
  { header: 'Pods', width: 60, align: 'end', cell: ({ pods }) => pods },
  {
    header: 'Replacements',
    cell: ({ fates, reason }) => (
      <>
        <Fates fates={fates} />
        {reason && <p className="muted">{reason}</p>}
      </>
    ),
  },
];

function Drain({ drain }: { readonly drain: DrainPreview }): ReactNode {
  const { pods, daemonPods, workloads, budgets, warnings, notChecked, command, flags } = drain;
  const troubled = workloads.items.filter((each) => each.fates.placed < each.pods);
  const table = (label: string, rows: readonly Drained[], footer?: string): ReactNode => (
    <Table
      label={label}
      columns={WORKLOAD_COLUMNS}
      rows={rows}
      rowKey={({ workload }) => refKey(workload)}
      footer={footer}
    />
  );
  return (
    <>
      <p role="status">
        The drain evicts {counted(pods, 'pod')} and leaves {counted(daemonPods, 'DaemonSet or static pod')}.{' '}
        {SIMULATION}
      </p>
      <CodeBlock label="drain command" code={command} />
      <Notes
        title="The drain stops unless you add"
        notes={flags.map(({ flag, reason }) => `${flag}: ${reason}`)}
      />
      <Notes title="Not checked" notes={notChecked} />
      {budgets.total > 0 && (
        <Table
          label="Disruption budgets"
          columns={BUDGET_COLUMNS}
          rows={budgets.items}
          rowKey={({ budget }) => refKey(budget)}
          footer={andMore(budgets)}
        />
      )}
      {warnings.length > 0 && <Warnings warnings={warnings} />}
      {troubled.length > 0 && table('Workloads that do not simply move', troubled)}
      {workloads.total > troubled.length && (
        <Fold summary={`All ${counted(workloads.total, 'workload')}`}>
          {table('Workloads drained', workloads.items, andMore(workloads))}
        </Fold>
      )}
    </>
  );
}

export function MaintenanceGuide({ where }: { readonly where: Where }): ReactNode {
  const [choice, setChoice] = useState(() => choiceOf(where));
  const targets = useTargets(choice);
  const { found } = targets;
  const nodes = found?.nodes.map(({ name }) => name) ?? [];
  const query = useQuestion(
    'POST /sources/:source/plan/drain',
    { nodes },
    { enabled: nodes.length > 0, keepPrevious: false },
  );
  return (
    <GuideFrame
      guide="maintenance"
      action="Stage the cordon"
      edits={found ? [{ nodes: found.nodes, chosenBy: found.chosenBy, changes: [{ type: 'cordon' }] }] : []}
      obstacle="Choose at least one node."
    >
      <NodePicker choice={choice} targets={targets} autoFocus onChange={setChoice} />
      <Steps>
        <Step title="Cordon the nodes">
          <p className="muted">
            Cordon them all first, so that a drained pod does not land on the next one to go.
          </p>
        </Step>
        <Step title="Drain them">
          <p className="muted">
            A drain waits for disruption budgets. A NoExecute taint ignores them, so it is no way to do
            maintenance.
          </p>
          {found && (
            <Answered query={query} loading="Working out the drain">
              {(drain) => <Drain drain={drain} />}
            </Answered>
          )}
        </Step>
        <Step title="Uncordon them when the work is done">
          <p className="muted">
            Undo the cordon in History. That leaves alone any node that was cordoned before.
          </p>
        </Step>
      </Steps>
    </GuideFrame>
  );
}
