import type { HistorySummary } from '@taintmap/api';
import { counted } from '@taintmap/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request, type Answer } from '../../../api/request.ts';
import { useStatus } from '../../../api/status.ts';
import { useRun } from '../../../plan/apply/run-store.ts';
import { POLL_MS } from '../../../plan/apply/use-entry.ts';
import { usePlanActions } from '../../../plan/use-plan-actions.ts';
import { clockTime } from '../../../shell/clock-time.ts';
import { useSearchParams, useSource } from '../../../state/location.ts';
import { Button } from '../../../ui/button.tsx';
import { Callout } from '../../../ui/callout.tsx';
import { Row, Stack } from '../../../ui/layout.tsx';
import { ScreenLink } from '../../../ui/screen-link.tsx';
import { Answered, EmptyState } from '../../../ui/states.tsx';
import { Table, type Column } from '../../../ui/table.tsx';
import { EntryDetail } from './entry-detail.tsx';
import { EntryActions, StateBadge } from './entry-parts.tsx';

const ROUTE = 'GET /sources/:source/history';
const PAGE = 50;

function columnsFor(page: string | undefined): Column<HistorySummary>[] {
  return [
    {
      header: 'When',
      width: 130,
      cell: ({ time }) => (
        <time dateTime={time} title={time}>
          {clockTime(Date.parse(time))}
        </time>
      ),
    },
    {
      header: 'Edit',
      cell: ({ id, summary, reason }) => (
        <>
          <ScreenLink screen="timeline" search={{ view: 'edits', page, edit: id }}>
            {summary}
          </ScreenLink>
          {reason && <p className="muted">{reason}</p>}
        </>
      ),
    },
    { header: 'By', width: '14%', cell: ({ user }) => user },
    { header: 'Nodes', width: 84, align: 'end', cell: ({ nodes }) => `${nodes.changed} of ${nodes.planned}` },
    { header: 'Evictions', width: 84, align: 'end', cell: ({ evictions }) => evictions },
    { header: 'State', width: 130, cell: ({ state }) => <StateBadge state={state} /> },
    {
      header: 'Actions',
      width: 130,
      cell: (entry) => (
        <Row gap={1}>
          <EntryActions entry={entry} size="small" />
        </Row>
      ),
    },
  ];
}

function NoEdits(): ReactNode {
  const { openEditor, disabledReason } = usePlanActions();
  const edit = (
    <Button icon="edit" disabledReason={disabledReason} onPress={() => openEditor()}>
      Edit taints
    </Button>
  );
  return (
    <EmptyState icon="history" title="No edits yet" actions={edit}>
      Every plan that is applied to this cluster, here or with <code>taintmap taint</code>, is listed with its
      Undo.
    </EmptyState>
  );
}

function Entries({
  history,
  page,
}: {
  readonly history: Answer<typeof ROUTE>;
  readonly page: number;
}): ReactNode {
  const [params, setParams] = useSearchParams();
  const { total, edits, damaged } = history;
  const turn = (to: number): void => setParams({ page: to > 1 ? String(to) : undefined }, { push: true });
  const footer = (total > PAGE || page > 1) && (
    <>
      Page {page} of {Math.ceil(total / PAGE)}, {counted(total, 'edit')}
      <Row>
        <Button size="small" isDisabled={page === 1} onPress={() => turn(page - 1)}>
          Newer
        </Button>
        <Button size="small" isDisabled={page * PAGE >= total} onPress={() => turn(page + 1)}>
          Older
        </Button>
      </Row>
    </>
  );
  return (
    <>
      {damaged.length > 0 && (
        <Callout
          tone="warning"
          title={`${counted(damaged.length, 'damaged entry', 'damaged entries')}, skipped and left untouched`}
        >
          <ul>
            {damaged.map(({ file, message }) => (
              <li key={file}>
                <code>{file}</code>: {message}
              </li>
            ))}
          </ul>
        </Callout>
      )}
      {total === 0 ? (
        <NoEdits />
      ) : (
        <Table
          label="Edits"
          columns={columnsFor(params.page)}
          rows={edits}
          rowKey={({ id }) => id}
          isSelected={({ id }) => id === params.edit}
          footer={footer}
        />
      )}
    </>
  );
}

/** The edits that were made with taintmap, however old, with those that changed nothing. */
export function EditsTab(): ReactNode {
  const source = useSource();
  const isFiles = useStatus(({ type }) => type === 'files');
  const [params, setParams] = useSearchParams();
  const page = Math.max(1, Number.parseInt(params.page ?? '', 10) || 1);
  const run = useRun();
  const query = useQuery({
    queryKey: [source, ROUTE, page, run?.id, run?.end?.outcome],
    queryFn: ({ signal }) =>
      request(ROUTE, { source, query: { offset: (page - 1) * PAGE, limit: PAGE }, signal }),
    refetchInterval: POLL_MS,
    placeholderData: keepPreviousData,
    enabled: !isFiles,
  });
  return (
    <Stack>
      {isFiles ? (
        <EmptyState icon="file" title="Files have no history">
          A plan for files can be previewed and copied as kubectl commands, but is never applied.
        </EmptyState>
      ) : (
        <Answered query={query}>{(history) => <Entries history={history} page={page} />}</Answered>
      )}
      {params.edit && <EntryDetail id={params.edit} onClose={() => setParams({ edit: undefined })} />}
    </Stack>
  );
}
