import { Link, Navigate, type ErrorComponentProps } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useIsLimited } from '../api/status.ts';
import { useSources } from '../api/use-sources.ts';
import { Answered, EmptyState, ErrorState } from '../ui/states.tsx';

/** Leads to the source that the server started with. */
export function Home(): ReactNode {
  return (
    <main>
      <Answered query={useSources()}>
        {({ initial }) => <Navigate to="/s/$source" params={{ source: initial }} replace />}
      </Answered>
    </main>
  );
}

/** A team starts at its own workloads, and everybody else at the matrix. */
export function SourceHome(): ReactNode {
  return <Navigate from="/s/$source" to={useIsLimited() ? './pending' : './matrix'} replace />;
}

export function NotFound(): ReactNode {
  return (
    <EmptyState title="There is no such page">
      <h1 className="visually-hidden">Not found</h1>
      <Link to="/">Go to the matrix</Link>
    </EmptyState>
  );
}

export function RouteError({ error, reset }: ErrorComponentProps): ReactNode {
  return <ErrorState error={error} onRetry={reset} />;
}
