import { describe, expect, it } from 'vitest';
import { answer } from '../../base/question.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { parseTaintInput } from '../../simulation/plan/index.ts';
import { node, nodePool, pod, taint, viewOf, workload } from '../../testing/index.ts';
import { withPlan } from '../../testing/plans.ts';
import {
  changesForOwners,
  findNodes,
  listCatalogue,
  listPools,
  listTaints,
  nodeDetail,
  stagingOf,
  taintDetail,
} from './index.ts';

const DB = 'dedicated=db:NoSchedule';
const UNREACHABLE = 'node.kubernetes.io/unreachable:NoSchedule';
const labels = { 'karpenter.sh/nodepool': 'db' };
const view = viewOf([
  nodePool('db', { taints: [taint(DB)] }),
  node('db-1', { labels, taints: [DB] }),
  node('db-2', { labels, taints: [DB, UNREACHABLE], conditions: { Ready: 'Unknown' } }),
  node('db-3', { labels }),
  node('old-1', { taints: ['ToBeDeletedByClusterAutoscaler=1:NoSchedule'] }),
  node('old-2', { taints: ['ToBeDeletedByClusterAutoscaler=2:NoSchedule'] }),
  workload('StatefulSet', 'postgres', { tolerations: [{ key: 'dedicated', value: 'db' }] }),
  workload('DaemonSet', 'logs', { tolerations: [{ operator: 'Exists' }] }),
  pod('stray', { node: 'db-1' }),
]);
const ALL = { offset: 0, limit: 50 };
const UNSTAGED = stagingOf(view);

function planOf(names, edit) {
  const nodes = names.map((name) => ({ name, uid: `uid-${name}` }));
  return { version: 1, cluster: '', edits: [{ nodes, changes: parseTaintInput(edit).changes }] };
}

function staged(names, edit) {
  const plan = planOf(names, edit);
  return stagingOf(view, withPlan(view, plan), plan);
}

describe('the list of taints', () => {
  it("puts faults first, and the autoscaler's timestamps on one line", () => {
    const { items } = answer(listTaints(UNSTAGED, ALL));
    expect(items.map(({ id, capacity }) => [id, capacity.nodes])).toEqual([
      [UNREACHABLE, 1],
      ['ToBeDeletedByClusterAutoscaler:NoSchedule', 2],
      [DB, 2],
    ]);
  });

  it("gives a taint's capacity, its owner and who tolerates it", () => {
    expect(answer(taintDetail(UNSTAGED, DB))).toMatchObject({
      capacity: { pods: 1, allocatable: { cpu: 8000 } },
      removal: { items: [{ owner: 'Karpenter NodePool db', nodes: 2 }] },
      toleratedBy: { byKey: 1, byWildcard: 1 },
      workloads: { items: [{ name: 'postgres' }, { name: 'logs' }] },
    });
  });

  it('keeps a taint that the plan takes off its last node', () => {
    const { items } = answer(
      listTaints(staged(['db-1', 'db-2'], 'dedicated-'), { ...ALL, text: 'DEDICATED' }),
    );
    expect(items).toMatchObject([{ nodesBefore: 2, capacity: { nodes: 0 } }]);
  });

  it("counts the catalogue's taints here", () => {
    const here = listCatalogue(view).filter(({ nodes }) => nodes > 0);
    expect(here.map(({ nodes }) => nodes)).toEqual([1, 2]);
  });
});

describe('the list of nodes', () => {
  it.each([
    [{ state: 'unhealthy' }, ['db-2']],
    [{ state: 'drifted' }, ['db-3']],
    [{ taint: 'ToBeDeletedByClusterAutoscaler:NoSchedule' }, ['old-1', 'old-2']],
    [{ pool: 'karpenter/db', state: 'tainted' }, ['db-1', 'db-2']],
    [{ selector: '!karpenter.sh/nodepool', text: '-2' }, ['old-2']],
  ])('filters by %j', (filter, names) => {
    expect(findNodes(UNSTAGED, filter).map(({ name }) => name)).toEqual(names);
  });

  it('keeps a node that a staged edit takes out of the filter', () => {
    expect(findNodes(staged(['db-1'], 'dedicated-'), { taint: DB })).toHaveLength(2);
  });

  it('marks each staged chip, and says whether it lasts', () => {
    const { chips } = nodeDetail(staged(['db-2'], `hold:NoSchedule ${UNREACHABLE}-`), 'db-2');
    expect(
      chips.map((chip) => [
        formatTaint(chip.taint),
        chip.staged,
        chip.lasting.reverted,
        chip.lasting.nextNode,
      ]),
    ).toEqual([
      ['hold:NoSchedule', 'added', false, 'missing'],
      [DB, undefined, false, 'returns'],
      [UNREACHABLE, 'removed', true, undefined],
    ]);
  });

  it('shows a pod that could not return', () => {
    expect(nodeDetail(UNSTAGED, 'db-1').podList.items).toMatchObject([{ name: 'stray', verdict: 'blocked' }]);
  });
});

describe('pools', () => {
  it('shows the drift that a plan would cause, beside the drift there is', () => {
    const { items, nodesWithoutPool } = listPools(staged(['db-1'], 'dedicated-'), ALL);
    expect(items[0].drifted.items).toMatchObject([
      { node: 'db-1', staged: true },
      { node: 'db-3', staged: false },
    ]);
    expect(nodesWithoutPool).toBe(2);
  });

  it.each([
    ['a new taint', 'db-1', 'hold:NoSchedule', [[{ type: 'add', taint: taint('hold:NoSchedule') }]]],
    ['an edit that mends drift', 'db-3', DB, []],
    ['a condition taint', 'db-2', `${UNREACHABLE}-`, []],
  ])("gives the owner's share of %s", (_, name, edit, changes) => {
    expect([...changesForOwners(view, planOf([name], edit)).values()]).toEqual(changes);
  });
});
