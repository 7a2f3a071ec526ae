import type { MatrixWindow } from '@taintmap/core/schemas';
import { createStore } from '../../../state/store.ts';
import { theme } from '../../../ui/theme.ts';
import type { Camera } from '../camera.ts';
import { brushOn, type Brush } from './brush.ts';
import { clamp, Geometry, HEADER, NODE_WIDTH, sceneOf, type Point, type Scene } from './geometry.ts';
import { columnAt, indexOf, isOnScreen, isShowable, rowAt, shiftBetween } from './loaded.ts';
import { paint, type Emphasis } from './paint.ts';

export interface GridElements {
  readonly scroller: HTMLElement;
  /** As large as the whole matrix, which gives the scroller its range. */
  readonly sizer: HTMLElement;
  /** Stays in view, and holds the canvas and the mirror. */
  readonly pane: HTMLElement;
  readonly canvas: HTMLCanvasElement;
}

/** The mirror costs too much to rebuild at each frame, and waits for scrolling to pause. */
const SETTLE_MS = 90;

const NOTHING = sceneOf({
  data: undefined,
  geometry: new Geometry(undefined, false),
  left: 0,
  top: 0,
  width: 0,
  height: 0,
  cursor: { row: 0, column: 0 },
});

/** The grid's state from frame to frame, which React never sees. */
export class Viewport {
  /** The scene as it last came to rest. */
  readonly settled = createStore(NOTHING);
  scene = NOTHING;
  #elements: GridElements | undefined;
  #onMove: (() => void) | undefined;
  #brush: Brush | undefined;
  #frame: number | undefined;
  #emphasis: Emphasis = { selection: {}, hover: undefined, hasFocus: false };
  #settling: ReturnType<typeof setTimeout> | undefined;
  /** A window that comes back from the cache has had its shift applied already. */
  readonly #seen = new WeakSet<MatrixWindow>();

  readonly #isExpanded: boolean;

  constructor(isExpanded: boolean) {
    this.#isExpanded = isExpanded;
  }

