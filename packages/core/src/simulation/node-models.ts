import { groupsOf } from '../base/grouping.ts';
import { memoize } from '../base/memoize.ts';
import type { Question } from '../base/question.ts';
import { loadOf } from '../cluster/node-load.ts';
import type { View } from '../cluster/view.ts';
import { daemonOverhead } from '../kubernetes/controllers/daemon-templates.ts';
import { judge } from '../kubernetes/scheduler/judge.ts';
import { selectedAmong } from '../kubernetes/scheduler/node-subsets.ts';
import type { PodClass } from '../kubernetes/scheduler/pod-classes.ts';
import type { Resources } from '../model/quantity.ts';
import type { Node, Pod } from '../model/records.ts';
import { ZONE } from '../providers/autoscalers/pool-requirements.ts';
import { nextNodeLike } from '../providers/pools/next-node.ts';
import { poolOf } from '../providers/pools/pools.ts';
import type { Start } from './scenario.ts';

/** So many more nodes like this one. */
export interface NodeOrder {
  readonly model: Node;
  readonly count: number;
}

/** What is left of a new node once its DaemonSets' pods are on it. */
function roomOn(view: View, node: Node, model: Node): Resources {
  const used = daemonOverhead(view, node, model.name);
  const sizes = Object.entries({ pods: Infinity, ...node.allocatable });
  return Object.fromEntries(sizes.map(([name, size]) => [name, size - (used[name] ?? 0)]));
}

/** How many such nodes these pods need at the least. */
function nodesNeeded(room: Resources, classes: readonly PodClass[]): number {
  const { requests, pods } = loadOf(classes.flat());
  const isOneToANode = ([{ spec }]: PodClass): boolean =>
    spec.hostPorts.length > 0 ||
    spec.antiAffinity.some(({ topologyKey }) => topologyKey === 'kubernetes.io/hostname');
  const perNode = ([{ spec }]: PodClass): number =>
    Math.min(
      ...Object.entries(spec.requests).map(([name, amount]) =>
        amount ? Math.floor((room[name] ?? 0) / amount) : Infinity,
      ),
    );
  return Math.max(
    1,
    ...classes.map((members) => Math.ceil(members.length / perNode(members))),
    ...Object.entries({ ...requests, pods }).map(
      ([name, amount]) => amount && Math.ceil(amount / (room[name] ?? 0)),
    ),
    ...classes.filter(isOneToANode).map(({ length }) => length),
  );
}

/** The cluster's own nodes as models for a pod. Those that the scenario leaves alone come first, so a lost zone is a last resort. */
export function existingModels(start: Start): (pod: Pod) => readonly Node[] {
  const { before } = start;
  const isAffected = (node: Node): number => Number(start.view.node(node.name) !== node);
  const shapeOf = (node: Node): string =>
    JSON.stringify([poolOf(before, node)?.id ?? node.taints, node.labels[ZONE], node.allocatable]);
  const modelsAmong = memoize((nodes: readonly Node[]) =>
    groupsOf(
      nodes.toSorted((a, b) => isAffected(a) - isAffected(b)),
      shapeOf,
    )
      .toSorted((a, b) => isAffected(a[0]) - isAffected(b[0]) || b.length - a.length)
      .map(([model]) => model),
  );
  return ({ spec }) => modelsAmong(selectedAmong(before.nodes, spec));
}

function isSpreadOverZones({ spec }: Pod): boolean {
  const hard = spec.fields.topologySpreadConstraints?.filter(
    (each) => each.whenUnsatisfiable === 'DoNotSchedule',
  );
  return [...(hard ?? []), ...spec.antiAffinity].some(({ topologyKey }) => topologyKey === ZONE);
}

/**
 * The nodes to add for these pods, which have no place in `view`. The count is a lower bound. `home` is the view in
 * which the models' pools and the DaemonSets are looked up.
 */
export function* ordersFor(
  home: View,
  view: View,
  classes: readonly PodClass[],
  modelsFor: (pod: Pod) => readonly Node[],
): Question<NodeOrder[]> {
  const sampleOf = memoize((model: Node) => nextNodeLike(home, model, `${model.name}-sample`));
  const roomOf = memoize((model: Node) => roomOn(home, sampleOf(model), model));
  const all = new Set<Node>();
  for (const [pod] of classes) {
    for (const model of modelsFor(pod)) all.add(model);
    yield;
  }
  if (all.size === 0) return [];
  const withSamples = view.with({ nodes: [...all].map(sampleOf) });
  const chosen = new Map<Node, PodClass[]>();
  for (const members of classes) {
    const [pod] = members;
    const judgement = judge(withSamples, pod);
    const takes = (model: Node): boolean =>
      judgement.fits(sampleOf(model)) && nodesNeeded(roomOf(model), [[pod]]) === 1;
    const models = modelsFor(pod).toSorted((a, b) => Number(chosen.has(b)) - Number(chosen.has(a)));
    // Pods that must spread need a share of the nodes in each zone that takes them.
    const takers = isSpreadOverZones(pod)
      ? groupsOf(models.filter(takes), ({ labels }) => labels[ZONE]).map(([model]) => model)
      : [models.find(takes) ?? []].flat();
    for (const [index, model] of takers.entries()) {
      const [first, ...more] = members.filter((_, at) => at % takers.length === index);
      if (first) chosen.set(model, [...(chosen.get(model) ?? []), [first, ...more]]);
    }
    yield;
  }
  return [...chosen].map(([model, taken]) => ({ model, count: nodesNeeded(roomOf(model), taken) }));
}
