import { groupsOf } from '../../../base/grouping.ts';
import { counted, listed } from '../../../base/text/phrases.ts';
import { isShown } from '../../../cluster/audience.ts';
import type { View } from '../../../cluster/view.ts';
import { refOf, type ObjectRef } from '../../../model/object.ts';
import type { Node, Pod } from '../../../model/records.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import type { PlanWarning } from '../../../reports/schemas/impact.ts';
import type { NodeChange, TaintAction } from '../../../simulation/plan/node-changes.ts';
import type { Replica } from '../../../simulation/run.ts';
import { namesFor } from '../../../wording/names.ts';

export type WarningCode = PlanWarning['code'];

export interface Warning {
  readonly code: WarningCode;
  readonly message: string;
  readonly objects: readonly ObjectRef[];
  /** The messages of like warnings that are folded into this one. */
  readonly more?: readonly string[];
}

/** What the rules about deleted pods read. A drain has no more than this. */
export interface Deletions {
  /** Before the plan. */
  readonly view: View;
  readonly deleted: readonly Pod[];
}

export interface PlanFacts extends Deletions {
  readonly changes: readonly NodeChange[];
  /** What the simulation made of each pod that it touched. */
  readonly replicas: ReadonlyMap<Pod, Readonly<Replica>>;
  /** With the nodes as they will be. */
  readonly after: View;
}

/** `2 pods (a/b and a/c)`, and the rest of the sentence. No pods, no warning. */
export function aboutPods(
  { audience }: View,
  code: WarningCode,
  pods: readonly Pod[],
  sentence: (pods: string) => string,
): Warning[] {
  if (pods.length === 0) return [];
  const names = namesFor(audience, pods, 'pod');
  const named = pods.some((pod) => isShown(audience, pod))
    ? `${counted(pods.length, 'pod')} (${names})`
    : names;
  return [{ code, message: sentence(named), objects: pods.map(refOf) }];
}

export function nodesPhrase(nodes: readonly Pick<Node, 'name'>[]): string {
  const names = listed(nodes.map(({ name }) => name));
  return nodes.length > 3 ? `${counted(nodes.length, 'node')} (${names})` : names;
}

/** One warning for each taint and explanation, however many nodes share them. */
export function aboutTaints(
  code: WarningCode,
  changes: readonly NodeChange[],
  explain: (action: TaintAction, node: Node) => string | undefined,
): Warning[] {
  const found = changes.flatMap(({ before: node, actions }) =>
    actions.flatMap((each) => {
      const explanation = explain(each, node);
      const what = `${each.action === 'add' ? 'Adding' : 'Removing'} ${formatTaint(each.taint)}`;
      return explanation === undefined ? [] : [{ node, what, explanation }];
    }),
  );
  const groups = groupsOf(found, ({ what, explanation }) => `${what} ${explanation}`);
  return groups
    .toSorted((a, b) => b.length - a.length)
    .map((group) => {
      const [{ what, explanation }] = group;
      const nodes = group.map(({ node }) => node);
      return { code, message: `${what} on ${nodesPhrase(nodes)} ${explanation}`, objects: nodes.map(refOf) };
    });
}
