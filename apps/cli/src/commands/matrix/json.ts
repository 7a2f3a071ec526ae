import { printable } from '@taintmap/core';
import type { FullMatrix } from '@taintmap/core/matrix';
import type { MatrixCell } from '@taintmap/core/schemas';

function* list(name: string, items: Iterable<string>, after: string): Iterable<string> {
  yield `  "${name}": [`;
  let held: string | undefined;
  for (const item of items) {
    if (held !== undefined) yield `    ${held},`;
    held = item;
  }
  if (held !== undefined) yield `    ${held}`;
  yield `  ]${after}`;
}

function json(value: unknown): string {
  return printable(JSON.stringify(value));
}

function* workloads(matrix: FullMatrix): Iterable<string> {
  const keys = matrix.columns.map(({ id }) => json(id));
  for (const { kind, namespace, name, variant, pods, cells } of matrix.rows()) {
    const byColumn = (read: (cell: MatrixCell) => string | number | undefined): string =>
      cells
        .flatMap((cell, column) => (read(cell) === undefined ? [] : `${keys[column]}:${read(cell)}`))
        .join(',');
    const verdicts = cells.map(({ verdict }, column) => `${keys[column]}:"${verdict}"`).join(',');
    const [seconds, placed] = [byColumn((cell) => cell.seconds), byColumn((cell) => cell.pods)];
    const head = json({ kind, namespace, name, variant, pods }).slice(0, -1);
    yield `${head},"cells":{${verdicts}},"seconds":{${seconds}},"placed":{${placed}}}`;
  }
}

/** A line for each group and each row. The opened matrix of a large cluster is longer than any string can be. */
export function* jsonLines(matrix: FullMatrix): Iterable<string> {
  const groups = matrix.columns.map(({ id, taints, nodes }) =>
    json({ id, taints, nodes: nodes.map(({ name }) => name) }),
  );
  yield '{';
  yield* list('nodeGroups', groups, ',');
  yield* list('workloads', workloads(matrix), '');
  yield '}';
}
