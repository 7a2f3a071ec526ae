import type { SourceStatus } from '@taintmap/api';
import { counted } from '@taintmap/core';
import { Fragment, type ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { connection } from '../api/status.ts';
import { useStore } from '../state/store.ts';
import { Badge } from '../ui/badge.tsx';
import type { IconName } from '../ui/icon-paths.ts';
import { Popover } from '../ui/popover.tsx';
import type { Tone } from '../ui/tone.ts';
import { clockTime } from './clock-time.ts';
import styles from './header.module.css';

interface Look {
  readonly tone: Tone;
  readonly icon: IconName;
  readonly text: string;
}

interface EditLook extends Omit<Look, 'tone'> {
  readonly detail: string | undefined;
}

function freshnessLook({ freshness, type }: SourceStatus, lostAt: number | undefined): Look {
  const stale = (since: number): Look => ({
    tone: 'warning',
    icon: 'alert',
    text: `Stale since ${clockTime(since)}`,
  });
  if (freshness.state === 'stale') return stale(freshness.since);
  if (lostAt !== undefined) return stale(lostAt);
  if (freshness.state === 'loading') return { tone: 'info', icon: 'clock', text: 'Loading' };
  if (freshness.state === 'failed') return { tone: 'danger', icon: 'error', text: 'No data' };
  if (type === 'demo') return { tone: 'accent', icon: 'info', text: 'Demo data' };
  if (freshness.state === 'fixed') return { tone: 'info', icon: 'file', text: 'From a file' };
  return { tone: 'success', icon: 'check-circle', text: 'Live' };
}

function editLook({ edit, freshness }: SourceStatus, lostAt: number | undefined): EditLook {
  if (!edit.allowed) return { icon: 'lock', text: 'Read-only', detail: edit.reason };
  if (lostAt === undefined && (freshness.state === 'live' || freshness.state === 'fixed'))
    return {
      icon: 'edit',
      text: 'Edits allowed',
      detail: 'Each is staged and previewed before it is applied.',
    };
  return { icon: 'clock', text: 'Edits wait', detail: 'Nothing can be applied until the data is live.' };
}

const VERSION_ORIGINS: Readonly<Record<SourceStatus['kubernetes']['from'], string>> = {
  flag: 'as --kubernetes-version says',
  server: 'as the API server says',
  snapshot: 'as the snapshot says',
  kubelets: 'as the newest kubelet says',
  default: 'assumed, since the source does not say',
};

function describeVersion({ kubernetes: { version, from, isNewerThanKnown } }: SourceStatus): string {
  const caveat = isNewerThanKnown ? ' It is newer than this taintmap knows, and may have other rules.' : '';
  return `${version}, ${VERSION_ORIGINS[from]}.${caveat}`;
}

function Facts({ status, edit }: { readonly status: SourceStatus; readonly edit: EditLook }): ReactNode {
  const { name, server, user, freshness, counts, notices } = status;
  const facts = Object.entries({
    Source: name,
    'API server': server,
    User: user,
    Kubernetes: describeVersion(status),
    'As of': freshness.state === 'fixed' && freshness.asOf !== undefined && clockTime(freshness.asOf),
    Holds: `${counted(counts.nodes, 'node')}, ${counted(counts.pods, 'pod')}`,
    Edits: edit.detail,
    Notices: notices.length > 0 && notices.map((notice) => <p key={notice}>{notice}</p>),
  });
  return (
    <dl className={styles.facts}>
      {facts.map(
        ([term, value]) =>
          value && (
            <Fragment key={term}>
              <dt>{term}</dt>
              <dd>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

/** How fresh the data is and whether it can be edited. Opens into the details. */
export function SourceState({ status }: { readonly status: SourceStatus }): ReactNode {
  const { lostAt } = useStore(connection);
  const { text, ...look } = freshnessLook(status, lostAt);
  const edit = editLook(status, lostAt);
  const { version, from, isNewerThanKnown } = status.kubernetes;
  return (
    <Popover
      label="About this source"
      trigger={
        <Button className={styles.state}>
          <Badge {...look}>{text}</Badge>
          {from !== 'default' && (
            <Badge
              tone={isNewerThanKnown ? 'warning' : undefined}
              title={`Kubernetes ${describeVersion(status)}`}
            >
              v{version}
            </Badge>
          )}
          <Badge icon={edit.icon} title={edit.detail}>
            {edit.text}
          </Badge>
        </Button>
      }
    >
      <Facts status={status} edit={edit} />
    </Popover>
  );
}
