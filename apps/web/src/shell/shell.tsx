import { Outlet } from '@tanstack/react-router';
import { useSyncExternalStore, type ComponentProps, type ReactNode } from 'react';
import { statuses, useStatus } from '../api/status.ts';
import { FileActions } from '../files/file-actions.tsx';
import { PlanHost } from '../plan/plan-host.tsx';
import { PlanMenu } from '../plan/plan-menu.tsx';
import { useSource } from '../state/location.ts';
import { ErrorState, Loading } from '../ui/states.tsx';
import { Commands } from './commands.tsx';
import { Header } from './header.tsx';
import styles from './shell.module.css';
import { useOpenSource } from './use-open-source.ts';

function NoData(props: ComponentProps<typeof ErrorState>): ReactNode {
  return (
    <>
      <h1 className="visually-hidden">No data</h1>
      <ErrorState {...props} />
    </>
  );
}

function Screen(): ReactNode {
  const problem = useStatus(({ freshness }) =>
    freshness.state === 'failed' ? freshness.problem : undefined,
  );
  return problem ? <NoData error={problem} /> : <Outlet />;
}

function SourceShell({ source }: { readonly source: string }): ReactNode {
  const { error, refetch } = useOpenSource(source);
  const isOpen = useSyncExternalStore(statuses.subscribe, () => statuses.get().has(source));
  const closed = error ? <NoData error={error} onRetry={() => void refetch()} /> : <Loading />;
  return (
    <div className={styles.shell}>
      <Header
        actions={
          isOpen && (
            <>
              <PlanMenu />
              <FileActions />
              <Commands />
            </>
          )
        }
      />
      <main className={styles.main}>{isOpen ? <Screen /> : closed}</main>
      {isOpen && <PlanHost />}
    </div>
  );
}

/** Keyed by source, so that nothing on screen, not even an answer kept while loading, outlives a switch of cluster. */
export function Shell(): ReactNode {
  const source = useSource();
  return <SourceShell key={source} source={source} />;
}
