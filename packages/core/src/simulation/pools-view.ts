import { groupsOf } from '../base/grouping.ts';
import { memoize } from '../base/memoize.ts';
import type { View } from '../cluster/view.ts';
import type { Node, Plain } from '../model/records.ts';
import { poolsWithout } from '../providers/autoscalers/node-pools.ts';
import { ZONE } from '../providers/autoscalers/pool-requirements.ts';
import type { Start } from './scenario.ts';

/** A zone that loses all of its several nodes, while another keeps some, is taken to be down. */
function zonesDown(view: View, lost: readonly Node[]): string[] {
  const left = new Set(view.nodes.flatMap(({ labels }) => labels[ZONE] ?? []));
  return groupsOf(lost, ({ labels }) => labels[ZONE]).flatMap(([{ labels }, second]) => {
    const zone = labels[ZONE];
    return zone !== undefined && second && left.size > 0 && !left.has(zone) ? zone : [];
  });
}

function outside(pool: Plain<'NodePool'>, zones: readonly string[]): Plain<'NodePool'> {
  const { template } = pool.spec ?? {};
  const requirements = [
    ...(template?.spec?.requirements ?? []),
    { key: ZONE, operator: 'NotIn', values: zones },
  ];
  return {
    ...pool,
    spec: { ...pool.spec, template: { ...template, spec: { ...template?.spec, requirements } } },
  };
}

/** The cluster as the autoscalers know it. A lost node still tells what its pool makes, and its share of a limit is free. */
export const poolsView = memoize(({ before, view, scenario }: Start): View => {
  const lost = (scenario.lose ?? []).flatMap((name) => before.node(name) ?? []);
  if (lost.length === 0 || view.all('NodePool').size + view.all('ConfigMap').size === 0) return view;
  const down = zonesDown(view, lost);
  const pools = poolsWithout(view.with({ nodes: lost }), lost);
  return view.with({
    nodes: lost.filter(({ labels }) => !down.includes(labels[ZONE] ?? '')),
    objects: down.length > 0 ? pools.map((pool) => outside(pool, down)) : pools,
  });
});
