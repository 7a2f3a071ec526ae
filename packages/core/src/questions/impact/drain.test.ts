import { describe, expect, it } from 'vitest';
import { answer } from '../../base/question.ts';
import { node, pod, viewOf } from '../../testing/objects.ts';
import { drainPreviewOf } from '../../reports/impact/what-if-report.ts';
import { checkOf } from './check.ts';
import { impactOf } from './impact.ts';
import { budget } from './testing/preview.ts';

const replicas = [1, 2].map((index) =>
  pod(`web-${index}`, { node: 'a', owner: 'ReplicaSet/web', labels: { app: 'web' } }),
);

function drain(objects) {
  const view = viewOf([node('a'), ...objects]);
  return answer(
    drainPreviewOf(answer(impactOf(view, undefined, { drain: ['a'] })), [view.node('a')], 10, {
      context: 'prod',
    }),
  );
}

it.each([
  ['pass', { state: 'unknown', reason: 'the files hold none' }],
  ['unknown', { state: 'unknown', reason: 'list poddisruptionbudgets is forbidden' }],
  ['unknown', { state: 'partial', reason: 'budgets.yaml could not be read' }],
])('the check of a drain on files is %s where its budgets are %j', (check, PodDisruptionBudget) => {
  const options = { source: 'files', coverage: { PodDisruptionBudget } };
  const view = viewOf([node('a'), node('b'), ...replicas], options);
  expect(checkOf(answer(impactOf(view, undefined, { drain: ['a'] })))).toBe(check);
});

describe('drainPreview', () => {
  it.each([
    ['allows', [node('b'), budget('web', { maxUnavailable: 2 })]],
    ['slows', [node('b'), budget('web', { maxUnavailable: 1 })]],
    ['blocks', [node('b'), budget('web', { maxUnavailable: 0 })]],
    ['blocks', [budget('web', { maxUnavailable: 1 })]],
  ])('says that a budget %s the drain (case %#)', (outcome, objects) => {
    expect(drain([...replicas, ...objects]).budgets.items).toMatchObject([{ outcome }]);
  });

  const unready = { conditions: [{ type: 'Ready', status: 'False' }] };
  const web = (name, on, status?) =>
    pod(name, { node: on, owner: 'ReplicaSet/web', labels: { app: 'web' }, status });

  it.each([
    ['goes while the budget is met', 'allows', { minAvailable: 1 }, [web('well', 'b')]],
    ['stays while it is not', 'blocks', { minAvailable: 2 }, [web('well', 'b')]],
    [
      'always goes where the policy says so',
      'allows',
      { minAvailable: 2, unhealthyPodEvictionPolicy: 'AlwaysAllow' },
      [],
    ],
  ])('a pod that is not Ready %s', (_, outcome, spec, others) => {
    const objects = [node('b'), web('sick', 'a', unready), ...others, budget('web', spec)];
    expect(drain(objects).budgets.items).toMatchObject([{ outcome }]);
  });

  it('is blocked by a pod under two budgets', () => {
    const second = {
      ...budget('web', { maxUnavailable: 2 }),
      metadata: { name: 'other', namespace: 'default' },
    };
    const { budgets } = drain([node('b'), ...replicas, budget('web', { maxUnavailable: 2 }), second]);
    expect(budgets.items).toMatchObject([{ outcome: 'blocks' }, { outcome: 'blocks' }]);
  });

  it('leaves DaemonSet pods, and leaves to the operator the flags that lose something', () => {
    const scratch = pod('scratch', { node: 'a', volumes: [{ name: 'd', emptyDir: {} }] });
    expect(drain([scratch, pod('agent', { node: 'a', owner: 'DaemonSet/agent' })])).toMatchObject({
      pods: 1,
      daemonPods: 1,
      command: 'kubectl --context=prod drain a --ignore-daemonsets',
      flags: [{ flag: '--force' }, { flag: '--delete-emptydir-data' }],
    });
  });
});
