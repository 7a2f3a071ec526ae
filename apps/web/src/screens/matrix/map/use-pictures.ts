import type { MatrixSpec } from '@taintmap/api';
import type { MatrixPicture } from '@taintmap/core/schemas';
import type { UseQueryResult } from '@tanstack/react-query';
import { useQuestion } from '../../../api/use-question.ts';
import { useSettled } from '../../../plan/use-settled.ts';
import { clamp } from '../grid/geometry.ts';
import type { Frame, Scale } from './frame.ts';

const ROUTE = 'POST /sources/:source/matrix/picture';
/** Pixels for a strip: the least in which one running pod can be seen. */
const STRIP = 3;

function stripsIn(size: number): number {
  return clamp(Math.round(size / STRIP), 1, 1000);
}

/** What is open, and the other rules, make no difference to a picture. */
function filtersOf({
  openRows: _rows,
  openColumns: _columns,
  allRules: _rules,
  ...filters
}: MatrixSpec): MatrixSpec {
  return filters;
}

export function useWholePicture(
  spec: MatrixSpec,
  width: number,
  height: number,
): UseQueryResult<MatrixPicture> {
  const [rows, columns] = [{ strips: stripsIn(height) }, { strips: stripsIn(width) }];
  return useQuestion(ROUTE, { ...filtersOf(spec), rows, columns }, { enabled: width > 0 });
}

function wanted({ start, count, size }: Scale): { start: number; count: number; strips: number } {
  const first = Math.floor(start);
  return { start: first, count: Math.max(1, Math.ceil(start + count) - first), strips: stripsIn(size) };
}

/** The lines in the frame, asked for once it has come to rest. */
export function usePartPicture(spec: MatrixSpec, frame: Frame | undefined): MatrixPicture | undefined {
  const asked = useSettled(frame ? JSON.stringify([wanted(frame.rows), wanted(frame.columns)]) : '[]');
  const [rows, columns] = JSON.parse(asked) as ReturnType<typeof wanted>[];
  const { data } = useQuestion(ROUTE, { ...filtersOf(spec), rows, columns }, { enabled: rows !== undefined });
  return frame && data;
}
