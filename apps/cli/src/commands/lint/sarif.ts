import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { nameKey } from '@taintmap/core';
import { RULES, type Finding, type FindingObject, type Severity } from '@taintmap/core/findings';
import { VERSION } from '../../version.ts';

const LEVELS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'note' };

/** Review tools match a path to the repository only if it is relative. */
function uriOf(file: string): string {
  const path = relative('.', file);
  if (path.startsWith('..') || isAbsolute(path)) return pathToFileURL(file).href;
  return path.split(sep).map(encodeURIComponent).join('/');
}

function locationOf({ kind, namespace, name, file, line = 1 }: FindingObject): object {
  return {
    ...(file !== undefined && {
      physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line } },
    }),
    logicalLocations: [{ name, fullyQualifiedName: `${kind}/${nameKey(namespace, name)}`, kind: 'resource' }],
  };
}

/** Review tools show only a result's first location, so each object to change gets a result of its own. */
function resultsOf({ rule, severity, message, fix, objects, toChange }: Finding): object[] {
  const own = objects.slice(0, toChange);
  const inFiles = own.filter(({ file }) => file !== undefined);
  return (inFiles.length > 0 ? inFiles.map((object) => [object]) : [own]).map((located) => ({
    ruleId: rule,
    ruleIndex: RULES.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    message: { text: `${message} ${fix}` },
    locations: located.map(locationOf),
  }));
}

export function toSarif(findings: readonly Finding[]): object {
  const rules = RULES.map(({ id, summary, severity }) => ({
    id,
    shortDescription: { text: summary },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'taintmap', version: VERSION, rules } },
        results: findings.flatMap(resultsOf),
      },
    ],
  };
}
