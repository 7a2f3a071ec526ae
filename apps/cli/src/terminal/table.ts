import { printable } from '@taintmap/core';
import { paint, type Style } from './colour.ts';

export type Cell = string | { readonly text: string; readonly style?: Style };

const GAP = 3;

function textOf(cell: Cell): string {
  return printable(typeof cell === 'string' ? cell : cell.text);
}

/** Aligned columns in kubectl's manner, for `printLines`. Every cell is made printable. */
export function* table(header: readonly string[], rows: readonly (readonly Cell[])[]): Iterable<string> {
  const heading = header.map((text): Cell => ({ text, style: 'bold' }));
  const all = header.length > 0 ? [heading, ...rows] : rows;
  const widths: number[] = [];
  for (const row of all) {
    for (const [column, cell] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, textOf(cell).length);
  }
  for (const row of all) {
    const cells = row.map((cell, column) => {
      const text = textOf(cell);
      const shown = typeof cell !== 'string' && cell.style ? paint(cell.style, text) : text;
      return shown + ' '.repeat((widths[column] ?? 0) - text.length + GAP);
    });
    yield cells.join('').trimEnd();
  }
}
