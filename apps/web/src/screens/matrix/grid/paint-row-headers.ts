import { counted, formatCount } from '@taintmap/core';
import type { MatrixRow } from '@taintmap/core/schemas';
import type { Brush } from './brush.ts';
import { briefCount, shortened } from './fit-text.ts';
import { yOf, type Scene } from './geometry.ts';
import { rowAt } from './loaded.ts';

/** As kubectl abbreviates them. */
const SHORT_KINDS = new Map([
  ['Deployment', 'deploy'],
  ['StatefulSet', 'sts'],
  ['DaemonSet', 'ds'],
  ['ReplicaSet', 'rs'],
  ['ReplicationController', 'rc'],
  ['CronJob', 'cj'],
]);

const LEAST_NAMESPACE = 6;
/** In pixels. With less, a block is named by its count alone. */
const LEAST_TITLE = 110;

/** Returns its left edge. */
function paintBadge(
  brush: Brush,
  tone: 'warning' | 'danger',
  text: string,
  right: number,
  y: number,
): number {
  const width = Math.round(brush.widthOf(text, 'count')) + 22;
  brush.fill(`${tone}-soft`, right - width, y - 7, width, 14, 7);
  brush.icon(tone === 'warning' ? 'clock' : 'alert', tone, right - width + 8, y);
  brush.text(text, right - 5, y, { font: 'count', colour: tone, align: 'right' });
  return right - width - 4;
}

/** Returns where the name must end. */
function paintCounts(brush: Brush, row: MatrixRow, right: number, y: number, hasRoom: boolean): number {
  const { kind, pods, pending, despite, workloads } = row;
  const isPod = kind === 'Pod';
  let edge = right;
  if (!isPod && hasRoom) {
    const short = SHORT_KINDS.get(kind) ?? shortened(kind.toLowerCase(), 8);
    const text = workloads ? formatCount(pods) : `${short} ${pods}`;
    brush.text(text, edge, y, { font: 'note', colour: 'text-faint', align: 'right' });
    edge -= brush.widthOf(text, 'note') + 6;
  }
  if (pending > 0) edge = paintBadge(brush, 'warning', isPod ? 'Pending' : briefCount(pending), edge, y);
  return despite > 0 ? paintBadge(brush, 'danger', briefCount(despite), edge, y) : edge;
}

function paintTitle(brush: Brush, { kind, name, workloads = 0 }: MatrixRow, room: number, y: number): void {
  const title = kind === 'Namespace' ? `${name} · ${counted(workloads, 'workload')}` : name;
  if (kind !== 'Namespace' && room < LEAST_TITLE)
    return brush.text(counted(workloads, 'workload'), 24, y, { font: 'note', colour: 'text' }, room);
  // The taint tells one block from the next, so it is the last thing to cut.
  const brief = brush.widthOf(title, 'note') > room * 1.1 ? title.replace(/ workloads?/, '') : title;
  brush.text(brush.fitted(brief, 'note', room * 1.1), 24, y, { font: 'note', colour: 'text' }, room);
}

function paintName(brush: Brush, row: MatrixRow, left: number, right: number, y: number): void {
  const step = brush.characterWidth('name');
  const room = Math.floor((right - left) / step);
  const name = row.variant ? `${row.name} #${row.variant}` : row.name;
  const namespace = row.isNested
    ? ''
    : `${shortened(row.namespace, Math.max(LEAST_NAMESPACE, room - name.length - 1))}/`;
  brush.text(namespace, left, y, { font: 'name', colour: 'text-faint' });
  brush.text(shortened(name, room - namespace.length), left + namespace.length * step, y, {
    font: 'name',
    colour: 'text',
  });
}

export function paintRowHeaders(brush: Brush, scene: Scene, highlights: ReadonlyMap<number, string>): void {
  const { rowHeaderWidth: width, rowHeight } = scene.geometry;
  for (let index = scene.rows.first; index < scene.rows.end; index++) {
    const [row, top, highlight] = [rowAt(scene, index), yOf(scene, index), highlights.get(index)];
    const y = top + rowHeight / 2;
    const background = highlight ?? (row?.workloads ? 'surface-sunken' : undefined);
    if (background) brush.fill(background, 0, top, width, rowHeight);
    if (row?.startsBlock && index > 0) brush.fill('border', 0, top, width, 1);
    if (!row) {
      brush.fill('surface-hover', 24, y - 4, width / 2, 8);
      continue;
    }
    const indent = 12 * (Number(row.isNested) + Number(row.block !== undefined));
    const chevron = row.isOpen ? 'chevron-down' : 'chevron-right';
    if (row.isOpen !== undefined) brush.icon(chevron, row.workloads ? 'text' : 'text-faint', 13 + indent, y);
    else brush.icon(row.kind === 'Pod' ? 'pod' : 'file', 'text-faint', 13 + indent, y);
    const right = paintCounts(brush, row, width - 8, y, width > 240);
    if (row.workloads) paintTitle(brush, row, right - 24, y);
    else paintName(brush, row, 24 + indent, right, y);
  }
}
