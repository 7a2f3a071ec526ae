import { printable } from '../../base/text/printable.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import type { FullMatrix, FullColumn } from './full-matrix.ts';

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
