import type { MatrixColumn } from '@taintmap/api';
import { classOfTaint, counted } from '@taintmap/core';
import { lookOfEffect } from '../../../ui/effects.ts';
import type { Brush } from './brush.ts';
import { nodeLabel, shortened, taintLines } from './fit-text.ts';
import { BAND_HEIGHT, EDIT_WIDTH, HEADER_HEIGHT, NODE_WIDTH, xOf, type Scene } from './geometry.ts';
import { columnAt } from './loaded.ts';

type HeaderTaint = MatrixColumn['taints'][number];

const LINE = 13;
const MOST_CHIPS = 3;
/** Under a node's name, for the effects of its taints. */
const FOOT = 18;

/** Returns its height. */
function paintChip(
  brush: Brush,
  entry: HeaderTaint,
  of: number,
  place: { x: number; y: number; width: number; lines: number },
): number {
  const { x, y, width } = place;
  const { icon, tone } = lookOfEffect(entry.taint.effect);
  const step = brush.characterWidth('key');
  const lines = taintLines(entry.taint, (width - 8) / step, place.lines);
  const height = (lines.length + 1) * LINE + 4;
  const isRemoved = entry.staged === 'removed';
  if (!isRemoved) brush.fill(`${tone}-soft`, x, y, width, height, 3);
  brush.outline(
    entry.staged ? 'accent' : `${tone}-line`,
    [x, y, width, height],
    entry.staged ? 'dashed' : 'thin',
  );
  for (const [index, line] of lines.entries()) {
    const middle = y + 2 + (index + 0.5) * LINE;
    brush.text(line, x + 4, middle, { font: 'key', colour: isRemoved ? 'text-muted' : 'text' });
    if (isRemoved) brush.fill('text-muted', x + 4, middle, line.length * step, 1);
  }
  const share = entry.nodes < of ? `${entry.nodes} of ${of}` : undefined;
  const last = y + height - 2 - LINE / 2;
  brush.icon(icon, tone, x + 10, last);
  const colour = entry.staged ? 'accent' : tone;
  brush.text(
    entry.staged ?? share ?? entry.taint.effect,
    x + 19,
    last,
    { font: 'small', colour },
    width - 22,
  );
  return height;
}

function paintGroup(brush: Brush, column: MatrixColumn, x: number, width: number, showsEdit: boolean): void {
  const { title, onlyNode, nodes, taints, moreTaints, isOpen } = column;
  const middle = BAND_HEIGHT / 2 + 1;
  const room = width - 24 - (showsEdit ? EDIT_WIDTH : 4);
  brush.icon(isOpen ? 'chevron-down' : 'chevron-right', 'text-muted', x + 13, middle);
  const characters = room / brush.characterWidth('note');
  const own = onlyNode === undefined ? counted(nodes, 'node') : nodeLabel(onlyNode, characters);
  const name = title === undefined ? own : shortened(title, characters);
  brush.text(name, x + 23, middle, { font: 'title', colour: 'text' }, room);
  if (showsEdit) brush.icon('edit', 'accent', x + width - EDIT_WIDTH / 2 - 2, middle);

  const faint = { font: 'note', colour: 'text-faint' } as const;
  let y = BAND_HEIGHT;
  if (title !== undefined) {
    brush.text(counted(nodes, 'node'), x + 23, y + 3, faint);
    y += 14;
  }
  const total = taints.length + moreTaints;
  if (total === 0) brush.text('no taints', x + 23, y + 8, faint);
  const most = total > MOST_CHIPS || title !== undefined ? MOST_CHIPS - 1 : MOST_CHIPS;
  const shown = taints.slice(0, most);
  const space = HEADER_HEIGHT - y - (total > most ? 16 : 2);
  const lines = Math.max(1, Math.floor((space / shown.length - 7) / LINE) - 1);
  for (const entry of shown)
    y += paintChip(brush, entry, nodes, { x: x + 4, y, width: width - 9, lines }) + 3;
  if (total > most) brush.text(`and ${total - most} more`, x + 8, y + 6, faint);
}

function paintNode(brush: Brush, { node = '', taints }: MatrixColumn, x: number): void {
  const { context } = brush;
  const label = nodeLabel(node, (HEADER_HEIGHT - BAND_HEIGHT - FOOT + 8) / brush.characterWidth('key'));
  const [centre, bottom] = [x + NODE_WIDTH / 2, HEADER_HEIGHT - FOOT];
  context.rotate(-Math.PI / 2);
  brush.text(label, -bottom, centre - 1, { font: 'key', colour: 'text' });
  context.rotate(Math.PI / 2);
  const kept = taints.filter(({ staged }) => staged !== 'removed');
  const effects = [...new Set(kept.map(({ taint }) => taint.effect))].toSorted().slice(0, 2);
  for (const [index, effect] of effects.entries()) {
    const { icon, tone } = lookOfEffect(effect);
    brush.icon(icon, tone, centre + (index - (effects.length - 1) / 2) * 13, bottom + FOOT / 2 - 1);
  }
  if (taints.some(({ staged }) => staged))
    brush.outline('accent', [x + 1, bottom, NODE_WIDTH - 3, FOOT - 2], 'dashed');
}

/** Over a run of nodes, the name of their group, which stays in view while any of them is. */
function paintBand(brush: Brush, { title, taints }: MatrixColumn, left: number, right: number): void {
  const room = (right - left - 10) / brush.characterWidth('key');
  const kept = taints.filter(({ staged }) => staged !== 'removed');
  const names = kept
    .map(({ taint }) => taintLines(classOfTaint(taint), Math.max(room / kept.length - 2, 14), 1))
    .join(', ');
  const text = title ?? (names || 'no taints');
  brush.fill('surface-sunken', left, 0, right - left - 1, BAND_HEIGHT - 8);
  if (room >= 6)
    brush.text(shortened(text, room), left + 5, BAND_HEIGHT / 2 - 4, { font: 'key', colour: 'text-muted' });
}

export function paintColumnHeaders(
  brush: Brush,
  scene: Scene,
  highlights: ReadonlyMap<number, string>,
): void {
  const { first, end } = scene.columns;
  let bandLeft: number | undefined;
  for (let index = first; index < end; index++) {
    const [column, next] = [columnAt(scene, index), columnAt(scene, index + 1)];
    const [x, right] = [xOf(scene, index), xOf(scene, index + 1)];
    const highlight = highlights.get(index);
    if (highlight) brush.fill(highlight, x, 0, right - x, HEADER_HEIGHT);
    const isLast = column?.group !== next?.group;
    brush.fill(isLast ? 'border-strong' : 'border', right - 1, 0, 1, HEADER_HEIGHT);
    if (!column) continue;
    if (column.node === undefined) {
      paintGroup(brush, column, x, right - x, highlight !== undefined);
      continue;
    }
    paintNode(brush, column, x);
    bandLeft ??= Math.max(x, scene.geometry.rowHeaderWidth);
    if (!isLast && index < end - 1) continue;
    paintBand(brush, column, bandLeft, Math.min(right, scene.width));
    bandLeft = undefined;
  }
}
