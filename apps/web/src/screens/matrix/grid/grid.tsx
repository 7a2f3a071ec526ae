import {
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { picks } from '../../../state/matrix-memory.ts';
import { useStore } from '../../../state/store.ts';
import { stepsOfWheel, WHOLE } from '../camera.ts';
import type { Selection } from '../params.ts';
import { ViewFrame, type ViewProps } from '../view-frame.tsx';
import { boxOf, HEADER, pointAt } from './geometry.ts';
import { GridMinimap } from './grid-minimap.tsx';
import styles from './grid.module.css';
import { intentOfClick, intentOfKey, positionOf, selectionAt, targetOfKey, type Intent } from './input.ts';
import { isOnScreen } from './loaded.ts';
import { elementIdOf, Mirror } from './mirror.tsx';
import { useWindow } from './use-window.ts';
import { Viewport } from './viewport.ts';

/** A key that is held down moves the cursor far more often than a browser lets the address change. */
const FOLLOW_MS = 120;

/** A trackpad's many small events add up to this before the view changes. */
const WHEEL_STEP = 0.5;

function keyOf({ row, column }: Selection): string {
  return JSON.stringify([row, column, picks.get()]);
}

export function Grid(props: ViewProps & { readonly selection: Selection }): ReactNode {
  const { ref, spec, camera, hovered, selection, selected, onIntent } = props;
  const [viewport] = useState(() => new Viewport(spec.expand ?? false));
  const refs = {
    scroller: useRef<HTMLDivElement>(null),
    sizer: useRef<HTMLDivElement>(null),
    pane: useRef<HTMLDivElement>(null),
    canvas: useRef<HTMLCanvasElement>(null),
  };
  const query = useWindow(viewport, refs, spec);
  const { data, isPlaceholderData } = query;
  const scene = useDeferredValue(useStore(viewport.settled));
  useLayoutEffect(() => viewport.emphasize({ selection }), [viewport, selection]);

  // A selection that came from a link is brought into view, once.
  const revealed = useRef('');
  /** While columns are being added to the selection, it does not follow the cursor, nor the cursor it. */
  const isAdding = useRef(false);
  const isCurrent = data !== undefined && !isPlaceholderData;
  const pick = useStore(picks);
  useEffect(() => void (isAdding.current = false), [pick]);
  useEffect(() => {
    if (!isCurrent || camera.get().out !== 0) return;
    // Zooming in ends at the place that was zoomed into, wherever the selection is.
    viewport.look(camera.get());
    camera.set(WHOLE);
    revealed.current = keyOf(selection);
  }, [viewport, camera, selection, isCurrent]);
  useEffect(() => {
    if (!selection.row && !selection.column) [revealed.current, isAdding.current] = ['', false];
    if (!selected || !isCurrent || revealed.current === keyOf(selection)) return;
    revealed.current = keyOf(selection);
    if (isAdding.current) return;
    viewport.moveCursor({ row: selected.row ?? HEADER, column: selected.column ?? HEADER }, 'centre');
    if (!document.activeElement?.closest('input, [role=dialog], [role=menu]')) refs.scroller.current?.focus();
  }, [viewport, refs.scroller, selection, selected, isCurrent, pick]);

  const act = (intent: Intent | undefined): void => {
    if (intent?.type === 'select') [revealed.current, isAdding.current] = [keyOf(intent.selection), false];
    if (intent?.type === 'add-columns') isAdding.current = true;
    if (intent) onIntent(intent);
  };

  // While the panel is open, it follows the keyboard.
  const isLed = useRef(false);
  const follow = useEffectEvent(() => {
    isLed.current = false;
    const next = selectionAt(viewport.scene, viewport.scene.cursor);
    if (!isAdding.current && (selection.row ?? selection.column) && (next.row ?? next.column))
      act({ type: 'select', selection: next, isFollowing: true });
  });
  const hasCursor = isOnScreen(scene, scene.cursor);
  useEffect(() => {
    const timer = isLed.current && hasCursor ? setTimeout(() => follow(), FOLLOW_MS) : undefined;
    return () => clearTimeout(timer);
  }, [scene.cursor.row, scene.cursor.column, hasCursor]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey) return;
    const [target, intent] = [targetOfKey(viewport.scene, event), intentOfKey(viewport.scene, event)];
    if (!target && !intent && event.key !== ' ') return;
    event.preventDefault();
    isLed.current = target !== undefined;
    viewport.emphasize({ hasFocus: true });
    if (target) viewport.moveCursor(target);
    act(intent);
  };
  const onClick = (event: MouseEvent): void => {
    const [point, intent] = [
      pointAt(viewport.scene, ...positionOf(event)),
      intentOfClick(viewport.scene, event),
    ];
    if (point) viewport.moveCursor(point);
    act(intent);
  };
  const onPointerMove = (event: PointerEvent): void => {
    const point = pointAt(viewport.scene, ...positionOf(event));
    if (!viewport.hover(point)) return;
    const isCell = point && point.row !== HEADER && point.column !== HEADER && event.pointerType !== 'touch';
    hovered.set(isCell ? { ...point, x: event.clientX, y: event.clientY } : undefined);
  };

  /** About a pixel of the grid's own box, or else about the cursor. */
  const zoom = (steps: number, pixel?: readonly [number, number]): void => {
    const now = viewport.scene;
    const [x, y] =
      pixel ?? (isOnScreen(now, now.cursor) ? boxOf(now, now.cursor) : [now.width / 2, now.height / 2]);
    const [from, point] = [{ ...viewport.cameraAt(x, y), out: 1 }, pointAt(now, x + 1, y + 1)];
    if (steps < 0) onIntent({ type: 'zoom', level: 'map', camera: spec.expand ? from : WHOLE });
    else if (!spec.expand) onIntent({ type: 'zoom-into', selection: point ? selectionAt(now, point) : {} });
  };
  useImperativeHandle(ref, () => ({ zoom: (steps) => zoom(steps), canvas: () => refs.canvas.current }));
  const turned = useRef(0);
  const onWheel = useEffectEvent((event: WheelEvent) => {
    hovered.set(undefined);
    const box = refs.scroller.current?.getBoundingClientRect();
    if (!box || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    turned.current += stepsOfWheel(event);
    if (Math.abs(turned.current) < WHEEL_STEP) return;
    zoom(turned.current, [event.clientX - box.left, event.clientY - box.top]);
    turned.current = 0;
  });
  useEffect(() => {
    const [scroller, listener] = [refs.scroller.current, (event: WheelEvent): void => onWheel(event)];
    scroller?.addEventListener('wheel', listener, { passive: false });
    return () => scroller?.removeEventListener('wheel', listener);
  }, [refs.scroller]);

  return (
    <ViewFrame query={query} headerHeight={scene.geometry.headerHeight}>
      <div
        ref={refs.scroller}
        className={styles.scroller}
        data-matrix
        role="grid"
        tabIndex={0}
        aria-label="Workloads by nodes"
        aria-readonly
        aria-multiselectable
        aria-rowcount={scene.geometry.rowCount + 1}
        aria-colcount={scene.geometry.columnCount + 1}
        aria-activedescendant={hasCursor ? elementIdOf(scene.cursor) : undefined}
        onKeyDown={onKeyDown}
        onFocus={(event) => viewport.emphasize({ hasFocus: event.currentTarget.matches(':focus-visible') })}
        onBlur={() => viewport.emphasize({ hasFocus: false })}
      >
        <div ref={refs.sizer} className={styles.sizer}>
          <div
            ref={refs.pane}
            className={styles.pane}
            onClick={onClick}
            onPointerMove={onPointerMove}
            onPointerLeave={() => viewport.hover(undefined) && hovered.set(undefined)}
          >
            <canvas ref={refs.canvas} aria-hidden />
            <Mirror scene={scene} selection={selection} />
          </div>
        </div>
      </div>
      {spec.expand && data && <GridMinimap spec={spec} scene={scene} viewport={viewport} />}
    </ViewFrame>
  );
}
