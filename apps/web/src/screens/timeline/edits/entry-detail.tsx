import { useEffect, type ReactNode } from 'react';
import { SinceEditSection } from '../../../plan/apply/since-edit.tsx';
import { Results } from '../../../plan/apply/results.tsx';
import { useEntry } from '../../../plan/apply/use-entry.ts';
import { openPanel } from '../../../plan/panel-store.ts';
import { clockTime } from '../../../shell/clock-time.ts';
import { Callout } from '../../../ui/callout.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Row, Section, Stack } from '../../../ui/layout.tsx';
import { ScreenLink } from '../../../ui/screen-link.tsx';
import { Answered } from '../../../ui/states.tsx';
import { EntryActions, StateBadge } from './entry-parts.tsx';

const LINKS = [
  ['undoes', 'The edit that it undoes'],
  ['retries', 'The edit that it completes'],
  ['retriedBy', 'Its retry'],
  ['undoneBy', 'Its undo'],
] as const;

export function EntryDetail({
  id,
  onClose,
}: {
  readonly id: string;
  readonly onClose: () => void;
}): ReactNode {
  const query = useEntry(id);
  // The preview of an undo takes this drawer's place.
  useEffect(() => openPanel.subscribe(onClose), [onClose]);
  const { data } = query;
  const footer = data && data.state !== 'undone' && <EntryActions entry={data} />;
  return (
    <Dialog title={data?.summary ?? 'Edit'} size="drawer" onClose={onClose} footer={footer}>
      <Answered query={query}>
        {({ state, time, user, context, server, reason, results, ...entry }) => (
          <Stack gap={4}>
            <Row>
              <StateBadge state={state} />
              <span className="muted">
                {clockTime(Date.parse(time))}, by {user}, through the context {context}
                {server && ` at ${server}`}
              </span>
              {LINKS.filter(([field]) => entry[field]).map(([field, text]) => (
                <ScreenLink key={field} screen="timeline" search={{ view: 'edits', edit: entry[field] }}>
                  {text}
                </ScreenLink>
              ))}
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
            {state !== 'undone' && entry.nodes.changed > 0 && <SinceEditSection id={id} />}
            <p className="muted">
              On the command line it is <code>{id}</code>.
            </p>
          </Stack>
        )}
      </Answered>
    </Dialog>
  );
}
