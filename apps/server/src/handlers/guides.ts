import type { guideRoutes } from '@taintmap/api';
import {
  firstOf,
  nodeGroupsOf,
  refOf,
  shownWorkloads,
  UserError,
  type Node,
  type View,
} from '@taintmap/core';
import {
  canDedicate,
  controlPlaneMove,
  dedicate,
  keySuggestions,
  labelSuggestions,
  retirement,
  zoneSuggestions,
} from '@taintmap/core/guides';
import { poolOf, poolsOf, poolTitle } from '@taintmap/core/pools';
import type { Handlers } from '../handler.ts';
import { requirePool } from './pools.ts';

const MOST = 200;

function holds(name: string, text: string): boolean {
  return name.toLowerCase().includes(text.trim().toLowerCase());
}

function nodeNamed(view: View, name: string): Node {
  const node = view.node(name);
  if (!node) throw new UserError('not-found', `There is no node named ${name}.`, 'Choose the nodes again.');
  return node;
}

export const guideHandlers: Handlers<typeof guideRoutes> = {
  'POST /sources/:source/plan/suggestions': async ({ body, planned }) => {
    const cluster = await planned(body.plan);
    return {
      keys: keySuggestions(cluster.nodes).slice(0, 2 * MOST),
      groups: nodeGroupsOf(cluster.nodes)
        .toSorted((a, b) => b.nodes.length - a.nodes.length)
        .slice(0, MOST)
        .map(({ id, taints, nodes }) => ({ id, taints, nodes: nodes.length })),
      pools: poolsOf(cluster)
        .filter(({ nodes }) => nodes.length > 0)
        .slice(0, MOST)
        .map((pool) => ({ id: pool.id, name: poolTitle(pool), nodes: pool.nodes.length })),
      zones: zoneSuggestions(cluster.nodes).slice(0, MOST),
      labels: labelSuggestions(cluster.nodes).slice(0, MOST),
    };
  },
  'POST /sources/:source/plan/nodes': async ({ body, planned }) => {
    const cluster = await planned(body.plan);
    return firstOf(
      cluster.nodes.filter(({ name }) => holds(name, body.text)),
      MOST,
      (node) => ({
        name: node.name,
        pool: poolOf(cluster, node)?.name,
        taints: node.taints.length,
        pods: cluster.podsOn(node.name).length,
      }),
    );
  },
  'POST /sources/:source/guides/workloads': ({ body, view }) =>
    firstOf(
      shownWorkloads(view()).filter((workload) => canDedicate(workload) && holds(workload.key, body.text)),
      MOST,
      refOf,
    ),
  'POST /sources/:source/guides/dedicate': async ({ body, planned, destination, ask }) => {
    const cluster = await planned(body.plan);
    const nodes = [...new Set(body.nodes)].map((name) => nodeNamed(cluster, name));
    return ask(dedicate(cluster, { ...body, nodes, destination }));
  },
  'POST /sources/:source/guides/control-plane': async ({ body, planned, destination, ask }) =>
    ask(controlPlaneMove(await planned(body.plan), destination)),
  'POST /sources/:source/guides/retire': ({ body, view, destination }) =>
    retirement(requirePool(view(), body.pool), destination),
};
