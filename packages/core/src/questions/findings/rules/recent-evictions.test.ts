import { expect, test } from 'vitest';
import { answer } from '../../../base/question.ts';
import { clusterOf, node, NOW, taint } from '../../../testing/objects.ts';
import { findingsOf } from '../findings.ts';

const MAINT = taint('maint:NoExecute');

function found(taints, past) {
  const cluster = clusterOf([node('a', { taints }), node('b')]);
  cluster.setPast({ incidents: [], disputes: [], ...past });
  return answer(findingsOf(cluster.view())).filter(
    ({ rule }) => rule === 'recent-evictions' || rule === 'disputed-taint',
  );
}

test('a change that deleted pods is a warning with a fix while its taint stands, and a note after', () => {
  const workloads = [{ workload: { kind: 'Deployment', namespace: 'shop', name: 'web' }, pods: 200 }];
  const incidents = [
    { id: '1', time: NOW - 720_000, writer: 'kubectl-taint', taint: MAINT, nodes: ['a', 'b'], workloads },
  ];
  expect(found([MAINT], { incidents })).toMatchObject([
    {
      severity: 'warning',
      message:
        'maint:NoExecute was added to 2 nodes 12m ago by kubectl-taint, and deleted 200 pods of 1 workload.',
      edit: { nodes: ['a'], changes: [{ type: 'remove', key: 'maint' }] },
    },
  ]);
  expect(found([], { incidents })).toMatchObject([{ severity: 'info' }]);
  expect(found([MAINT], {})).toEqual([]);
});

test('a disputed taint names both writers', () => {
  const disputes = [{ taint: MAINT, nodes: ['a'], adders: ['operator'], removers: ['argocd'], rounds: 4 }];
  expect(found([], { disputes })[0].message).toMatch(
    /Node a up to 4 times.*added by operator, and removed by argocd/,
  );
});
