import { counted, listed } from '../../base/text/phrases.ts';
import { bareTaint, formatTaint } from '../../model/taints/identity.ts';
import type { Pool, PoolTaint } from '../../providers/pools/pool.ts';
import type { Redefinition } from '../../providers/pools/redefined.ts';
import type { PoolPair } from '../../questions/diff/pool-pairs.ts';
import { taintDifference } from '../../simulation/plan/apply-changes.ts';
import type { PoolChange } from '../schemas/diff.ts';

function nodesOf({ nodes }: Pool): string {
  return counted(nodes.length, 'node');
}

function propagationOf({ pool, taints }: Redefinition): string {
  const isIn = (list: readonly PoolTaint[], taint: PoolTaint): boolean =>
    list.some((each) => formatTaint(each) === formatTaint(taint) && each.propagation === taint.propagation);
  const changed = [
    ...taints.filter((taint) => !isIn(pool.taints, taint)),
    ...taintDifference(pool.taints, taints).removed,
  ];
  const sentence = (propagation: string, consequence: string): string[] => {
    const found = changed.filter((taint: PoolTaint) => taint.propagation === propagation).map(formatTaint);
    return found.length > 0 ? [`${propagation} (${listed(found)}): ${consequence}.`] : [];
  };
  return [
    ...sentence('Always', `Cluster API changes its ${nodesOf(pool)} in place, all at once`),
    ...sentence('OnInitialization', 'nodes that are initialised already stay as they are'),
  ].join(' ');
}

function detailOf(before: Pool, after: Pool, redefinition: Redefinition | undefined): string {
  if (!redefinition) return 'Judged by what most of its nodes have.';
  if (after.nodes.length === 0) return 'It has no nodes now.';
  if (redefinition.nodes === 'in-place') return propagationOf(redefinition);
  return `Karpenter replaces its ${nodesOf(before)}, at the pace of its disruption budgets. This shows the end state.`;
}

/** Nothing for a pool whose taints stay as they are. */
export function poolChangeOf({ name, before, after, redefinition }: PoolPair): PoolChange[] {
  const [was, is] = [before?.taints ?? [], redefinition?.taints ?? after?.taints ?? []];
  const change = (type: PoolChange['change'], { kind }: Pool, detail: string): PoolChange[] => [
    { name, kind, change: type, before: was.map(bareTaint), after: is.map(bareTaint), detail },
  ];
  if (!before) return after ? change('added', after, `It is new, with ${nodesOf(after)}.`) : [];
  if (!after) return change('removed', before, `It is gone, and had ${nodesOf(before)}.`);
  const { added, removed } = taintDifference(was, is);
  const isChanged =
    redefinition !== undefined ||
    (!after.declared && after.nodes.length > 0 && added.length + removed.length > 0);
  return isChanged ? change('changed', after, detailOf(before, after, redefinition)) : [];
}
