/** Where pods by nodes are looked at from. It passes between the map and the labelled grid. */
export interface Camera {
  /** Steps of zoom away from labelled cells. */
  readonly out: number;
  /** A place in the matrix, in lines. */
  readonly row: number;
  readonly column: number;
  /** Where that place is shown, from 0 to 1 across and down the cells on screen. */
  readonly x: number;
  readonly y: number;
}

export const WHOLE: Camera = { out: Infinity, row: 0, column: 0, x: 0, y: 0 };

/** What the map and the grid let the controls around them do. */
export interface ViewHandle {
  /** In, for a positive number of steps. */
  readonly zoom: (steps: number) => void;
  readonly canvas: () => HTMLCanvasElement | null;
}

/** A mouse's notch is about one step. A trackpad sends many small events, and a pinch smaller ones with Ctrl. */
export function stepsOfWheel({ deltaY, deltaMode, ctrlKey }: WheelEvent): number {
  const steps = -deltaY / (deltaMode > 0 ? 3 : ctrlKey ? 50 : 120);
  return Math.max(-1, Math.min(1, steps));
}
