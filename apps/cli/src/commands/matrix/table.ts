import { counted, formatSeconds, formatTaint, listed, printable, type Verdict } from '@taintmap/core';
import type { FullMatrix } from '@taintmap/core/matrix';
import type { MatrixCell } from '@taintmap/core/schemas';
import { paint, type Style } from '../../terminal/colour.ts';
import { table } from '../../terminal/table.ts';

const GAP = 2;

const LOOKS: Readonly<Record<Verdict, { readonly sign: string; readonly style: Style }>> = {
  evicted: { sign: 'E', style: 'red' },
  blocked: { sign: 'x', style: 'yellow' },
  timed: { sign: 't', style: 'magenta' },
  avoided: { sign: '~', style: 'blue' },
  tolerated: { sign: '+', style: 'green' },
  untainted: { sign: '.', style: 'dim' },
};

type Wording = (cell: MatrixCell) => string;

function placement({ pods, misplaced }: MatrixCell): string {
  return pods ? `(${pods}${misplaced ? '!' : ''})` : '';
}

const inWords: Wording = (cell) =>
  [cell.verdict, cell.seconds === undefined ? '' : formatSeconds(cell.seconds), placement(cell)]
    .filter(Boolean)
    .join(' ');

const inSigns: Wording = (cell) =>
  (cell.seconds === undefined ? LOOKS[cell.verdict].sign : formatSeconds(cell.seconds)) + placement(cell);

const SIGNS = 'E evicted, x blocked, 5m timed, ~ avoided, + tolerated, . untainted.';
const MARKS = '(3): three of the pods run there. (3!): some run where they could not be placed again.';

function* textRows(
  matrix: FullMatrix,
  wording: Wording,
): Iterable<{ texts: string[]; styles: (Style | undefined)[] }> {
  const headings = ['NAMESPACE', 'WORKLOAD', 'PODS', ...matrix.columns.map((_, index) => `G${index + 1}`)];
  yield { texts: headings, styles: headings.map(() => 'bold') };
  for (const { kind, namespace, name, variant, pods, cells } of matrix.rows()) {
    const names = [namespace, `${kind}/${name}${variant ? ` #${variant}` : ''}`, String(pods)].map(printable);
    yield {
      texts: [...names, ...cells.map(wording)],
      styles: [...names.map(() => undefined), ...cells.map(({ verdict }) => LOOKS[verdict].style)],
    };
  }
}

/** The rows are read once more for this, because they may be too many to hold. */
function widthsOf(matrix: FullMatrix, wording: Wording): number[] {
  const widths: number[] = [];
  for (const { texts } of textRows(matrix, wording)) {
    for (const [column, text] of texts.entries())
      widths[column] = Math.max(widths[column] ?? 0, text.length + GAP);
  }
  return widths;
}

function groupLines({ columns }: FullMatrix): Iterable<string> {
  const rows = columns.map(({ taints, nodes }, index) => [
    `G${index + 1}`,
    nodes.length === 1 ? listed(nodes.map(({ name }) => name)) : counted(nodes.length, 'node'),
    taints.map(formatTaint).join(', ') || '<none>',
  ]);
  return table(['GROUP', 'NODES', 'TAINTS'], rows);
}

/** The groups, then the matrix. Verdicts are words, or signs where words would not fit in the terminal. */
export function* tableLines(
  matrix: FullMatrix,
  room = process.stdout.isTTY ? process.stdout.columns : 0,
): Iterable<string> {
  if (matrix.columns.length > 0) yield* groupLines(matrix);
  if (matrix.rowCount === 0) return;
  const wordWidths = widthsOf(matrix, inWords);
  const isTight = room > 0 && wordWidths.reduce((sum, width) => sum + width, -GAP) > room;
  const widths = isTight ? widthsOf(matrix, inSigns) : wordWidths;
  if (matrix.columns.length > 0) yield '';
  for (const { texts, styles } of textRows(matrix, isTight ? inSigns : inWords)) {
    const cells = texts.map((text, column) => {
      const style = styles[column];
      return (style ? paint(style, text) : text) + ' '.repeat((widths[column] ?? 0) - text.length);
    });
    yield cells.join('').trimEnd();
  }
  if (matrix.columns.length === 0) return;
  yield '';
  if (isTight) yield SIGNS;
  yield MARKS;
}
