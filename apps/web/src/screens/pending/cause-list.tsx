import type { Pending, PendingLine } from '@taintmap/api';
import { counted, formatSeconds, nameKey, refKey, type ObjectRef } from '@taintmap/core';
import { NEW_NODE_LABELS, NEW_NODE_LOOKS, STATES } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { useSearchParams } from '../../state/location.ts';
import { Badge } from '../../ui/badge.tsx';
import { Breakable } from '../../ui/breakable.tsx';
import { Icon } from '../../ui/icon.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';
import styles from './pending.module.css';

/** The server lists no more. */
const MOST_OTHERS = 200;

interface EntryProps {
  readonly subject: ObjectRef;
  readonly isChosen: boolean;
  readonly children: ReactNode;
}

function Entry({ subject, isChosen, children }: EntryProps): ReactNode {
  const [params] = useSearchParams();
  return (
    <li data-chosen={isChosen || undefined}>
      <ScreenLink
        screen="pending"
        search={{ ...params, ...subject, of: isChosen ? params.of : undefined }}
        className={styles.entry}
      >
        {children}
      </ScreenLink>
    </li>
  );
}

function Name({ object: { namespace, name } }: { readonly object: ObjectRef }): ReactNode {
  return (
    <span className="mono truncate" title={nameKey(namespace, name)}>
      <span className="muted">{namespace}/</span>
      <strong>{name}</strong>
    </span>
  );
}

function Line({ line, now }: { readonly line: PendingLine; readonly now: number }): ReactNode {
  const { workload, pods, since, summary, newNode, changedByPlan } = line;
  const age =
    since === undefined ? '' : ` · ${formatSeconds((now - since) / 1000).replace(/(?<=\D)\d.*/, '')}`;
  const hasPool = newNode !== undefined && newNode !== 'no-pool-matches' && newNode !== 'unknown';
  return (
    <>
      <span className={styles.spread}>
        <Name object={workload} />
        <span className={styles.amount}>
          {line.state === 'failing' ? 'failing' : pods === 0 ? 'template' : counted(pods, 'pod')}
          {age}
        </span>
      </span>
      <span className={styles.excerpt}>{summary}</span>
      {(hasPool || changedByPlan) && (
        <span className={styles.marks}>
          {hasPool && <Badge {...NEW_NODE_LOOKS[newNode]}>{NEW_NODE_LABELS[newNode]}</Badge>}
          {changedByPlan && (
            <Badge tone="accent" icon="edit">
              Changed by the plan
            </Badge>
          )}
        </span>
      )}
    </>
  );
}

function Rest({ title, hidden }: { readonly title: string; readonly hidden: number }): ReactNode {
  const [params] = useSearchParams();
  const more = counted(hidden, 'more workload');
  return (
    <p className={styles.rest}>
      {params.cause ? (
        `${more}. Search to find one.`
      ) : (
        <ScreenLink screen="pending" search={{ ...params, cause: title }}>
          Show {more}
        </ScreenLink>
      )}
    </p>
  );
}

interface Props {
  readonly answer: Pending;
  readonly chosen: ObjectRef | undefined;
}

export function CauseList({ answer: { causes, others, now }, chosen }: Props): ReactNode {
  const [{ q }] = useSearchParams();
  const isChosen = (...refs: ObjectRef[]): boolean =>
    chosen !== undefined && refs.some((ref) => refKey(ref) === refKey(chosen));
  return (
    <>
      {causes.map(({ title, pods, workloads, lines }) => {
        const { tone, icon } = STATES[lines[0]?.state ?? 'unknown'];
        return (
          <section key={title}>
            <h2 className={styles.cause} data-tone={tone}>
              <Icon name={icon} />
              <span>
                <Breakable text={title} />
              </span>
              <span className={styles.amount}>
                {pods > 0 ? counted(pods, 'pod') : counted(workloads, 'workload')}
              </span>
            </h2>
            <ul>
              {lines.map((line) => (
                <Entry
                  key={refKey(line.workload)}
                  subject={line.subject}
                  isChosen={isChosen(line.subject, line.workload)}
                >
                  <Line line={line} now={now} />
                </Entry>
              ))}
            </ul>
            {workloads > lines.length && <Rest title={title} hidden={workloads - lines.length} />}
          </section>
        );
      })}
      {others.length > 0 && (
        <section>
          <h2 className={styles.cause} data-tone="neutral">
            <Icon name={q ? 'search' : 'pod'} />
            <span>{q ? 'Where could these run?' : `Your ${causes.length > 0 ? 'other ' : ''}workloads`}</span>
          </h2>
          <ul>
            {others.map((other) => (
              <Entry key={refKey(other)} subject={other} isChosen={isChosen(other)}>
                <span className={styles.spread}>
                  <Name object={other} />
                  <span className={styles.amount}>{other.kind}</span>
                </span>
              </Entry>
            ))}
          </ul>
          {others.length >= MOST_OTHERS && <p className={styles.rest}>Search to find more.</p>}
        </section>
      )}
    </>
  );
}
