import type { MatrixSpec, MatrixWindow } from '@taintmap/api';
import {
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react';
import { NO_SERVER, problemOf } from '../../../api/api-error.ts';
import { useStore } from '../../../state/store.ts';
import { ErrorCallout, ErrorState, Loading } from '../../../ui/states.tsx';
import type { Selection } from '../params.ts';
import { HEADER, HEADER_HEIGHT, pointAt, type Point } from './geometry.ts';
import styles from './grid.module.css';
import { intentOfClick, intentOfKey, positionOf, selectionAt, targetOfKey, type Intent } from './input.ts';
import { isOnScreen } from './loaded.ts';
import { elementIdOf, Mirror } from './mirror.tsx';
import { useWindow } from './use-window.ts';
import { Viewport } from './viewport.ts';

/** A key that is held down moves the cursor far more often than a browser lets the address change. */
const FOLLOW_MS = 120;

interface Props {
  readonly spec: MatrixSpec;
  readonly selection: Selection;
  /** Where the selection lies in this matrix, once that is known. */
  readonly selected: Partial<Point> | undefined;
  readonly onIntent: (intent: Intent) => void;
  /** Stands in place of the cells, when there are no rows or no columns. */
  readonly empty: (counts: MatrixWindow['counts']) => ReactNode;
}

function keyOf({ row, column }: Selection): string {
  return JSON.stringify([row, column]);
}

export function Grid({ spec, selection, selected, onIntent, empty }: Props): ReactNode {
  const [viewport] = useState(() => new Viewport());
  const refs = {
    scroller: useRef<HTMLDivElement>(null),
    sizer: useRef<HTMLDivElement>(null),
    pane: useRef<HTMLDivElement>(null),
    canvas: useRef<HTMLCanvasElement>(null),
  };
  const { data, error, isPlaceholderData, refetch } = useWindow(viewport, refs, spec);
  const scene = useDeferredValue(useStore(viewport.settled));
  useLayoutEffect(() => viewport.emphasize({ selection }), [viewport, selection]);

  // A selection that came from a link is brought into view, once.
  const revealed = useRef('');
  const isCurrent = data !== undefined && !isPlaceholderData;
  useEffect(() => {
    if (!selection.row && !selection.column) revealed.current = '';
    if (!selected || !isCurrent || revealed.current === keyOf(selection)) return;
    revealed.current = keyOf(selection);
    viewport.moveCursor({ row: selected.row ?? HEADER, column: selected.column ?? HEADER }, 'centre');
    if (!document.activeElement?.closest('input, [role=dialog], [role=menu]')) refs.scroller.current?.focus();
  }, [viewport, refs.scroller, selection, selected, isCurrent]);

  const act = (intent: Intent | undefined): void => {
    if (intent?.type === 'select') revealed.current = keyOf(intent.selection);
    if (intent) onIntent(intent);
  };

  // While the panel is open, it follows the keyboard.
  const isLed = useRef(false);
  const follow = useEffectEvent(() => {
    isLed.current = false;
    const next = selectionAt(viewport.scene, viewport.scene.cursor);
    if ((selection.row ?? selection.column) && (next.row ?? next.column))
      act({ type: 'select', selection: next });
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
    const [x, y] = positionOf(event);
    const [point, intent] = [pointAt(viewport.scene, x, y), intentOfClick(viewport.scene, x, y)];
    if (point) viewport.moveCursor(point);
    act(intent);
  };

  const isEmpty = data !== undefined && (data.rows.total === 0 || data.columns.total === 0);
  return (
    <div className={styles.frame}>
      <div
        ref={refs.scroller}
        className={styles.scroller}
        role="grid"
        tabIndex={0}
        aria-label="Workloads by nodes"
        aria-readonly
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
            onPointerMove={(event) => viewport.hover(pointAt(viewport.scene, ...positionOf(event)))}
            onPointerLeave={() => viewport.hover(undefined)}
          >
            <canvas ref={refs.canvas} aria-hidden />
            <Mirror scene={scene} selection={selection} />
          </div>
        </div>
      </div>
      {isPlaceholderData && <div className={styles.working} />}
      {!data && (
        <div className={styles.cover}>
          {error ? <ErrorState error={error} onRetry={() => void refetch()} /> : <Loading />}
        </div>
      )}
      {isEmpty && (
        <div className={styles.cover} style={{ top: data.columns.total > 0 ? HEADER_HEIGHT : 0 }}>
          {empty(data.counts)}
        </div>
      )}
      {data && error && problemOf(error).code !== NO_SERVER.code && (
        <div className={styles.failure}>
          <ErrorCallout error={error} />
        </div>
      )}
    </div>
  );
}
