import type { FieldPath } from '@taintmap/core/findings/defects';
import { EVENT_ID, getScalarValue, type Event } from 'js-yaml';

interface Spot {
  readonly offset: number;
  readonly below?: Map<string | number, Spot>;
}

function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

/** Where each field of the first document is. An alias leads to what it names, since that is what to edit. */
function spotsOf(text: string, events: readonly Event[]): Spot {
  const anchors = new Map<string, Spot>();
  let index = 1;
  const isClosed = (): boolean => (events[index]?.type ?? EVENT_ID.POP) === EVENT_ID.POP;
  const readPair = (below: Map<string | number, Spot>): void => {
    const event = events[index];
    const { offset } = read();
    const key = event?.type === EVENT_ID.SCALAR ? getScalarValue(text, event) : '';
    const value = read();
    if (key !== '<<') below.set(key, { offset, below: value.below });
    else for (const [name, spot] of value.below ?? []) if (!below.has(name)) below.set(name, spot);
  };
  const read = (): Spot => {
    const event = events[index++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return { offset: 0 };
    const anchor = text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS)
      return { offset: event.anchorStart, below: anchors.get(anchor)?.below };
    if (event.type === EVENT_ID.SCALAR) return { offset: event.valueStart };
    const below = new Map<string | number, Spot>();
    while (!isClosed()) {
      if (event.type === EVENT_ID.MAPPING) readPair(below);
      else below.set(below.size, read());
    }
    index++;
    const spot = { offset: event.start, below };
    if (anchor) anchors.set(anchor, spot);
    return spot;
  };
  return read();
}

/** Finds the line, from 0, of any path in a YAML or JSON text. Nothing is computed until it is asked. */
export function lineFinder(text: string, parse: () => readonly Event[]): (path: FieldPath) => number {
  let index: { root: Spot; starts: number[] } | undefined;
  return (path) => {
    index ??= { root: spotsOf(text, parse()), starts: lineStarts(text) };
    let spot = index.root;
    for (const step of path) {
      const next = spot.below?.get(step);
      if (!next || next.offset < 0) break;
      spot = next;
    }
    let [low, high] = [0, index.starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (index.starts[middle]! <= spot.offset) low = middle;
      else high = middle;
    }
    return low;
  };
}
