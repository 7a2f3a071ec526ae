import type { MatrixSpec } from '@taintmap/api';
import type { ReactNode } from 'react';
import { Minimap } from '../map/minimap.tsx';
import { useWholePicture } from '../map/use-pictures.ts';
import type { Scene, Span } from './geometry.ts';
import type { Viewport } from './viewport.ts';

interface Props {
  readonly spec: MatrixSpec;
  readonly scene: Scene;
  readonly viewport: Viewport;
}

function linesOf({ first, end }: Span): { start: number; count: number } {
  return { start: first, count: end - first };
}

export function GridMinimap({ spec, scene: { geometry, rows, columns }, viewport }: Props): ReactNode {
  const corner = { width: geometry.rowHeaderWidth, height: geometry.headerHeight };
  const isAllShown =
    linesOf(rows).count === geometry.rowCount && linesOf(columns).count === geometry.columnCount;
  const { data } = useWholePicture(spec, isAllShown ? 0 : corner.width, 2 * corner.height);
  if (isAllShown || !data || data.rows.total === 0 || data.columns.total === 0) return null;
  return (
    <Minimap
      picture={data}
      rows={linesOf(rows)}
      columns={linesOf(columns)}
      corner={corner}
      onMove={(place) => viewport.look({ ...place, x: 0.5, y: 0.5 })}
    />
  );
}
