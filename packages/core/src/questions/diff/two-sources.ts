import type { Question } from '../../base/question.ts';
import { sameValue } from '../../base/same-value.ts';
import { UserError } from '../../base/user-error.ts';
import { coverageGap } from '../../cluster/coverage.ts';
import type { View } from '../../cluster/view.ts';
import { findWorkload, workloadsOf } from '../../cluster/workloads.ts';
import { changedNode, changedPod } from '../../model/layout.ts';
import type { Controller, Node, Plain, Pod } from '../../model/records.ts';
import { poolOf } from '../../providers/pools/pools.ts';
import { redefinedTaints } from '../../providers/pools/redefined.ts';
import type { NodeState } from '../../simulation/plan/apply-changes.ts';
import { startOf, type WhatIf } from '../../simulation/scenario.ts';
import type { Comparison } from './comparison.ts';
import { poolPairsOf, type PoolPair } from './pool-pairs.ts';
import { choosesAlike, samplesOf } from './samples.ts';

/** The old pods where they are, as the new side has their workloads: without those that are gone, and with new tolerations and selectors. */
function* withNewWorkloads(old: View, next: View): Question<View> {
  const [removePods, addPods, controllers]: [Pod[], Pod[], Controller[]] = [[], [], []];
  for (const workload of workloadsOf(old)) {
    const successor = findWorkload(next, workload);
    const [was, is] = successor ? samplesOf(old, workload, next, successor) : [];
    // A pod with no owner may be gone just because a taint deleted it.
    const isGone = !successor && workload.kind !== 'Pod' && next.isComplete('Pod', workload.namespace);
    const spec = was && is && !choosesAlike(was, is) ? is.spec : undefined;
    for (const pod of isGone || spec ? workload.podGroups.flat() : []) {
      removePods.push(pod);
      if (spec) addPods.push(changedPod(pod, { spec }));
    }
    if (spec && successor?.controller) controllers.push(successor.controller);
    yield;
  }
  return removePods.length > 0 ? old.with({ removePods, addPods, controllers }) : old;
}

/** Nodes of one name are one node. A pool's other nodes come and go, so they count only where the pool does, or grows. */
function nodeScenario(old: View, next: View, pools: readonly PoolPair[]): WhatIf {
  const states = new Map<string, NodeState>();
  const nodes: Node[] = [];
  for (const node of old.nodes) {
    const namesake = next.node(node.name);
    if (!namesake) continue;
    states.set(node.name, namesake);
    if (!sameValue(node.labels, namesake.labels)) nodes.push(changedNode(node, { labels: namesake.labels }));
  }
  const only = (these: readonly Node[] = [], other: View): Node[] =>
    these.filter(({ name }) => !other.node(name));
  const lost = only(old.nodes, next).filter((node) => !poolOf(old, node));
  nodes.push(...only(next.nodes, old).filter((node) => !poolOf(next, node)));
  for (const { before, after } of pools) {
    const [gone, come] = [only(before?.nodes, next), only(after?.nodes, old)];
    nodes.push(...come.slice(gone.length));
    if (!after) lost.push(...gone);
    if (!before || !after || (!after.declared && after.nodes.length === 0)) continue;
    for (const node of gone) {
      const taints = redefinedTaints(node, { pool: before, taints: after.taints, nodes: 'replaced' });
      states.set(node.name, { taints, unschedulable: node.unschedulable });
    }
  }
  return { states, nodes, lose: lost.map(({ name }) => name) };
}

/** A NodePool that is gone makes no more nodes. */
function nodePoolsOf(old: View, next: View): Plain[] {
  const gone = [...old.all('NodePool').values()].filter(
    ({ name }) => !next.get('NodePool', name) && next.isComplete('NodePool'),
  );
  return [...next.all('NodePool').values(), ...gone.map((pool) => ({ ...pool, deleting: old.now }))];
}

/** A rule that is gone taints nothing. */
function taintRulesOf(old: View, next: View): Plain[] {
  const gone = [...old.all('DeviceTaintRule').values()].filter(
    ({ name }) => !next.get('DeviceTaintRule', name) && next.isComplete('DeviceTaintRule'),
  );
  return [...next.all('DeviceTaintRule').values(), ...gone.map((rule) => ({ ...rule, spec: undefined }))];
}

/** What the new side's taints, pools and tolerations would do to the pods of the old. */
export function* compareSources(old: View, next: View): Question<Comparison> {
  if ((old.nodes.length === 0) !== (next.nodes.length === 0)) {
    throw new UserError(
      'invalid-input',
      `The ${old.nodes.length === 0 ? 'old' : 'new'} side has no nodes, so it is no cluster to compare with the other.`,
      'To see what manifests would do to a cluster, use taintmap diff -f PATH with --base DUMP or --context NAME.',
    );
  }
  const pools = poolPairsOf(old, next);
  const redefined = pools.flatMap(({ redefinition }) => redefinition ?? []);
  const onNewNodes = pools.flatMap(({ redefinition, after }) =>
    redefinition && after ? [{ ...redefinition, pool: { ...redefinition.pool, nodes: after.nodes } }] : [],
  );
  const doubts = (['Node', 'Pod'] as const).flatMap((kind) => {
    const gap = old.isComplete(kind) ? coverageGap(next.coverage(kind)) : undefined;
    return gap
      ? [`Not every ${kind.toLowerCase()} of the new side can be seen: ${gap.replace(/\.$/, '')}.`]
      : [];
  });
  return {
    type: 'two-sources',
    before: old,
    after: (yield* startOf(next, { pools: onNewNodes })).view,
    pools,
    start: yield* withNewWorkloads(old, next),
    scenario: {
      ...nodeScenario(old, next, pools),
      pools: redefined,
      objects: [...nodePoolsOf(old, next), ...taintRulesOf(old, next)],
    },
    doubts,
    notes: [],
  };
}
