import { listed } from '../../base/text/phrases.ts';
import { UserError } from '../../base/user-error.ts';
import { nodeGroupsOf } from '../../cluster/node-groups.ts';
import type { View } from '../../cluster/view.ts';
import type { Node } from '../../model/records.ts';
import { matchesSelector } from '../../model/selectors/label-selector.ts';
import { parseSelector } from '../../model/selectors/parse-selector.ts';
import type { Taint } from '../../model/taint.ts';
import { classOfTaint, formatTaint } from '../../model/taints/identity.ts';
import { poolsOf } from '../../providers/pools/pools.ts';
import type { NamedNodes } from './taint-command.ts';

export type NodeChoice =
  | NamedNodes
  | { readonly by: 'group'; readonly id: string }
  /** A pool's ID, or its name. */
  | { readonly by: 'pool'; readonly pool: string }
  /** Without `value`, any value. An empty one also stands for any timestamp of the autoscaler's. */
  | { readonly by: 'taint'; readonly key: string; readonly value?: string; readonly effect?: string };

export interface ChosenNodes {
  readonly nodes: readonly Node[];
  readonly chosenBy: string;
  /** Names that no node has. */
  readonly missing: readonly string[];
}

export const ZONE_LABEL = 'topology.kubernetes.io/zone';

export function zoneSelector(zone: string): string {
  return `${ZONE_LABEL}=${zone}`;
}

function byGroup(view: View, id: string): ChosenNodes {
  const group = nodeGroupsOf(view.nodes).find((each) => each.id === id);
  if (!group)
    throw new UserError('not-found', 'No node has those taints any more.', 'Choose the nodes again.');
  const taints = listed(group.taints.map(formatTaint));
  return { nodes: group.nodes, chosenBy: taints ? `nodes with ${taints}` : 'untainted nodes', missing: [] };
}

function byPool(view: View, wanted: string): ChosenNodes {
  const pools = poolsOf(view);
  const exact = pools.filter(({ id }) => id === wanted);
  const [pool, ...others] = exact.length > 0 ? exact : pools.filter(({ name }) => name === wanted);
  if (!pool)
    throw new UserError('not-found', `There is no pool ${wanted}.`, 'Choose one from the Taints screen.');
  if (others.length > 0) {
    const ids = [pool, ...others].map(({ id }) => id).join(', ');
    throw new UserError(
      'invalid-input',
      `Several pools are named ${wanted}.`,
      `Choose one by its ID: ${ids}.`,
    );
  }
  return { nodes: pool.nodes, chosenBy: `pool ${pool.name}`, missing: [] };
}

export function chooseNodes(view: View, choice: NodeChoice): ChosenNodes {
  switch (choice.by) {
    case 'all':
      return { nodes: view.nodes, chosenBy: 'all nodes', missing: [] };
    case 'group':
      return byGroup(view, choice.id);
    case 'pool':
      return byPool(view, choice.pool);
    case 'names': {
      const names = [...new Set(choice.names)].toSorted();
      const nodes = names.flatMap((name) => view.node(name) ?? []);
      const missing = names.filter((name) => !view.node(name));
      return { nodes, chosenBy: listed(nodes.map(({ name }) => name)), missing };
    }
    case 'selector': {
      const selector = parseSelector(choice.selector);
      const nodes = view.nodes.filter(({ labels }) => matchesSelector(selector, labels));
      return { nodes, chosenBy: choice.selector.slice(0, 1000), missing: [] };
    }
    case 'taint': {
      const { key, value, effect } = choice;
      const matches = (taint: Taint): boolean =>
        taint.key === key &&
        (effect ?? taint.effect) === taint.effect &&
        (value === undefined || [taint, classOfTaint(taint)].some((it) => value === (it.value ?? '')));
      const chosenBy = `nodes with ${key}${value ? `=${value}` : ''}${effect ? `:${effect}` : ''}`;
      return { nodes: view.nodes.filter(({ taints }) => taints.some(matches)), chosenBy, missing: [] };
    }
  }
}
