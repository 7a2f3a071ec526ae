import type { MatrixDetail, MatrixSpec } from '@taintmap/api';
import { useEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { request } from '../../api/request.ts';
import { useQuestion } from '../../api/use-question.ts';
import { usePlan } from '../../plan/plan-store.ts';
import { usePlanActions } from '../../plan/use-plan-actions.ts';
import { useSearchParams, useSource } from '../../state/location.ts';
import { ErrorCallout } from '../../ui/states.tsx';
import { EmptyMatrix } from './empty-matrix.tsx';
import { Grid } from './grid/grid.tsx';
import type { Intent } from './grid/input.ts';
import styles from './matrix.module.css';
import { Panel } from './panel/panel.tsx';
import { selectionOf, toggled, type Selection } from './params.ts';

/** A link may name a pod or a node whose workload or group is closed, or a line that now has another ID. */
function useResolvedSelection(selection: Selection, detail: MatrixDetail | undefined): void {
  const [params, setParams] = useSearchParams();
  const seen = useRef<{ selection: Selection; group?: string }>(undefined);
  useEffect(() => {
    const { row, column } = detail ?? {};
    if (!row && !column) return;
    // An edit moves a node to another group, which then opens too.
    const isFirstLook = seen.current?.selection !== selection || seen.current.group !== column?.group;
    seen.current = { selection, group: column?.group };
    const patch = {
      ...(isFirstLook && row?.isFolded && { rows: toggled(params.rows, row.workload) }),
      ...(isFirstLook && column?.isFolded && { cols: toggled(params.cols, column.group) }),
      ...(row && row.id !== selection.row && { row: row.id }),
      ...(column && column.id !== selection.column && { col: column.id }),
    };
    if (Object.keys(patch).length > 0) setParams(patch);
  }, [selection, detail, params.rows, params.cols, setParams]);
}

/** The grid, and beside it the panel for whatever is selected. */
export function Workspace({ spec }: { readonly spec: MatrixSpec }): ReactNode {
  const [params, setParams] = useSearchParams();
  const [source, plan, { openEditor, disabledReason }] = [useSource(), usePlan(), usePlanActions()];
  const [failure, setFailure] = useState<unknown>();
  const root = useRef<HTMLDivElement>(null);
  const { row, col } = params;
  const selection = useMemo(() => selectionOf({ row, col }), [row, col]);
  const isOpen = Boolean(row || col);
  const lastSeen = useRef<{ column: string; node?: string }>(undefined);
  const query = useQuestion(
    'POST /sources/:source/matrix/detail',
    { ...spec, ...selection },
    {
      enabled: isOpen,
      atRequest: () => ({ lastSeen: lastSeen.current?.column === col ? lastSeen.current?.node : undefined }),
    },
  );
  const detail = isOpen && !query.isPlaceholderData ? query.data : undefined;
  useResolvedSelection(selection, detail);
  useEffect(() => {
    const column = detail?.column;
    if (column?.index !== undefined) lastSeen.current = { column: column.id, node: column.names.items[0] };
  }, [detail]);
  const isPlaced = (detail?.row?.index ?? detail?.column?.index) !== undefined;
  const isFolded = detail?.row?.isFolded || detail?.column?.isFolded;

  const edit = async (column: string): Promise<void> => {
    const found = await request('POST /sources/:source/matrix/detail', {
      source,
      body: { ...spec, plan, column },
    });
    openEditor({ choice: found.column?.choice });
  };
  const onIntent = (intent: Intent): void => {
    setFailure(undefined);
    if (intent.type === 'select') setParams({ row: intent.selection.row, col: intent.selection.column });
    else if (intent.type === 'edit' && disabledReason) setParams({ row: '', col: intent.column });
    else if (intent.type === 'edit') void edit(intent.column).catch(setFailure);
    else if (!spec.expand) setParams({ [intent.axis]: toggled(params[intent.axis], intent.id) });
  };
  const close = (): void => {
    root.current?.querySelector<HTMLElement>('[role=grid]')?.focus();
    setParams({ row: '', col: '' });
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key === 'Escape' && isOpen) close();
  };

  return (
    <>
      {failure !== undefined && <ErrorCallout error={failure} />}
      <div ref={root} className={styles.workspace} onKeyDown={onKeyDown}>
        <Grid
          spec={spec}
          selection={selection}
          selected={
            isPlaced && !isFolded ? { row: detail?.row?.index, column: detail?.column?.index } : undefined
          }
          onIntent={onIntent}
          empty={(counts) => <EmptyMatrix counts={counts} />}
        />
        {isOpen && <Panel query={query} selection={selection} onClose={close} />}
      </div>
    </>
  );
}
