import { memoize, type Shape } from '@taintmap/core';

/** A shape's field, in a form that is quick to look up by its protobuf number. */
export interface Slot {
  readonly name: string;
  /** `inline` is a struct that Go embeds: a message in protobuf, whose fields JSON writes one level up. */
  readonly type: Exclude<Shape['type'], 'list' | 'map'> | 'inline';
  readonly holds: 'one' | 'list' | 'map';
  readonly fields: Layout;
  /** The keys of a map that are wanted, where not all are. */
  readonly keep: ((key: string) => boolean) | undefined;
}

export type Layout = readonly (Slot | undefined)[];

function slotOf(name: string, shape: Shape): Slot {
  const isMany = shape.type === 'list' || shape.type === 'map';
  const item = isMany ? shape.of : shape;
  if (item.type === 'list' || item.type === 'map')
    throw new Error(`Protobuf cannot nest collections, as ${name} does.`);
  const keep = shape.type === 'map' ? shape.keep : undefined;
  return { name, type: item.type, holds: isMany ? shape.type : 'one', fields: layoutOf(item), keep };
}

function withSlot(layout: Layout, number: number, slot: Slot): Layout {
  return Array.from({ length: Math.max(layout.length, number + 1) }, (_, at) =>
    at === number ? slot : layout[at],
  );
}

export const layoutOf: (shape: Shape) => Layout = memoize((shape: Shape): Layout => {
  let layout: Layout = [];
  if (shape.type !== 'message') return layout;
  for (const [name, [number, member]] of Object.entries(shape.fields)) {
    if (typeof number === 'number') {
      if (number > 0) layout = withSlot(layout, number, slotOf(name, member));
      continue;
    }
    const [outer, inner] = number;
    const fields = withSlot(layout[outer]?.fields ?? [], inner, slotOf(name, member));
    layout = withSlot(layout, outer, { name: '', type: 'inline', holds: 'one', fields, keep: undefined });
  }
  return layout;
});

function narrowed(layout: Layout, paths: readonly string[], isWanted: boolean): Layout {
  return layout.map((slot) => {
    if (!slot) return undefined;
    if (paths.includes(slot.name)) return isWanted ? slot : undefined;
    const prefix = `${slot.name}.`;
    const below = paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
    if (below.length > 0) return { ...slot, fields: narrowed(slot.fields, below, isWanted) };
    return isWanted ? undefined : slot;
  });
}

/** Paths have dots between field names, and pass through lists. */
export function only(layout: Layout, paths: readonly string[]): Layout {
  return narrowed(layout, paths, true);
}

export function without(layout: Layout, paths: readonly string[]): Layout {
  return narrowed(layout, paths, false);
}
