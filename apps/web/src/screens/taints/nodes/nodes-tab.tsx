import type { TaintedNodeFilter } from '@taintmap/api';
import { counted } from '@taintmap/core';
import { useState, type ReactNode } from 'react';
import { useStatus } from '../../../api/status.ts';
import { useQuestion } from '../../../api/use-question.ts';
import { useSearchParams } from '../../../state/location.ts';
import { Button } from '../../../ui/button.tsx';
import { Row, Spacer } from '../../../ui/layout.tsx';
import { Answered, EmptyState } from '../../../ui/states.tsx';
import { NodeActions } from './node-actions.tsx';
import { filterOf, NodeFilters } from './node-filters.tsx';
import { NodeTable } from './node-table.tsx';
import { useSelection, type Selection } from './use-selection.ts';

/** Rows load in steps of this many: one step above the first row in view, and two from there on. */
const STEP = 50;

function SelectionBar({
  selection,
  total,
}: {
  readonly selection: Selection;
  readonly total: number;
}): ReactNode {
  const refusal = useStatus(({ edit }) => (edit.allowed ? undefined : edit.reason));
  return (
    <Row>
      <span role="status">
        {selection.isEmpty ? (
          counted(total, 'node')
        ) : (
          <strong>{counted(selection.names.length, 'node')} selected</strong>
        )}
      </span>
      {!selection.isEmpty && (
        <Button size="small" variant="ghost" onPress={() => selection.setAll(false)}>
          Clear selection
        </Button>
      )}
      {refusal && <span className="muted">Edits can be previewed, not applied. {refusal}</span>}
      <Spacer />
      <NodeActions nodes={selection.names} size="small" />
    </Row>
  );
}

function NodeList({ filter }: { readonly filter: TaintedNodeFilter }): ReactNode {
  const filterKey = JSON.stringify(filter);
  const [scrolled, setScrolled] = useState({ filterKey, offset: 0 });
  const offset = scrolled.filterKey === filterKey ? scrolled.offset : 0;
  const query = useQuestion('POST /sources/:source/taints/nodes', { ...filter, offset, limit: 3 * STEP });
  const selection = useSelection(filter);
  const isFiltered = Object.values(filter).some(Boolean);
  const scrollTo = (firstRow: number): void => {
    const next = Math.max(0, Math.floor(firstRow / STEP) - 1) * STEP;
    if (next !== offset) setScrolled({ filterKey, offset: next });
  };
  return (
    <Answered query={query} loading="Reading the nodes">
      {(page) =>
        page.total === 0 ? (
          <EmptyState
            icon={isFiltered ? 'search' : 'node'}
            title={isFiltered ? 'No node matches' : 'There are no nodes to show'}
          />
        ) : (
          <>
            <SelectionBar selection={selection} total={page.total} />
            <NodeTable key={filterKey} page={page} selection={selection} onScrollTo={scrollTo} />
          </>
        )
      }
    </Answered>
  );
}

export function NodesTab(): ReactNode {
  const [params] = useSearchParams();
  return (
    <>
      <NodeFilters />
      <NodeList filter={filterOf(params)} />
    </>
  );
}
