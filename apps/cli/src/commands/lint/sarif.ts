import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { nameKey } from '@taintmap/core';
import { RULES, type Finding, type FindingObject, type Severity } from '@taintmap/core/findings';
import { VERSION } from '../../version.ts';
import { templatePath } from './chart-templates.ts';

const LEVELS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'note' };

/** GitHub keeps no more of one result. */
const MOST_LOCATIONS = 100;

/** Review tools match a path to the repository only if it is relative. */
function uriOf(file: string): string {
  const path = relative('.', file);
  if (path.startsWith(`..${sep}`) || isAbsolute(path)) return pathToFileURL(file).href;
  return path.split(sep).map(encodeURIComponent).join('/');
}

/** GitHub refuses a result with no file, so an object of a cluster gets a path made of its name. */
function locationOf({ kind, namespace, name, file, line = 1, template }: FindingObject): object {
  const fullName = `${kind}/${nameKey(namespace, name)}`;
  const path = template === undefined ? (file ?? `cluster/${fullName}`) : templatePath(template);
  // A line of the rendered text says nothing about the template's.
  const startLine = template === undefined ? line : 1;
  return {
    physicalLocation: { artifactLocation: { uri: uriOf(path) }, region: { startLine } },
    logicalLocations: [{ name, fullyQualifiedName: fullName, kind: 'resource' }],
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
    locations: located.slice(0, MOST_LOCATIONS).map(locationOf),
  }));
}

export function toSarif(
  findings: readonly Finding[],
  notChecked: readonly string[],
  isWhole: boolean,
): object {
  const rules = RULES.map(({ id, summary, severity }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${summary}.` },
    help: {
      text: `${summary}. Each result gives its cause and then its fix. Where it is intended, annotate the node, the workload or its pod template with "taintmap/ignore: ${id}".`,
    },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const gaps = notChecked.map((gap) => ({ level: 'warning', message: { text: `Not checked: ${gap}` } }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'taintmap', version: VERSION, rules } },
        invocations: [{ executionSuccessful: isWhole, toolExecutionNotifications: gaps }],
        results: findings.flatMap(resultsOf),
      },
    ],
  };
}
