import { counted } from '@taintmap/core';
import type { MatrixColumn } from '@taintmap/core/schemas';
import { lookOfEffect } from '../../../ui/effects.ts';
import type { Brush } from './brush.ts';
import { briefCount, nodeLabel, shortened, taintLines, wrapped } from './fit-text.ts';
import {
  BAND_HEIGHT,
  EDIT_WIDTH,
  FOOT_HEIGHT,
  LEVEL,
  NODE_WIDTH,
  WIDE,
  xOf,
  type Scene,
} from './geometry.ts';
import { columnAt } from './loaded.ts';

type HeaderTaint = MatrixColumn['taints'][number];

interface Place {
  readonly x: number;
  readonly width: number;
  readonly height: number;
}

const LINE = 13;
const FAINT = { font: 'note', colour: 'text-faint' } as const;

/** A transient taint of only some nodes is counted in the foot instead. */
function ownTaints({ taints, nodes }: MatrixColumn): HeaderTaint[] {
  return taints.filter((each) => each.staged || !each.isTransient || each.nodes === nodes);
}

function effectsOf(column: MatrixColumn): string[] {
  const kept = ownTaints(column).filter(({ staged }) => staged !== 'removed');
  return [...new Set(kept.map(({ taint }) => taint.effect))].toSorted();
}

/** Returns its height. */
function paintTaint(
  brush: Brush,
  entry: HeaderTaint,
  of: number,
  { x, width }: Place,
  y: number,
  most: number,
): number {
  const { taint, staged, nodes } = entry;
  const step = brush.characterWidth('key');
  const share = nodes < of && staged !== 'removed' ? `on ${nodes}` : undefined;
  const lines = taintLines(taint, (width - 26) / step, share && most > 1 ? most - 1 : most);
  if (share && most > 1) lines.push(share);
  if (staged) brush.outline('accent', [x + 3, y - 1, width - 6, lines.length * LINE + 2], 'dashed');
  brush.icon(lookOfEffect(taint.effect).icon, staged ? 'accent' : 'text-muted', x + 12, y + LINE / 2);
  for (const [index, line] of lines.entries()) {
    const middle = y + (index + 0.5) * LINE;
    brush.text(line, x + 22, middle, { font: 'key', colour: staged ? 'accent' : 'text-muted' });
    if (staged === 'removed') brush.fill('accent', x + 22, middle, line.length * step, 1);
  }
  return lines.length * LINE + 3;
}

/** The nodes in a transient state: red only where one has failed. */
function stateChip({ states }: MatrixColumn): { count: number; fill: string; colour: string } | undefined {
  const [worst] = states;
  if (!worst) return undefined;
  const tone = worst.state === 'failed' ? 'danger' : worst.state === 'marked' ? 'neutral' : 'warning';
  return { count: states.reduce((sum, { nodes }) => sum + nodes, 0), fill: `${tone}-soft`, colour: tone };
}

/** The name and the count of nodes. A single node's long name takes both lines. */
function paintTitle(
  brush: Brush,
  { name, onlyNode, nodes }: MatrixColumn,
  x: number,
  y: number,
  room: number,
): void {
  const style = { font: 'title', colour: nodes > 0 ? 'text' : 'text-muted' } as const;
  // A little squeezing reads better than a cut.
  const line = (text: string, at: number): void =>
    brush.text(brush.fitted(text, 'title', room * 1.2), x, at, style, room);
  const cut = name.lastIndexOf('-', name.length * 0.6) + 1;
  if (name === onlyNode && cut > 0 && brush.widthOf(name, 'title') > room * 1.2) {
    line(name.slice(0, cut), y);
    return line(name.slice(cut), y + 14);
  }
  line(name, y);
  brush.text(nodes > 0 ? counted(nodes, 'node') : 'no nodes now', x, y + 15, FAINT, room);
}

function paintWideGroup(brush: Brush, column: MatrixColumn, place: Place, showsEdit: boolean): void {
  const { nodes, states, moreTaints, isOpen } = column;
  const { x, width, height } = place;
  const middle = BAND_HEIGHT / 2 + 2;
  if (nodes > 0) brush.icon(isOpen ? 'chevron-down' : 'chevron-right', 'text-muted', x + 12, middle);
  paintTitle(brush, column, x + 22, middle, width - 24 - (showsEdit ? EDIT_WIDTH : 0));
  if (showsEdit) brush.icon('edit', 'accent', x + width - EDIT_WIDTH / 2 - 2, middle);

  const [chip, taints] = [stateChip(column), ownTaints(column)];
  let y = middle + 25;
  const lines = Math.floor((height - y - (chip ? FOOT_HEIGHT : 2)) / (LINE + 1));
  const shown = taints.length > lines ? taints.slice(0, Math.max(1, lines - 1)) : taints;
  if (lines > 0) {
    if (taints.length === 0)
      brush.text(column.taints.length > 0 ? 'open to all' : 'no taints', x + 22, y + LINE / 2, FAINT);
    for (const entry of shown)
      y += paintTaint(brush, entry, nodes, place, y, Math.floor(lines / taints.length) || 1);
    const more = taints.length - shown.length + moreTaints;
    if (lines > 1 && shown.length < taints.length)
      brush.text(`and ${more} more`, x + 22, y + LINE / 2, FAINT);
  }
  if (!chip || !states[0]) return;
  const [{ state, nodes: worst }] = states;
  const text = brush.fitted(
    `${worst} ${state}${chip.count > worst ? ` +${chip.count - worst}` : ''}`,
    'note',
    width - 30,
  );
  const top = height - FOOT_HEIGHT;
  brush.fill(chip.fill, x + 4, top, brush.widthOf(text, 'note') + 24, 16, 8);
  brush.icon(state === 'marked' ? 'info' : 'alert', chip.colour, x + 13, top + 8);
  brush.text(text, x + 22, top + 8, { font: 'note', colour: chip.colour });
}

