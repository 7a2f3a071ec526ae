import { counted } from '@taintmap/core';
import type { MatrixCounts } from '@taintmap/core/schemas';
import type { ReactNode } from 'react';
import { useIsLimited, useStatus } from '../../api/status.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, Loading } from '../../ui/states.tsx';
import { hasFilters, NO_FILTERS, useMatrixParams } from './params.ts';

/** Why there are no cells. */
export function EmptyMatrix({ counts }: { readonly counts: MatrixCounts }): ReactNode {
  const [params, setParams] = useMatrixParams();
  const isReady = useStatus(({ ready }) => ready);
  const isLimited = useIsLimited();
  const isFiles = useStatus(({ type }) => type === 'files');
  const { nodes, allNodes, allPods } = counts;
  if (!isReady) return <Loading label={allNodes === 0 ? 'Reading nodes' : 'Reading pods'} />;
  if (allNodes === 0) {
    return (
      <EmptyState icon="node" title="There are no nodes to show">
        {isFiles
          ? 'The files hold no Node. Add the output of "kubectl get nodes -o json" to them.'
          : 'The cluster has none, or you may not list them. They appear here as soon as they are seen.'}
      </EmptyState>
    );
  }
  if (!hasFilters(params)) {
    return (
      <EmptyState icon="pod" title="There are no workloads to show">
        {isFiles
          ? 'The files hold no pod and no workload.'
          : isLimited
            ? 'Your namespaces hold none. They appear here as soon as they are seen.'
            : 'The cluster has no pods, or you may not list them. They appear here as soon as they are seen.'}
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon="filter"
      title={nodes === 0 ? 'No node matches the filters' : 'No workload matches the filters'}
      actions={<Button onPress={() => setParams(NO_FILTERS)}>Show everything</Button>}
    >
      Without them there are {counted(allNodes, 'node')} and {counted(allPods, 'pod')}.
    </EmptyState>
  );
}
