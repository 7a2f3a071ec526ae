import type { SourceStatus } from '@taintmap/api';
import { counted } from '@taintmap/core';
import { useState, type ReactNode } from 'react';
import { NO_SERVER } from '../api/api-error.ts';
import { connection } from '../api/status.ts';
import { StillLooking } from '../sign-in/user-menu.tsx';
import { isFromNewerVersion } from '../state/link.ts';
import { useSearchParams } from '../state/location.ts';
import { useStore } from '../state/store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { WithCode } from '../ui/with-code.tsx';
import { clockTime } from './clock-time.ts';
import styles from './header.module.css';

const MOST_NOTICES = 3;
const NEWER_LINK = 'This link was made by a newer taintmap, so the view may not be the one that was meant.';

function Notices({ notices }: { readonly notices: readonly string[] }): ReactNode {
  const [dismissed, setDismissed] = useState<readonly string[]>([]);
  const [showsAll, setShowsAll] = useState(false);
  const unread = notices.filter((notice) => !dismissed.includes(notice));
  if (unread.length === 0) return null;
  const shown = showsAll ? unread : unread.slice(0, MOST_NOTICES);
  const actions = (
    <>
      {shown.length < unread.length && (
        <Button variant="ghost" size="small" onPress={() => setShowsAll(true)}>
          {unread.length - shown.length} more
        </Button>
      )}
      <Button
        variant="ghost"
        size="small"
        icon="close"
        aria-label="Dismiss notices"
        onPress={() => setDismissed(notices)}
      />
    </>
  );
  return (
    <Callout banner role="status" actions={actions}>
      {shown.map((notice) => (
        <p key={notice}>
          <WithCode text={notice} />
        </p>
      ))}
    </Callout>
  );
}

function Freshness({ status: { freshness, counts } }: { readonly status: SourceStatus }): ReactNode {
  const { lostAt } = useStore(connection);
  if (lostAt === undefined && freshness.state === 'loading') {
    return (
      <Callout banner icon="clock" title="Reading the cluster.">
        {counted(counts.nodes, 'node')} and {counted(counts.pods, 'pod')} so far. Answers are incomplete until
        this ends.
      </Callout>
    );
  }
  const lost = lostAt === undefined ? undefined : { since: lostAt, problem: NO_SERVER };
  const stale = lost ?? (freshness.state === 'stale' ? freshness : undefined);
  if (!stale) return null;
  return (
    <Callout banner tone="warning" role="alert" title={<WithCode text={stale.problem.message} />}>
      What you see is from {clockTime(stale.since)}, and edits must wait.{' '}
      <WithCode text={stale.problem.next} />
    </Callout>
  );
}

export function Banners({ status }: { readonly status: SourceStatus }): ReactNode {
  const [{ v: version }] = useSearchParams();
  return (
    <div className={styles.banners}>
      <Freshness status={status} />
      <StillLooking />
      <Notices notices={isFromNewerVersion(version) ? [NEWER_LINK, ...status.notices] : status.notices} />
    </div>
  );
}
