import { useState, type DOMAttributes, type PointerEvent } from 'react';
import type { Period } from './period.ts';

/** Less than this share of the axis is a click. */
const SHORTEST = 0.005;

interface Drag {
  /** The time under the pointer. */
  readonly at: number | undefined;
  readonly chosen: Period | undefined;
  readonly handlers: DOMAttributes<HTMLElement>;
}

/** For an element as wide as the axis. */
export function useDrag({ from, to }: Period, onChoose: (period: Period) => void): Drag {
  const [start, setStart] = useState<number>();
  const [at, setAt] = useState<number>();
  const timeAt = ({ currentTarget, clientX }: PointerEvent<HTMLElement>): number => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return from + Math.min(1, Math.max(0, (clientX - left) / width)) * (to - from);
  };
  const between = (end: number | undefined): Period | undefined =>
    start === undefined || end === undefined || Math.abs(end - start) < SHORTEST * (to - from)
      ? undefined
      : { from: Math.min(start, end), to: Math.max(start, end) };
  const handlers: Drag['handlers'] = {
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setStart(timeAt(event));
    },
    onPointerMove: (event) => setAt(timeAt(event)),
    onPointerLeave: () => setAt(undefined),
    onPointerCancel: () => setStart(undefined),
    onPointerUp(event) {
      const period = between(timeAt(event));
      setStart(undefined);
      if (period) onChoose(period);
    },
  };
  return { at, chosen: between(at), handlers };
}
