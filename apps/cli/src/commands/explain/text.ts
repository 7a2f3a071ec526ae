import { counted, formatCount, listed, nameKey, printable, refKey, saidWhen } from '@taintmap/core';
import { NEW_NODE_LABELS, type Explanation, type Fix } from '@taintmap/core/explain';
import { paint, type Style } from '../../terminal/colour.ts';
import { table } from '../../terminal/table.ts';

const MOST_NODES = 5;
const MOST_GROUPS = 12;

const COLOURS: Readonly<Record<Explanation['state'], Style>> = {
  unschedulable: 'red',
  invalid: 'red',
  gated: 'yellow',
  unknown: 'yellow',
  bound: 'blue',
  schedulable: 'green',
};

/** Replicas that get the same answer, told by the first of them. */
interface Told {
  readonly first: Explanation;
  count: number;
}

function withReplicas(explanations: Iterable<Explanation>): Told[] {
  const told = new Map<string, Told>();
  for (const each of explanations) {
    const key = [refKey(each.workload), each.state, each.summary].join('\n');
    const known = told.get(key);
    if (known) known.count++;
    else told.set(key, { first: each, count: 1 });
  }
  return [...told.values()];
}

function indented(depth: number, lines: Iterable<string>): string[] {
  return Array.from(lines, (line) => ' '.repeat(depth) + printable(line));
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ['', paint('bold', title), ...lines];
}

function headline({ first: { kind, namespace, name, workload, state, summary }, count }: Told): string[] {
  const others = count > 1 ? ` and ${count - 1} more of ${workload.kind} ${workload.name}` : '';
  const title = printable(`${kind} ${nameKey(namespace, name)}`);
  return [
    `${paint('bold', title)}${printable(others)}: ${paint(COLOURS[state], state)}`,
    ...indented(2, [summary]),
  ];
}

function gainOf({ nodesGained }: Fix): string {
  return `Gains ${counted(nodesGained.length, 'node')}: ${listed(nodesGained)}.`;
}

function fixLines(fix: Fix, index: number): string[] {
  return [
    ...(index > 0 ? [''] : []),
    ...indented(2, [`${index + 1}. ${fix.summary}`]),
    ...indented(5, [gainOf(fix), ...fix.costs, ...fix.notes]),
    ...indented(7, fix.yaml?.split('\n') ?? []).map((line) => paint('dim', line)),
    ...indented(5, fix.commands).map((line) => paint('cyan', line)),
  ];
}

function funnelLines({ funnel = [] }: Explanation): string[] {
  const [first] = funnel;
  if (!first) return [];
  const rows = funnel.map(({ label, removed, left }) => [label, `-${removed}`, `${left} left`]);
  return indented(2, table([], [['All nodes', '', String(first.left + first.removed)], ...rows]));
}

function blockedLines({ blocked = [] }: Explanation): string[] {
  const hidden = blocked.length - MOST_GROUPS;
  return [
    ...blocked
      .slice(0, MOST_GROUPS)
      .flatMap(({ nodes, blockers }) =>
        indented(2, [listed(nodes, MOST_NODES), ...blockers.map(({ detail }) => `  - ${detail}`)]),
      ),
    ...(hidden > 0 ? [`  and ${counted(hidden, 'more group')} (-o json lists them all)`] : []),
  ];
}

function schedulerLines({ schedulerMessage: said }: Explanation): string[] {
  if (!said) return [];
  const lines = said.outdated ? [said.message, 'The cluster has changed since.'] : [said.message];
  return section(saidWhen(said.ageSeconds), indented(2, lines));
}

function newNodeLines({ newNode }: Explanation): string[] {
  if (!newNode) return [];
  const { status, detail } = newNode;
  // The detail of a possible node says just that, with the pool's name.
  return indented(2, [status === 'possible' ? detail : `${NEW_NODE_LABELS[status]}. ${detail}`]);
}

function bullets(lines: readonly string[]): string[] {
  return lines.map((line) => `  - ${printable(line)}`);
}

/** For a pod or a workload that was named. */
export function* detailLines(explanations: Iterable<Explanation>): Iterable<string> {
  for (const [index, told] of withReplicas(explanations).entries()) {
    const { first } = told;
    const fits = first.feasibleNodes.length > 0 ? [listed(first.feasibleNodes, 2 * MOST_NODES)] : [];
    if (index > 0) yield '';
    yield* headline(told);
    yield* section('Fits on', indented(2, fits));
    yield* section('Nodes left after each rule', funnelLines(first));
    yield* section('Blocked, nearest first', blockedLines(first));
    yield* schedulerLines(first);
    yield* section('New node', newNodeLines(first));
    yield* section(
      'Fixes, each checked by simulation',
      first.fixes.filter(({ lastResort }) => !lastResort).flatMap(fixLines),
    );
    yield* section('Advice', bullets(first.advice));
    yield* section(
      'Last resort: the control plane',
      first.fixes.filter(({ lastResort }) => lastResort).flatMap(fixLines),
    );
    yield* section('Not checked', bullets(first.notChecked));
  }
}

function totalOf(told: readonly Told[]): string {
  const counts = new Map<string, number>();
  for (const { first, count } of told) counts.set(first.state, (counts.get(first.state) ?? 0) + count);
  return [...counts].map(([state, count]) => `${formatCount(count)} ${state}`).join(', ');
}

/** A few lines for each workload. */
export function* overviewLines(explanations: Iterable<Explanation>, ifNone: string): Iterable<string> {
  const all = withReplicas(explanations);
  for (const told of all) {
    const { fixes, advice, check, state, newNode, schedulerMessage: said } = told.first;
    const steps = fixes.map(
      (fix) => `${fix.lastResort ? 'Last resort' : 'Fix'}: ${fix.summary} ${gainOf(fix)}`,
    );
    // One safe fix says enough. Without one, the rest is told, and before the control plane.
    const isFixed = check !== 'pass' && fixes.some(({ lastResort }) => !lastResort);
    const hints = isFixed ? [] : advice.map((each) => `Advice: ${each}`);
    yield* headline(told);
    // Where no blocker was found, the scheduler's own words are the best lead.
    if (said && (state === 'unknown' || state === 'schedulable'))
      yield* indented(2, [`${saidWhen(said.ageSeconds)}: ${said.message}`]);
    const isPoolToBlame = newNode?.status === 'at-limit';
    if (!isFixed || isPoolToBlame) yield* newNodeLines(told.first);
    yield* indented(2, [...hints, ...steps]);
    yield '';
  }
  for (const gap of new Set(all.flatMap(({ first }) => first.notChecked)))
    yield paint('dim', `Not checked: ${printable(gap)}`);
  if (all.length === 0) yield ifNone;
  else yield `${totalOf(all)}. Name a pod or a workload to see every blocker and every fix.`;
}
