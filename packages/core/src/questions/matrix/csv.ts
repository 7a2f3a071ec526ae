import type { Question } from '../../base/question.ts';
import { printable } from '../../base/text/printable.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { cellReader } from './cells.ts';
import { describeCell, describeColumn } from './describe.ts';
import type { FullMatrix, FullColumn } from './full-matrix.ts';
import { columnHeaderOf, MOST_HEADER_TAINTS, rowHeaderOf } from './headers.ts';
import type { Layout } from './layout.ts';

/** Where a spreadsheet would see a formula begin. Some split a line at semicolons, whatever the quotes say. */
const FORMULA_START = /(^|[;,])(?=[\s"]*[=+\-@＝＋－＠])/g;

function field(text: string): string {
  const safe = printable(text).replaceAll(FORMULA_START, "$1'");
  return /[",;]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function heading({ title, taints }: FullColumn): string {
  return title ?? (taints.map(formatTaint).join(' ') || 'no taints');
}

/** Lines with their ends. No cell can run as a formula. */
export function* csvOf(matrix: FullMatrix): Iterable<string> {
  const headings = ['kind', 'namespace', 'name', 'variant', 'pods', ...matrix.columns.map(heading)];
  yield `${headings.map(field).join(',')}\n`;
  for (const { kind, namespace, name, variant = '', pods, cells } of matrix.rows()) {
    const verdicts = cells.map(({ verdict, admitted }) => (admitted === undefined ? verdict : 'mixed'));
    yield `${[field(kind), field(namespace), field(name), variant, pods, ...verdicts].join(',')}\n`;
  }
}

/** The matrix as the page shows it: the same lines, and each header and cell in the words of its label. */
export function* csvOfView(layout: Layout, isPlanned: boolean): Question<string[]> {
  const columns = [...layout.columns.lines()];
  const headers = columns.map((column) => columnHeaderOf(layout, column, MOST_HEADER_TAINTS));
  const read = cellReader(layout, columns);
  const lineOf = (texts: readonly (string | number)[]): string =>
    `${texts.map(String).map(field).join(',')}\n`;
  const headings = ['kind', 'namespace', 'name', 'variant', 'pods', 'pending', 'cluster'];
  const lines = [lineOf([...headings, ...headers.map(describeColumn)])];
  const cluster = isPlanned ? 'with the staged plan' : 'as it is';
  for (const row of layout.rows.lines()) {
    yield;
    const { kind, namespace, name, variant = '', pods, pending } = rowHeaderOf(layout, row);
    const cells = read(row).map((cell, position) => describeCell(cell, headers[position]?.nodes ?? 0));
    lines.push(lineOf([kind, namespace, name, variant, pods, pending, cluster, ...cells]));
  }
  return lines;
}
