import type { MatrixSpec } from '@taintmap/api';
import type { MatrixCounts } from '@taintmap/core/schemas';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode, Ref } from 'react';
import { NO_SERVER, problemOf } from '../../api/api-error.ts';
import type { Store } from '../../state/store.ts';
import { ErrorCallout, ErrorState, Loading } from '../../ui/states.tsx';
import { AlsoNodes } from './also-nodes.tsx';
import type { Camera, ViewHandle } from './camera.ts';
import { EmptyMatrix } from './empty-matrix.tsx';
import type { Point } from './grid/geometry.ts';
import styles from './grid/grid.module.css';
import type { Intent } from './grid/input.ts';
import type { Hover } from './hover-card.tsx';

/** What the grid and the map both take. */
export interface ViewProps {
  readonly ref: Ref<ViewHandle>;
  readonly spec: MatrixSpec;
  readonly camera: Store<Camera>;
  readonly hovered: Store<Hover | undefined>;
  /** Where the selection lies in this matrix, once that is known. */
  readonly selected: Partial<Point> | undefined;
  readonly onIntent: (intent: Intent) => void;
}

interface Props {
  readonly query: UseQueryResult<{ readonly counts: MatrixCounts }>;
  /** The columns' headers stay in view when there are no rows. */
  readonly headerHeight: number;
  readonly children: ReactNode;
}

/** Covers a view while it loads, fails or has nothing to show. */
export function ViewFrame({ query, headerHeight, children }: Props): ReactNode {
  const { data, error, isPlaceholderData, refetch } = query;
  return (
    <div className={styles.frame}>
      {children}
      {isPlaceholderData && <div className={styles.working} />}
      {!data && (
        <div className={styles.cover}>
          {error ? <ErrorState error={error} onRetry={() => void refetch()} /> : <Loading />}
        </div>
      )}
      {data && (data.counts.workloads === 0 || data.counts.nodes === 0) && (
        <div className={styles.cover} style={{ top: data.counts.nodes > 0 ? headerHeight : 0 }}>
          <EmptyMatrix counts={data.counts} />
        </div>
      )}
      {data && <AlsoNodes counts={data.counts} />}
      {data && error && problemOf(error).code !== NO_SERVER.code && (
        <div className={styles.failure}>
          <ErrorCallout error={error} />
        </div>
      )}
    </div>
  );
}
