import { groupsOf } from '../base/grouping.ts';
import { memoize } from '../base/memoize.ts';
import type { Question } from '../base/question.ts';
import { loadOf } from '../cluster/node-load.ts';
import type { View } from '../cluster/view.ts';
import { isDaemonPod } from '../kubernetes/controllers/successor.ts';
import { judge } from '../kubernetes/scheduler/judge.ts';
import { selectedAmong } from '../kubernetes/scheduler/node-subsets.ts';
import { podClassesOf, type PodClass } from '../kubernetes/scheduler/pod-classes.ts';
import type { Resources } from '../model/quantity.ts';
import type { Node, Pod } from '../model/records.ts';
import { nextNodeLike } from '../providers/pools/next-node.ts';
import { poolOf } from '../providers/pools/pools.ts';
import type { Start } from './scenario.ts';

/** So many more nodes like this one. */
export interface NodeOrder {
  readonly model: Node;
  readonly count: number;
}

/** What is left of a new node once its DaemonSets' pods are on it. */
function roomOn(view: View, model: Node): Resources {
  const daemons = loadOf(view.podsOn(model.name).filter(isDaemonPod));
  const used: Resources = { ...daemons.requests, pods: daemons.pods };
  const sizes = Object.entries({ pods: Infinity, ...model.allocatable });
  return Object.fromEntries(sizes.map(([name, size]) => [name, size - (used[name] ?? 0)]));
}

/** How many such nodes these pods need at the least. */
function nodesNeeded(room: Resources, classes: readonly PodClass[]): number {
  const { requests, pods } = loadOf(classes.flat());
  const isOneToANode = ([{ spec }]: PodClass): boolean =>
    spec.hostPorts.length > 0 ||
    spec.antiAffinity.some(({ topologyKey }) => topologyKey === 'kubernetes.io/hostname');
  return Math.max(
    1,
    ...Object.entries({ ...requests, pods }).map(([name, amount]) => Math.ceil(amount / (room[name] ?? 0))),
    ...classes.filter(isOneToANode).map(({ length }) => length),
  );
}

/**
 * The nodes to add for these unplaced pods, each like a node of the cluster.
 * The count is a lower bound. Models that the scenario leaves alone come first, so a lost zone is a last resort.
 */
export function* ordersFor(start: Start, view: View, pods: readonly Pod[]): Question<NodeOrder[]> {
  const { before } = start;
  const isAffected = (node: Node): number => Number(start.view.node(node.name) !== node);
  const shapeOf = (node: Node): string =>
    JSON.stringify([
      poolOf(before, node)?.id ?? node.taints,
      node.labels['topology.kubernetes.io/zone'],
      node.allocatable,
    ]);
  const modelsAmong = memoize((nodes: readonly Node[]) =>
    groupsOf(
      nodes.toSorted((a, b) => isAffected(a) - isAffected(b)),
      shapeOf,
    )
      .toSorted((a, b) => isAffected(a[0]) - isAffected(b[0]) || b.length - a.length)
      .map(([model]) => model),
  );
  const classes = podClassesOf(pods);
  const modelsFor = ([pod]: PodClass): readonly Node[] => modelsAmong(selectedAmong(before.nodes, pod.spec));
  const sampleOf = memoize((model: Node) => nextNodeLike(before, model, `${model.name}-sample`));
  const roomOf = memoize((model: Node) => roomOn(before, model));
  const withSamples = view.with({ nodes: [...new Set(classes.flatMap(modelsFor))].map(sampleOf) });
  const chosen = new Map<Node, PodClass[]>();
  for (const members of classes) {
    const judgement = judge(withSamples, members[0]);
    const takes = (model: Node): boolean =>
      judgement.fits(sampleOf(model)) && nodesNeeded(roomOf(model), [[members[0]]]) === 1;
    const models = modelsFor(members);
    const model = models.find((each) => chosen.has(each) && takes(each)) ?? models.find(takes);
    if (model) chosen.set(model, [...(chosen.get(model) ?? []), members]);
    yield;
  }
  return [...chosen].map(([model, taken]) => ({ model, count: nodesNeeded(roomOf(model), taken) }));
}
