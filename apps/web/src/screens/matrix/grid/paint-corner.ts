import { counted, formatCount, memoize } from '@taintmap/core';
import type { MatrixCounts } from '@taintmap/core/schemas';
import type { Brush } from './brush.ts';

function share(shown: number, all: number, noun: string): string {
  return shown === all ? counted(all, noun) : `${formatCount(shown)} of ${counted(all, noun)}`;
}

/** Says how much the filters hide. Formatting numbers is too slow to do at each frame. */
export const countLines = memoize((counts: MatrixCounts): readonly [columns: string, rows: string] => [
  `${share(counts.nodes, counts.allNodes, 'node')} in ${counted(counts.groups, 'group')}`,
  `${share(counts.pods, counts.allPods, 'pod')} in ${counted(counts.workloads, 'workload')}`,
]);

interface Corner {
  readonly width: number;
  readonly height: number;
  /** The minimap takes the left half. */
  readonly isExpanded: boolean;
}

export function paintCorner(brush: Brush, counts: MatrixCounts, { width, height, isExpanded }: Corner): void {
  const [columns = '', rows = ''] = countLines(counts).map((line) =>
    isExpanded ? line.split(' in ')[0] : line,
  );
  const note = { font: 'note', colour: 'text-muted', align: 'right' } as const;
  const room = (isExpanded ? width / 2 : width) - 16;
  brush.text(columns, width - 10, 15, note, room);
  brush.text(
    rows,
    isExpanded ? width - 10 : 12,
    height - 14,
    isExpanded ? note : { ...note, align: 'left' },
    room,
  );
}
