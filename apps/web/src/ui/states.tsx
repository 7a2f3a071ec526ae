import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { NO_SERVER, problemOf } from '../api/api-error.ts';
import { Button } from './button.tsx';
import { Callout } from './callout.tsx';
import type { IconName } from './icon-paths.ts';
import { Icon, Spinner } from './icon.tsx';
import styles from './states.module.css';
import type { Tone } from './tone.ts';
import { WithCode } from './with-code.tsx';

export function Loading({ label = 'Loading' }: { readonly label?: string }): ReactNode {
  return (
    <div className={styles.loading} role="status">
      <Spinner size={16} />
      {label}…
    </div>
  );
}

interface EmptyProps {
  readonly icon?: IconName;
  readonly tone?: Tone;
  readonly title: string;
  readonly actions?: ReactNode;
  readonly role?: 'alert';
  readonly children?: ReactNode;
}

export function EmptyState({
  icon = 'search',
  tone = 'neutral',
  title,
  actions,
  role,
  children,
}: EmptyProps): ReactNode {
  return (
    <div className={styles.state} role={role}>
      <span className={styles.emblem} data-tone={tone}>
        <Icon name={icon} size={20} />
      </span>
      <p className={styles.title}>
        <WithCode text={title} />
      </p>
      {children && <div className={styles.detail}>{children}</div>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

/** Takes anything thrown, or a `Problem`. */
export function ErrorState({
  error,
  onRetry,
}: {
  readonly error: unknown;
  readonly onRetry?: () => void;
}): ReactNode {
  const { message, next } = problemOf(error);
  const retry = onRetry && (
    <Button icon="refresh" onPress={onRetry}>
      Try again
    </Button>
  );
  return (
    <EmptyState icon="alert" tone="danger" role="alert" title={message} actions={retry}>
      <WithCode text={next} />
    </EmptyState>
  );
}

/** A failure beside content that is still of use. */
export function ErrorCallout({ error }: { readonly error: unknown }): ReactNode {
  const { message, next } = problemOf(error);
  return (
    <Callout tone="danger" role="alert" title={<WithCode text={message} />}>
      <WithCode text={next} />
    </Callout>
  );
}

interface AnsweredProps<T> {
  readonly query: UseQueryResult<T>;
  readonly loading?: string;
  readonly children: (answer: T) => ReactNode;
}

/** Loading, then the answer or the error. A failed refresh keeps the last answer, and says so. */
export function Answered<T>({ query, loading, children }: AnsweredProps<T>): ReactNode {
  const { data, error } = query;
  if (data === undefined)
    return error ? (
      <ErrorState error={error} onRetry={() => void query.refetch()} />
    ) : (
      <Loading label={loading} />
    );
  return (
    <>
      {/* The header already tells of a server that does not answer. */}
      {error && problemOf(error).code !== NO_SERVER.code && <ErrorCallout error={error} />}
      {children(data)}
    </>
  );
}
