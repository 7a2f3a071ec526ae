import type { MatrixPicture } from '@taintmap/core/schemas';
import { useLayoutEffect, useMemo, useState, type PointerEvent, type ReactNode } from 'react';
import { useStore } from '../../../state/store.ts';
import { theme } from '../../../ui/theme.ts';
import { brushOn } from '../grid/brush.ts';
import type { Point } from '../grid/geometry.ts';
import { positionOf } from '../grid/input.ts';
import { lineAt, type Frame, type Scale } from './frame.ts';
import styles from './map.module.css';
import { extentOf, paintCells, paintMisplaced } from './paint-picture.ts';

type Lines = Pick<Scale, 'start' | 'count'>;

interface Props {
  readonly picture: MatrixPicture;
  /** The lines on screen. */
  readonly rows: Lines;
  readonly columns: Lines;
  /** The corner that it stands in. */
  readonly corner: { readonly width: number; readonly height: number };
  /** Asks for this place in the middle of the screen. */
  readonly onMove: (place: Point) => void;
}

const MARGIN = 8;
const LEAST_WINDOW = 8;

/** The whole matrix, with the part that is on screen outlined. The keys that scroll do the same job. */
export function Minimap({ picture, rows, columns, corner, onMove }: Props): ReactNode {
  const [canvas, setCanvas] = useState<HTMLCanvasElement | null>(null);
  const [width, height] = [Math.round(corner.width * 0.45), corner.height - 2 * MARGIN];
  const shownTheme = useStore(theme);
  const brush = useMemo(
    () => canvas && shownTheme && brushOn(canvas, width, height),
    [canvas, width, height, shownTheme],
  );
  const frame: Frame = {
    rows: { start: 0, count: picture.rows.total, offset: 0, size: height },
    columns: { start: 0, count: picture.columns.total, offset: 0, size: width },
  };
  useLayoutEffect(() => {
    brush?.within(0, 0, width, height, () => {
      paintCells(brush, picture, frame);
      paintMisplaced(brush, picture, frame, 4);
      const [x, wide] = extentOf(frame.columns, columns.start, columns.count, LEAST_WINDOW);
      const [y, high] = extentOf(frame.rows, rows.start, rows.count, LEAST_WINDOW);
      brush.outline('accent', [x, y, wide, high], 'thick');
    });
  });
  const move = (event: PointerEvent): void => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const [x, y] = positionOf(event);
    onMove({ row: lineAt(frame.rows, y), column: lineAt(frame.columns, x) });
  };
  return (
    <canvas
      ref={setCanvas}
      className={styles.minimap}
      style={{ width, height, left: MARGIN, top: MARGIN }}
      role="img"
      aria-label="Minimap"
      onPointerDown={move}
      onPointerMove={move}
    />
  );
}