/** From the top: the name, the worst effect, the count of nodes, and the count of those in a transient state. */
function paintNarrowGroup(brush: Brush, column: MatrixColumn, { x, width, height }: Place): void {
  const [centre, foot, [effect], chip] = [
    x + width / 2,
    height - FOOT_HEIGHT,
    effectsOf(column),
    stateChip(column),
  ];
  const count = { font: 'small', align: 'center' } as const;
  const style = { font: 'strong', colour: 'text' } as const;
  const lines = wrapped(column.name, Math.floor(width / 6));
  if (width >= LEVEL && lines.length * 12 <= foot - 28) {
    for (const [index, line] of lines.toReversed().entries())
      brush.text(line, centre, foot - 33 - index * 12, { ...style, align: 'center' }, width - 4);
  } else if (width >= LEVEL && foot < 80) {
    brush.text(
      shortened(column.name, width / 6),
      centre,
      foot - 33,
      { ...style, align: 'center' },
      width - 4,
    );
  } else {
    brush.upright(brush.fitted(column.name, 'strong', foot - 32), centre, foot - 29, style);
  }
  if (effect) brush.icon(lookOfEffect(effect).icon, 'text-muted', centre, foot - 20);
  brush.text(briefCount(column.nodes), centre, foot - 6, { ...count, colour: 'text-muted' });
  if (column.taints.some(({ staged }) => staged))
    brush.outline('accent', [x + 1, foot - 28, width - 2, 16], 'dashed');
  if (!chip) return;
  brush.fill(chip.fill, centre - 9, foot + 2, 18, 14, 7);
  brush.text(briefCount(chip.count), centre, foot + 9, { ...count, colour: chip.colour }, 16);
}

function paintNode(brush: Brush, column: MatrixColumn, { x, height }: Place, top: number): void {
  const [centre, foot, chip] = [x + NODE_WIDTH / 2, height - FOOT_HEIGHT, stateChip(column)];
  const label = nodeLabel(column.node ?? '', (foot - top) / brush.characterWidth('key'));
  brush.upright(label, centre, foot, {
    font: 'key',
    colour: chip && chip.colour !== 'neutral' ? chip.colour : 'text',
  });
  const [effect] = effectsOf(column);
  if (effect)
    brush.icon(lookOfEffect(effect).icon, chip?.colour ?? 'text-muted', centre, foot + FOOT_HEIGHT / 2);
  if (column.taints.some(({ staged }) => staged))
    brush.outline('accent', [x + 1, foot + 1, NODE_WIDTH - 3, FOOT_HEIGHT - 3], 'dashed');
}

/** Over a run of nodes, the name of their group, which stays in view while any of them is. */
function paintBand(brush: Brush, name: string, left: number, right: number): void {
  brush.fill('surface-sunken', left, 0, right - left - 1, BAND_HEIGHT - 6);
  if (right - left < 40) return;
  brush.text(brush.fitted(name, 'strong', right - left - 10), left + 5, BAND_HEIGHT / 2 - 3, {
    font: 'strong',
    colour: 'text',
  });
}

export function paintColumnHeaders(
  brush: Brush,
  scene: Scene,
  highlights: ReadonlyMap<number, string>,
): void {
  const { first, end } = scene.columns;
  const { headerHeight: height, rowHeaderWidth, isExpanded } = scene.geometry;
  let bandLeft: number | undefined;
  for (let index = first; index < end; index++) {
    const [column, next] = [columnAt(scene, index), columnAt(scene, index + 1)];
    const [x, right] = [xOf(scene, index), xOf(scene, index + 1)];
    const [highlight, place] = [highlights.get(index), { x, width: right - x, height }];
    if (highlight) brush.fill(highlight, x, 0, place.width, height);
    if (!column) continue;
    const isLast = column.group !== next?.group;
    if (column.node === undefined) {
      if (place.width < WIDE) paintNarrowGroup(brush, column, place);
      else paintWideGroup(brush, column, place, highlight !== undefined && column.nodes > 0);
      if (place.width >= WIDE) brush.fill('border', right - 1, 8, 1, height - 16);
      continue;
    }
    paintNode(brush, column, place, isExpanded ? BAND_HEIGHT - 6 : 4);
    if (isLast) brush.fill('border-strong', right - 1, 0, 1, height);
    bandLeft ??= Math.max(x, rowHeaderWidth);
    if (!isLast && index < end - 1) continue;
    if (isExpanded) paintBand(brush, column.name, bandLeft, right);
    bandLeft = undefined;
  }
}
