import { firstShown } from '../../cluster/audience.ts';
import { quoted } from '../../cluster/foreign-text.ts';
import { topOwnerOf } from '../../cluster/workloads.ts';
import { changedNode } from '../../model/layout.ts';
import { compareRefs } from '../../model/object.ts';
import { conditionOf, type Node } from '../../model/records.ts';
import { matchesSelector } from '../../model/selectors/label-selector.ts';
import { parseSelector } from '../../model/selectors/parse-selector.ts';
import type { Taint } from '../../model/taint.ts';
import { bareTaint, classOfTaint, formatTaint, taintId } from '../../model/taints/identity.ts';
import { verdictOf } from '../../model/taints/verdict.ts';
import { isBeingDeleted, taintAge } from '../../providers/catalogue/index.ts';
import { durabilityOf, nodeDrift, nodeOwnership, poolOf } from '../../providers/pools/index.ts';
import type { NodeDetail, TaintedNode, TaintOnNode } from '../../reports/schemas/taints.ts';
import { capacityOf } from './capacity.ts';
import { textFilter } from './listing.ts';
import { describeOwnership, poolName } from './pool-list.ts';
import type { Staging } from './staging.ts';

const MOST_PODS = 300;

type NodeState = 'tainted' | 'untainted' | 'unhealthy' | 'cordoned' | 'drifted' | 'staged';

export interface NodeFilter {
  readonly text?: string | undefined;
  readonly selector?: string | undefined;
  /** In kubectl's form. */
  readonly taint?: string | undefined;
  /** Its ID. */
  readonly pool?: string | undefined;
  readonly state?: NodeState | undefined;
}

/** Add-ons report health as well as trouble with `True`, so only the names that tell of trouble count. */
function troublesOf(node: Node): string[] {
  return node.conditions.flatMap(({ type = '', status }) =>
    status === 'True' && /(Pressure|Unavailable|Problem|Deadlock|Unhealthy)$/.test(type) ? [type] : [],
  );
}

function isDrifted({ current }: Staging, node: Node): boolean {
  const pool = poolOf(current, node);
  return pool !== undefined && nodeDrift(current, pool, node) !== undefined;
}

function isInState(staging: Staging, node: Node, state: NodeState): boolean {
  switch (state) {
    case 'tainted':
      return node.taints.length > 0;
    case 'untainted':
      return node.taints.length === 0;
    case 'unhealthy':
      return (conditionOf(node, 'Ready')?.status ?? 'True') !== 'True' || troublesOf(node).length > 0;
    case 'cordoned':
      return node.unschedulable;
    case 'drifted':
      return isDrifted(staging, node);
    case 'staged':
      return staging.changes.has(node.name);
  }
}

/** A node that a staged edit takes out of the filter stays in it, so that the change can be seen. */
export function findNodes(staging: Staging, { text, selector = '', taint, pool, state }: NodeFilter): Node[] {
  const matches = textFilter(text);
  const labels = parseSelector(selector);
  const passes = (node: Node): boolean =>
    matchesSelector(labels, node.labels) &&
    (!pool || poolOf(staging.current, node)?.id === pool) &&
    (!taint || node.taints.some((held) => formatTaint(classOfTaint(held)) === taint)) &&
    (!state || isInState(staging, node, state)) &&
    matches(() => [node.name, poolOf(staging.current, node)?.name, ...node.taints.map(formatTaint)]);
  return staging.planned.nodes.filter((node) => {
    const before = staging.changes.get(node.name)?.before;
    return passes(node) || (before !== undefined && passes(before));
  });
}

function holds({ taints }: Node, taint: Taint): boolean {
  return taints.some((held) => taintId(held) === taintId(taint) && held.value === taint.value);
}

/** An edit that a controller would undo is still marked, and its chip says that it will not last. */
function chipsOf({ current, changes }: Staging, node: Node): TaintOnNode[] {
  const { before = node, written = node } = changes.get(node.name) ?? {};
  const subject = changedNode(before, { unschedulable: node.unschedulable });
  const added = [...written.taints, ...node.taints.filter((taint) => !holds(written, taint))].filter(
    (taint) => !holds(before, taint),
  );
  const chipFor = (taint: Taint): TaintOnNode => {
    const isRemoved = !holds(written, taint) || !holds(node, taint);
    const lasting = durabilityOf(current, subject, 'remove', taint);
    return {
      taint: bareTaint(taint),
      staged: isRemoved ? 'removed' : undefined,
      lasting,
      age: taintAge(current, before, taint),
    };
  };
  return [
    ...added.map((taint): TaintOnNode => ({
      taint: bareTaint(taint),
      staged: 'added',
      lasting: durabilityOf(current, subject, 'add', taint),
      age: undefined,
    })),
    ...before.taints.map(chipFor),
  ];
}

/** `node` is from the planned view. */
export function nodeRow(staging: Staging, node: Node): TaintedNode {
  const pool = poolOf(staging.current, node);
  return {
    name: node.name,
    pool: pool && poolName(pool),
    ready: conditionOf(node, 'Ready')?.status,
    troubles: troublesOf(node),
    cordoned: node.unschedulable,
    cordonStaged: node.unschedulable !== (staging.changes.get(node.name)?.before ?? node).unschedulable,
    deleting: isBeingDeleted(node),
    drifted: isDrifted(staging, node),
    pods: staging.planned.podsOn(node.name).length,
    chips: chipsOf(staging, node),
  };
}

export function nodeDetail(staging: Staging, name: string): NodeDetail | undefined {
  const { current, planned } = staging;
  const node = planned.node(name);
  if (!node) return undefined;
  const pool = poolOf(current, node);
  const pods = planned
    .podsOn(name)
    .toSorted(compareRefs)
    .map((pod) => ({
      namespace: pod.namespace,
      name: pod.name,
      workload: topOwnerOf(planned, pod),
      ...verdictOf(pod.spec.tolerations, node.taints),
    }));
  return {
    ...nodeRow(staging, node),
    labels: node.labels,
    conditions: node.conditions.map((each) =>
      each.message ? { ...each, message: quoted(planned, each.message) } : each,
    ),
    capacity: capacityOf(planned, [node]),
    missing: (pool && nodeDrift(current, pool, node)?.missing) ?? [],
    ownership: describeOwnership(nodeOwnership(current, node)),
    podList: firstShown(planned.audience, pods, MOST_PODS, (pod) => pod),
  };
}
