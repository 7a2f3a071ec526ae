import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { request } from '../../api/request.ts';
import { AftermathSection } from '../../plan/apply/aftermath.tsx';
import { Results } from '../../plan/apply/results.tsx';
import { openPanel } from '../../plan/panel-store.ts';
import { clockTime } from '../../shell/clock-time.ts';
import { useSource } from '../../state/location.ts';
import { Callout } from '../../ui/callout.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Row, Section, Stack } from '../../ui/layout.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';
import { Answered } from '../../ui/states.tsx';
import { EntryActions, POLL_MS, StateBadge } from './entry-parts.tsx';

const ROUTE = 'GET /sources/:source/history/:id';

export function EntryDetail({
  id,
  onClose,
}: {
  readonly id: string;
  readonly onClose: () => void;
}): ReactNode {
  const source = useSource();
  const query = useQuery({
    queryKey: [source, ROUTE, id],
    queryFn: ({ signal }) => request(ROUTE, { source, id, signal }),
    refetchInterval: ({ state }) => state.data?.state === 'running' && POLL_MS,
  });
  // The preview of an undo takes this drawer's place.
  useEffect(() => openPanel.subscribe(onClose), [onClose]);
  const { data } = query;
  const footer = data && data.state !== 'undone' && <EntryActions entry={data} />;
  return (
    <Dialog title={data?.summary ?? 'Edit'} size="drawer" onClose={onClose} footer={footer}>
      <Answered query={query}>
        {({ state, time, user, context, reason, undoes, undoneBy, results }) => (
          <Stack gap={4}>
            <Row>
              <StateBadge state={state} />
              <span className="muted">
                {clockTime(Date.parse(time))}, by {user}, through the context {context}
              </span>
              {undoes && (
                <ScreenLink screen="history" search={{ edit: undoes }}>
                  The edit that it undoes
                </ScreenLink>
              )}
              {undoneBy && (
                <ScreenLink screen="history" search={{ edit: undoneBy }}>
                  Its undo
                </ScreenLink>
              )}
            </Row>
            {reason && (
              <Callout tone="neutral" title="Reason">
                {reason}
              </Callout>
            )}
            {state === 'interrupted' && (
              <Callout tone="warning" title="taintmap stopped in the middle of this edit">
                Retry it to reach the other nodes, or roll back those that were changed.
              </Callout>
            )}
            <Section level={3} title="Nodes">
              <Results results={results} />
            </Section>
            {state !== 'undone' && <AftermathSection id={id} />}
            <p className="muted">
              On the command line it is <code>{id}</code>.
            </p>
          </Stack>
        )}
      </Answered>
    </Dialog>
  );
}
