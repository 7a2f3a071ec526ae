import { compareText } from '../base/compare.ts';
import type { Question } from '../base/question.ts';
import type { View } from '../cluster/view.ts';
import { topOwnerOf } from '../cluster/workloads.ts';
import { withDeviceEvictions } from '../kubernetes/controllers/device-eviction.ts';
import { timersInSteps, type Timers } from '../kubernetes/controllers/taint-eviction.ts';
import { refKey } from '../model/object.ts';
import type { Node, Plain } from '../model/records.ts';
import { redefinedObjects, redefinedTaints, type Redefinition } from '../providers/pools/redefined.ts';
import { withApplied, type Applied } from './applied.ts';
import type { NodeState } from './plan/apply-changes.ts';
import { nodeChangesOf, ownersChange, type NodeChange, type SkippedNode } from './plan/node-changes.ts';
import type { Plan } from './plan/plan.ts';

/** What can be previewed and never written. */
export interface WhatIf {
  /** The names of nodes that are gone, with all that ran on them. */
  readonly lose?: readonly string[];
  /** The names of nodes that are cordoned, and then emptied through the Eviction API. */
  readonly drain?: readonly string[];
  /** Each is added, or replaces the node of the same name. */
  readonly nodes?: readonly Node[];
  /** By name, the taints and the cordon that nodes come to have through no edit of ours. */
  readonly states?: ReadonlyMap<string, NodeState>;
  readonly pools?: readonly Redefinition[];
  /** Each is added, or replaces the object of the same name. */
  readonly objects?: readonly Plain[];
  /** Workloads that are made or changed. */
  readonly apply?: readonly Applied[];
}

export interface Scenario extends WhatIf {
  /** It takes the place of `states` and `pools` in deciding the nodes' taints. */
  readonly plan?: Plan;
}

/** The part of a scenario that is exact and cheap: its nodes, and whom their taints delete. */
export interface Start {
  readonly scenario: Scenario;
  /** The cluster as it is. */
  readonly before: View;
  /** With the nodes as they will be, and every pod where it is now. */
  readonly view: View;
  /** Of the plan, the states and the pools. */
  readonly changes: readonly NodeChange[];
  readonly skipped: readonly SkippedNode[];
  /** The nodes of `view` that are new or changed. */
  readonly touched: readonly Node[];
  readonly timers: Timers;
}

function withNodes(view: View, nodes: readonly Node[], removeNodes: readonly string[] = []): View {
  return nodes.length + removeNodes.length > 0 ? view.with({ nodes, removeNodes }) : view;
}

function cordoned(view: View, names: readonly string[]): Node[] {
  const nodes = names.flatMap((name) => view.node(name) ?? []);
  const plan: Plan = { version: 1, cluster: '', edits: [{ nodes, changes: [{ type: 'cordon' }] }] };
  return nodeChangesOf(view, plan).changes.map(({ settled }) => settled);
}

function withObjects(view: View, { objects = [], pools = [] }: WhatIf): View {
  if (objects.length + pools.length === 0) return view;
  const given = view.with({ objects });
  return given.with({ objects: pools.flatMap((each) => redefinedObjects(given, each)) });
}

function ownersChanges(view: View, { states, pools = [] }: WhatIf): NodeChange[] {
  const wanted = new Map(states);
  for (const redefinition of pools) {
    for (const node of redefinition.pool.nodes.flatMap(({ name }) => view.node(name) ?? [])) {
      const { taints, unschedulable } = wanted.get(node.name) ?? node;
      wanted.set(node.name, { taints: redefinedTaints({ ...node, taints }, redefinition), unschedulable });
    }
  }
  return [...wanted]
    .toSorted(([a], [b]) => compareText(a, b))
    .flatMap(([name, state]) => {
      const node = view.node(name);
      return (node && ownersChange(node, state)) ?? [];
    });
}

/** No taint reaches a node that is replaced, so a rollout has given its pods the new template by then. */
function withoutRolledOut(view: View, { pools = [], apply = [] }: WhatIf, timers: Timers): Timers {
  const replaced = new Set(
    pools.flatMap(({ pool, nodes }) => (nodes === 'replaced' ? pool.nodes.map(({ name }) => name) : [])),
  );
  const rolled = new Set(apply.flatMap(({ record, keepsTemplate }) => (keepsTemplate ? [] : refKey(record))));
  if (replaced.size === 0 || rolled.size === 0) return timers;
  const evictions = timers.evictions.filter(
    ({ pod, node }) => !replaced.has(node) || !rolled.has(refKey(topOwnerOf(view, pod))),
  );
  return { ...timers, evictions };
}

export function* startOf(before: View, scenario: Scenario): Question<Start> {
  const { plan, lose, drain = [], nodes = [], apply = [] } = scenario;
  const given = withNodes(withApplied(withObjects(before, scenario), apply), nodes);
  const { changes, skipped } = plan
    ? nodeChangesOf(given, plan)
    : { changes: ownersChanges(given, scenario), skipped: [] };
  yield;
  const edited = changes.map(({ settled }) => settled);
  const tainted = withNodes(given, edited);
  const view = withNodes(tainted, cordoned(tainted, drain), lose);
  const names = new Set([...nodes, ...edited].map(({ name }) => name));
  const timers = yield* timersInSteps(
    before,
    changes.filter(({ settled }) => view.node(settled.name)),
  );
  const evictions = withDeviceEvictions(before, view, withoutRolledOut(before, scenario, timers).evictions);
  const touched = [...names].flatMap((name) => view.node(name) ?? []);
  return {
    scenario,
    before,
    view,
    changes,
    skipped,
    touched,
    timers: { ...timers, evictions },
  };
}