  /** `onMove` is called whenever other lines may have come into view. Returns the way to let go. */
  attach(elements: GridElements, onMove: () => void): () => void {
    const { scroller } = elements;
    [this.#elements, this.#onMove] = [elements, onMove];
    const resize = (): void => this.#resize(elements);
    const observer = new ResizeObserver(resize);
    const stopTheme = theme.subscribe(resize);
    observer.observe(scroller);
    // A change of pixel density alone leaves the scroller's size as it is.
    addEventListener('resize', resize);
    scroller.addEventListener('scroll', this.#onScroll, { passive: true });
    resize();
    return () => {
      observer.disconnect();
      stopTheme();
      removeEventListener('resize', resize);
      scroller.removeEventListener('scroll', this.#onScroll);
      clearTimeout(this.#settling);
      this.#elements = this.#settling = this.#brush = undefined;
    };
  }

  #resize({ scroller, pane, canvas }: GridElements): void {
    const { clientWidth: width, clientHeight: height } = scroller;
    Object.assign(pane.style, { width: `${width}px`, height: `${height}px` });
    this.#brush = brushOn(canvas, width, height);
    const former = this.scene;
    this.#update({ width, height, geometry: this.#measure(former.data) });
    // The panel must not open over the cell that it tells of.
    if (width < former.width && isOnScreen(former, former.cursor) && this.#emphasis.selection.column)
      this.moveCursor(former.cursor);
    // Sizing a canvas clears it.
    this.#paint();
  }

  #measure(data: MatrixWindow | undefined): Geometry {
    const geometry = new Geometry(data, this.#isExpanded);
    Object.assign(this.#elements?.sizer.style ?? {}, {
      width: `${geometry.rowHeaderWidth + geometry.leftOf(geometry.columnCount)}px`,
      height: `${geometry.headerHeight + geometry.rowCount * geometry.rowHeight}px`,
    });
    return geometry;
  }

  readonly #onScroll = (): void => {
    const { left, top } = this.#offsets();
    if (left === this.scene.left && top === this.scene.top) return;
    clearTimeout(this.#settling);
    const timer = setTimeout(() => {
      // On a busy machine the pause may be only a late frame, whose scroll event is still to come.
      requestAnimationFrame(() => {
        if (this.#settling !== timer) return;
        this.#settling = undefined;
        this.settled.set(this.scene);
      });
    }, SETTLE_MS);
    this.#settling = timer;
    this.#emphasis = { ...this.#emphasis, hover: undefined };
    this.#update({});
  };

  #offsets(): { left: number; top: number } {
    const { scrollLeft = 0, scrollTop = 0 } = this.#elements?.scroller ?? {};
    return { left: Math.max(0, Math.round(scrollLeft)), top: Math.max(0, Math.round(scrollTop)) };
  }

  #update(change: Partial<Scene>): void {
    this.scene = sceneOf({ ...this.scene, ...change, ...this.#offsets() });
    const [scroller, busy] = [this.#elements?.scroller, String(!isShowable(this.scene))];
    if (scroller?.getAttribute('aria-busy') !== busy) scroller?.setAttribute('aria-busy', busy);
    this.emphasize({});
    if (this.#settling === undefined) this.settled.set(this.scene);
    this.#onMove?.();
  }

  emphasize(change: Partial<Emphasis>): void {
    this.#emphasis = { ...this.#emphasis, ...change };
    this.#frame ??= requestAnimationFrame(() => this.#paint());
  }

  #paint(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    if (this.#brush) paint(this.#brush, this.scene, this.#emphasis);
  }

  /** Returns whether it is another point than before. */
  hover(point: Point | undefined): boolean {
    const former = this.#emphasis.hover;
    const isOther = point?.row !== former?.row || point?.column !== former?.column;
    if (isOther) this.emphasize({ hover: point });
    return isOther;
  }

  /** Scrolls as far as the lines on screen have moved, so that nothing jumps. */
  show(data: MatrixWindow): void {
    const former = sceneOf({ ...this.scene, ...this.#offsets() });
    const isNew = !this.#seen.has(data);
    this.#seen.add(data);
    const shiftOf = (axis: 'rows' | 'columns'): number =>
      shiftBetween(former.data?.[axis], data[axis], former[axis]) ?? (isNew ? data[axis].shift : 0);
    const [down, across] = [shiftOf('rows'), shiftOf('columns')];
    const geometry = this.#measure(data);
    const { first } = former.columns;
    const dx = geometry.leftOf(first + across) - former.geometry.leftOf(first);
    // Setting an offset stops a fling, even when it is the same.
    const scroller = this.#elements?.scroller;
    if (scroller && former.top > 0 && down !== 0) scroller.scrollTop = former.top + down * geometry.rowHeight;
    if (scroller && former.left > 0 && dx !== 0) scroller.scrollLeft = former.left + dx;
    const { row, column } = former.cursor;
    const cursor = {
      row: indexOf(data.rows, rowAt(former, row)?.id) ?? Math.min(row, data.rows.total - 1),
      column: indexOf(data.columns, columnAt(former, column)?.id) ?? Math.min(column, data.columns.total - 1),
    };
    this.#update({ data, geometry, cursor });
  }

  /** The place at a pixel of the grid's own box, held where it is. Every column must be a node. */
  cameraAt(left: number, top: number): Omit<Camera, 'out'> {
    const { geometry, width, height } = this.scene;
    const [across, down] = [
      Math.max(0, left - geometry.rowHeaderWidth),
      Math.max(0, top - geometry.headerHeight),
    ];
    return {
      row: (this.scene.top + down) / geometry.rowHeight,
      column: (this.scene.left + across) / NODE_WIDTH,
      x: across / (width - geometry.rowHeaderWidth),
      y: down / (height - geometry.headerHeight),
    };
  }

  look({ row, column, x, y }: Omit<Camera, 'out'>): void {
    const { geometry, width, height } = this.scene;
    this.#elements?.scroller.scrollTo(
      column * NODE_WIDTH - x * (width - geometry.rowHeaderWidth),
      row * geometry.rowHeight - y * (height - geometry.headerHeight),
    );
    const cursor = {
      row: clamp(Math.floor(row), 0, geometry.rowCount - 1),
      column: clamp(Math.floor(column), 0, geometry.columnCount - 1),
    };
    this.#update({ cursor });
  }

  /** For a new filter, whose first lines are the ones to see. */
  rewind(axis: 'rows' | 'columns'): void {
    this.#elements?.scroller.scrollTo(axis === 'rows' ? { top: 0 } : { left: 0 });
    this.#update({});
  }

  /** Brings the point into view: by as little as will do, or to the middle if it is off screen. */
  moveCursor({ row, column }: Point, how: 'nearest' | 'centre' = 'nearest'): void {
    const { geometry, width, height, left, top } = this.scene;
    const cursor = {
      row: clamp(row, HEADER, geometry.rowCount - 1),
      column: clamp(column, HEADER, geometry.columnCount - 1),
    };
    const offsetFor = (offset: number, room: number, start: number, size: number): number => {
      const nearest = Math.min(Math.max(offset, start + size - room), start);
      return how === 'centre' && nearest !== offset ? start + (size - room) / 2 : nearest;
    };
    const [x, size] = [geometry.leftOf(cursor.column), geometry.widthOf(cursor.column)];
    this.#elements?.scroller.scrollTo(
      cursor.column === HEADER ? left : offsetFor(left, width - geometry.rowHeaderWidth, x, size),
      cursor.row === HEADER
        ? top
        : offsetFor(top, height - geometry.headerHeight, cursor.row * geometry.rowHeight, geometry.rowHeight),
    );
    this.#update({ cursor });
  }
}
