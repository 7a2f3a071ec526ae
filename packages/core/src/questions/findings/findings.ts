import { compareText } from '../../base/compare.ts';
import type { Question } from '../../base/question.ts';
import { isShown, shownAmong } from '../../cluster/audience.ts';
import type { View } from '../../cluster/view.ts';
import { refKey, compareRefs } from '../../model/object.ts';
import { bareTaint } from '../../model/taints/identity.ts';
import type { Finding, FindingObject } from './finding.ts';
import { standIns } from './namesakes.ts';
import { SEVERITIES, type Hit, type Hits, type Named, type Rule, type Wording } from './rule.ts';
import { RULES } from './rules/index.ts';
import { culprits } from './wording.ts';

/** Holds rule names, separated by commas, or `*`. */
const IGNORE_ANNOTATION = 'taintmap/ignore';

function silences({ annotations }: Named, rule: Rule): boolean {
  const names = annotations[IGNORE_ANNOTATION]?.split(/[\s,]+/);
  return names !== undefined && (names.includes(rule.id) || names.includes('*'));
}

function isElsewhere(object: Named, namespace: string | undefined): boolean {
  return namespace !== undefined && object.namespace !== '' && object.namespace !== namespace;
}

function toObject({ kind, namespace, name, origin }: Named): FindingObject {
  if (!origin) return { kind, namespace, name };
  const { file, line, template } = origin;
  return { kind, namespace, name, file, line, ...(template && { template }) };
}

/** Every hit's first object, then every hit's second, and so on. */
function* objectsOf(hits: readonly Hit[], related: readonly Named[] = []): Question<FindingObject[]> {
  const columns: Set<Named>[] = [];
  for (const { objects } of hits) {
    for (const [index, object] of objects.entries()) (columns[index] ??= new Set()).add(object);
  }
  const unique = new Map<string, FindingObject>();
  for (const column of [...columns, new Set(related)]) {
    yield;
    for (const object of [...column].toSorted(compareRefs)) {
      const key = refKey(object);
      if (!unique.has(key)) unique.set(key, toObject(object));
    }
  }
  return [...unique.values()];
}

function editOf(objects: readonly FindingObject[], { changes }: Wording): Finding['edit'] {
  if (!changes?.length) return undefined;
  return { nodes: objects.filter(({ kind }) => kind === 'Node').map(({ name }) => name), changes };
}

function* run(view: View, rule: Rule, isWanted: (hit: Hit) => boolean): Question<Finding[]> {
  const byCause = new Map<string, [Hit, ...Hit[]]>();
  for (const subject of rule.subjects(view)) {
    for (const hit of rule.check(subject, view)) {
      if (!isWanted(hit) || hit.objects.some((object) => silences(object, rule))) continue;
      if (!byCause.get(hit.cause)?.push(hit)) byCause.set(hit.cause, [hit]);
    }
    yield;
  }
  const findings: Finding[] = [];
  for (const hits of byCause.values()) findings.push(yield* findingOf(view, rule, hits));
  return findings.toSorted((a, b) => compareText(a.message, b.message));
}

function* findingOf(view: View, rule: Rule, hits: Hits<Hit>): Question<Finding> {
  const wording = rule.describe(hits, view);
  const { message, fix, severity = rule.severity, taint } = wording;
  const objects = yield* objectsOf(hits, shownAmong(view.audience, wording.related ?? []));
  const edit = editOf(objects, wording);
  return {
    rule: rule.id,
    severity,
    message,
    fix,
    objects,
    toChange: culprits(hits, 'object').count,
    ...(taint && { taint: bareTaint(taint) }),
    ...(edit && { edit }),
  };
}

/** Worst first, then in the order of the rules. With a namespace, objects in other namespaces are left out. */
export function* findingsOf(view: View, namespace?: string): Question<Finding[]> {
  const isHere = ({ objects }: Hit): boolean =>
    objects.every((object) => isShown(view.audience, object) && !isElsewhere(object, namespace));
  const byRule = new Map<Rule, Finding[]>();
  for (const rule of RULES) byRule.set(rule, yield* run(view, rule, isHere));
  for (const { view: other, keys } of standIns(view)) {
    const isTheirs = (hit: Hit): boolean => isHere(hit) && hit.objects.some((each) => keys.has(refKey(each)));
    for (const [rule, found] of byRule)
      for (const finding of yield* run(other, rule, isTheirs)) found.push(finding);
  }
  return [...byRule.values()]
    .flat()
    .toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}
