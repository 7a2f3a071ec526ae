import type { MatrixRow } from '@taintmap/api';
import type { Brush } from './brush.ts';
import { shortened } from './fit-text.ts';
import { ROW_HEIGHT, yOf, type Scene } from './geometry.ts';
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

/** Returns where the name must end. */
function paintCounts(brush: Brush, { kind, pods, pending }: MatrixRow, right: number, y: number): number {
  let edge = right;
  if (kind !== 'Pod') {
    const text = `${SHORT_KINDS.get(kind) ?? shortened(kind.toLowerCase(), 8)} ${pods}`;
    brush.text(text, edge, y, { font: 'note', colour: 'text-faint', align: 'right' });
    edge -= text.length * brush.characterWidth('note') * 0.9 + 5;
  }
  if (pending === 0) return edge;
  const text = kind === 'Pod' ? 'Pending' : String(pending);
  const width = Math.round(text.length * brush.characterWidth('strong')) + 24;
  brush.fill('warning-soft', edge - width, y - 8, width, 16, 8);
  brush.icon('clock', 'warning', edge - width + 9, y);
  brush.text(text, edge - 5, y, { font: 'strong', colour: 'warning', align: 'right' });
  return edge - width - 4;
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
  const width = scene.geometry.rowHeaderWidth;
  for (let index = scene.rows.first; index < scene.rows.end; index++) {
    const [row, top] = [rowAt(scene, index), yOf(scene, index)];
    const y = top + ROW_HEIGHT / 2;
    brush.fill(highlights.get(index) ?? 'surface', 0, top, width, ROW_HEIGHT);
    brush.fill('border', 0, top + ROW_HEIGHT - 1, width, 1);
    if (!row) {
      brush.fill('surface-hover', 28, y - 4, width / 2, 8);
      continue;
    }
    const indent = row.isNested ? 16 : 0;
    const chevron = row.isOpen ? 'chevron-down' : 'chevron-right';
    if (row.isOpen !== undefined) brush.icon(chevron, 'text-muted', 16, y);
    else brush.icon(row.kind === 'Pod' ? 'pod' : 'file', 'text-faint', 16 + indent, y);
    paintName(brush, row, 28 + indent, paintCounts(brush, row, width - 8, y), y);
  }
}
