import { counted, nameKey, printable } from '@taintmap/core';
import { SEVERITIES, type Finding, type FindingObject, type Severity } from '@taintmap/core/findings';
import { paint, type Style } from '../../terminal/colour.ts';

const MOST_OBJECTS = 5;
const COLOURS: Readonly<Record<Severity, Style>> = { error: 'red', warning: 'yellow', info: 'blue' };

function objectLine({ kind, namespace, name, file, line, template }: FindingObject): string {
  const from = template === undefined ? '' : ` (from ${template})`;
  const place = file === undefined ? '' : printable(`  ${file}:${line ?? 1}${from}`);
  return `    ${printable(`${kind} ${nameKey(namespace, name)}`)}${paint('dim', place)}`;
}

function summary(findings: readonly Finding[]): string {
  const parts = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? counted(length, severity, severity === 'info' ? 'info' : undefined) : [];
  });
  return `${parts.join(', ')}.`;
}

export function* findingLines(
  findings: readonly Finding[],
  notChecked: readonly string[],
  ifNone: string,
): Iterable<string> {
  for (const { severity, rule, message, fix, objects } of findings) {
    yield `${paint(COLOURS[severity], severity)} ${paint('bold', rule)}`;
    yield `  ${printable(message)}`;
    yield* objects.slice(0, MOST_OBJECTS).map(objectLine);
    if (objects.length > MOST_OBJECTS)
      yield paint('dim', `    and ${objects.length - MOST_OBJECTS} more (-o json lists them all)`);
    yield `  Fix: ${printable(fix)}`;
    yield '';
  }
  for (const gap of notChecked) yield paint('dim', `Not checked: ${printable(gap)}`);
  yield findings.length > 0 ? summary(findings) : ifNone;
}
