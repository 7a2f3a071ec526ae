import type { MatrixDetail, MatrixSpec } from '@taintmap/api';
import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useMemo, useRef } from 'react';
import { useQuestion } from '../../api/use-question.ts';
import { picks } from '../../state/matrix-memory.ts';
import { useStore } from '../../state/store.ts';
import type { Point } from './grid/geometry.ts';
import { listOf, opened, selectionOf, toggled, useMatrixParams, type Selection } from './params.ts';

export interface Selected {
  readonly selection: Selection;
  readonly query: UseQueryResult<MatrixDetail>;
  /** Where the selection lies in this matrix, once that is known. */
  readonly place: Partial<Point> | undefined;
}

/** A link may name a line whose block, workload or group is closed, or one that now has another ID. */
function useResolved(selection: Selection, detail: MatrixDetail | undefined): void {
  const [{ rows, cols }, setParams] = useMatrixParams();
  const pick = useStore(picks);
  const seen = useRef('');
  useEffect(() => {
    const { row, column } = detail ?? {};
    if (!row && !column) return;
    // An edit moves a node to another group, or a workload to another block, which then opens too.
    const look = JSON.stringify([selection, column?.group, row?.block, pick]);
    const isFirstLook = seen.current !== look;
    seen.current = look;
    const isPod = row?.kind === 'Pod' && row.workload !== row.id;
    const former = column && column.id !== selection.column ? selection.column : undefined;
    const wasOpen = former !== undefined && listOf(cols).includes(former);
    const patch = {
      ...(isFirstLook && row?.isFolded && { rows: opened(rows, row.block, isPod ? row.workload : '') }),
      ...(isFirstLook && column?.isFolded && { cols: opened(cols, column.group) }),
      ...(row && row.id !== selection.row && { row: row.id }),
      ...(former && { col: column?.id }),
      ...(wasOpen && { cols: opened(toggled(cols, former), column?.group) }),
    };
    if (Object.keys(patch).length > 0) setParams(patch, { push: false });
  }, [selection, detail, rows, cols, pick, setParams]);
}

export function useSelection(spec: MatrixSpec): Selected {
  const [{ row, col, also }] = useMatrixParams();
  const selection = useMemo(() => selectionOf({ row, col, also }), [row, col, also]);
  const isOpen = Boolean(row || col);
  const lastSeen = useRef<{ column: string; node?: string }>(undefined);
  const query = useQuestion(
    'POST /sources/:source/matrix/detail',
    { ...spec, ...selection, audit: !row },
    {
      enabled: isOpen,
      atRequest: () => ({ lastSeen: lastSeen.current?.column === col ? lastSeen.current?.node : undefined }),
    },
  );
  const detail = isOpen && !query.isPlaceholderData ? query.data : undefined;
  useResolved(selection, detail);
  useEffect(() => {
    const column = detail?.column;
    // Of several columns, the first name may be any one's.
    if (column?.index !== undefined && !also)
      lastSeen.current = { column: column.id, node: column.names.items[0] };
  }, [detail, also]);
  const isPlaced = (detail?.row?.index ?? detail?.column?.index) !== undefined;
  const isFolded = detail?.row?.isFolded || detail?.column?.isFolded;
  const place =
    isPlaced && !isFolded ? { row: detail?.row?.index, column: detail?.column?.index } : undefined;
  return { selection, query, place };
}
