import { stripVTControlCharacters } from 'node:util';
import { printable } from '@taintmap/core';
import { paint, type Style } from './colour.ts';

export type Cell = string | { readonly text: string; readonly style?: Style };

const GAP = 3;

/** Pads cells, which may be coloured, into columns. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const widthOf = (cell: string): number => stripVTControlCharacters(cell).length;
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  return rows.map((row) =>
    row
      .map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell) + GAP))
      .join('')
      .trimEnd(),
  );
}

export function styled(style: Style | undefined, text: string): string {
  return style ? paint(style, printable(text)) : printable(text);
}

/** Aligned columns in kubectl's manner, for `printLines`. Every cell is made printable. */
export function table(header: readonly string[], rows: readonly (readonly Cell[])[]): string[] {
  const body = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? printable(cell) : styled(cell.style, cell.text))),
  );
  return aligned(header.length > 0 ? [header.map((text) => styled('bold', text)), ...body] : body);
}
