import { counted } from '@taintmap/core';
import type { MatrixPicture } from '@taintmap/core/schemas';
import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { useStore } from '../../../state/store.ts';
import { theme } from '../../../ui/theme.ts';
import { stepsOfWheel } from '../camera.ts';
import { brushOn } from '../grid/brush.ts';
import { cornerOf, type Point } from '../grid/geometry.ts';
import { positionOf } from '../grid/input.ts';
import { countLines } from '../grid/paint-corner.ts';
import { ViewFrame, type ViewProps } from '../view-frame.tsx';
import { cameraAt, frameOf, lineAt, pixelOf, stepsToWhole, type Frame } from './frame.ts';
import styles from './map.module.css';
import { Minimap } from './minimap.tsx';
import { paintMap } from './paint-map.ts';
import { usePartPicture, useWholePicture } from './use-pictures.ts';

/** In pixels: how near the pointer must be to find a misplaced pod, and how far it moves before a click is a drag. */
const [REACH, DRAG] = [8, 4];
const ARROWS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A misplaced pod is drawn larger than its cell, and is found wherever it is drawn. */
function pointAt(
  { misplaced }: MatrixPicture,
  { rows, columns }: Frame,
  x: number,
  y: number,
): Point | undefined {
  const isInside =
    x >= columns.offset &&
    x < columns.offset + columns.size &&
    y >= rows.offset &&
    y < rows.offset + rows.size;
  if (!isInside) return undefined;
  const distance = ({ row, column }: Point): number =>
    Math.hypot(pixelOf(columns, column + 0.5) - x, pixelOf(rows, row + 0.5) - y);
  const [near] = misplaced
    .filter((mark) => distance(mark) <= (mark.isTransient ? REACH / 2 : REACH))
    .toSorted((a, b) => Number(a.isTransient) - Number(b.isTransient) || distance(a) - distance(b));
  return {
    row: near?.row ?? Math.floor(lineAt(rows, y)),
    column: near?.column ?? Math.floor(lineAt(columns, x)),
  };
}

function labelOf({ counts, misplaced }: MatrixPicture): string {
  const marks = misplaced.filter(({ isTransient }) => !isTransient).length;
  const [columns, rows] = countLines(counts);
  return `Map of ${rows}, by ${columns}. Pods run despite a taint in ${counted(marks, 'place')}. Arrows move, plus and minus zoom, and Enter opens the grid.`;
}

/** Every pod by every node in one picture, and each zoom between that and labelled cells. */
export function ClusterMap({
  ref,
  spec,
  camera: cameras,
  hovered,
  selected,
  onIntent,
}: ViewProps): ReactNode {
  const [canvas, setCanvas] = useState<HTMLCanvasElement | null>(null);
  const [[width, height], setSize] = useState([0, 0]);
  useLayoutEffect(() => {
    if (!canvas) return undefined;
    const observer = new ResizeObserver(() => setSize([canvas.clientWidth, canvas.clientHeight]));
    observer.observe(canvas);
    return () => observer.disconnect();
  }, [canvas]);
  const [camera, shownTheme, corner] = [useStore(cameras), useStore(theme), cornerOf(true)];
  const room = [
    corner.width,
    corner.height,
    Math.max(1, width - corner.width),
    Math.max(1, height - corner.height),
  ] as const;
  const query = useWholePicture(spec, width && room[2], room[3]);
  const whole = query.data;
  const steps = whole ? stepsToWhole(whole, room) : 1;
  const frame = whole && frameOf(whole, room, camera);
  const isZoomed = camera.out < steps;
  const part = usePartPicture(spec, isZoomed ? frame : undefined);

  const brush = useMemo(
    () => canvas && shownTheme && brushOn(canvas, width, height),
    [canvas, width, height, shownTheme],
  );
  useLayoutEffect(() => {
    if (brush && whole && frame) paintMap(brush, { width, height, frame, whole, part, selected });
  });

  const [middleX, middleY] = [room[0] + room[2] / 2, room[1] + room[3] / 2];
  /** Several events may come before the next render, so each starts from the store. */
  const heldAt = (x: number, y: number): ReturnType<typeof cameraAt> | undefined =>
    whole && cameraAt(frameOf(whole, room, cameras.get()), Math.min(cameras.get().out, steps), x, y);
  const zoom = (by: number, x = middleX, y = middleY): void => {
    const held = heldAt(x, y);
    if (!held) return;
    hovered.set(undefined);
    const out = held.out - by;
    if (out > 0.25 || by < 0) cameras.set({ ...held, out: out >= steps ? Infinity : out });
    else onIntent({ type: 'zoom', level: 'pods', camera: { ...held, out: 0 } });
  };
  const pan = (dx: number, dy: number): void => {
    const held = heldAt(middleX, middleY);
    if (held && isZoomed) cameras.set({ ...held, x: held.x + dx / room[2], y: held.y + dy / room[3] });
  };
  useImperativeHandle(ref, () => ({ zoom: (by) => zoom(by), canvas: () => canvas }));

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    zoom(stepsOfWheel(event), event.offsetX, event.offsetY);
  });
  useEffect(() => {
    const listener = (event: WheelEvent): void => onWheel(event);
    canvas?.addEventListener('wheel', listener, { passive: false });
    return () => canvas?.removeEventListener('wheel', listener);
  }, [canvas]);

  const press = useRef<{ x: number; y: number; isDrag: boolean }>(undefined);
  const under = (event: PointerEvent): Point | undefined =>
    whole && frame && pointAt(part ?? whole, frame, ...positionOf(event));
  const onPointerMove = (event: PointerEvent): void => {
    const [{ clientX: x, clientY: y }, from] = [event, press.current];
    const point = from ? undefined : under(event);
    const isSame = point?.row === hovered.get()?.row && point?.column === hovered.get()?.column;
    if (!isSame) hovered.set(point && { ...point, x, y });
    if (!from || (!from.isDrag && Math.hypot(x - from.x, y - from.y) < DRAG)) return;
    press.current = { x, y, isDrag: true };
    pan(x - from.x, y - from.y);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (event.altKey || (!arrow && event.key !== 'Enter')) return;
    event.preventDefault();
    if (arrow) pan((-arrow[0] * room[2]) / 4, (-arrow[1] * room[3]) / 4);
    else zoom(Infinity);
  };

  return (
    <ViewFrame query={query} headerHeight={0}>
      <canvas
        ref={setCanvas}
        className={styles.map}
        data-matrix
        role="application"
        tabIndex={0}
        aria-label={whole ? labelOf(whole) : 'Map'}
        aria-busy={!whole || query.isPlaceholderData}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          press.current = { x: event.clientX, y: event.clientY, isDrag: false };
        }}
        onPointerMove={onPointerMove}
        onPointerUp={(event) => {
          const at = press.current?.isDrag === false ? under(event) : undefined;
          if (at) onIntent({ type: 'visit', at });
        }}
        onLostPointerCapture={() => (press.current = undefined)}
        onPointerLeave={() => hovered.set(undefined)}
      />
      {whole && frame && isZoomed && (
        <Minimap
          picture={whole}
          {...frame}
          corner={corner}
          onMove={(place) => cameras.set({ out: camera.out, ...place, x: 0.5, y: 0.5 })}
        />
      )}
      {(spec.allRules || (part ?? whole)?.isSampled) && (
        <p className={styles.note}>
          {spec.allRules && 'The map shows taints only. '}
          {(part ?? whole)?.isSampled && 'Verdicts are sampled at this zoom. Pods are not.'}
        </p>
      )}
    </ViewFrame>
  );
}
