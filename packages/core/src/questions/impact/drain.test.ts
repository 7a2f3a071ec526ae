import { describe, expect, it } from 'vitest';
import { answer } from '../../base/question.ts';
import { node, pod, viewOf } from '../../testing/objects.ts';
import { drainPreview } from './drain.ts';
import { budget } from './testing/preview.ts';

const replicas = [1, 2].map((index) =>
  pod(`web-${index}`, { node: 'a', owner: 'ReplicaSet/web', labels: { app: 'web' } }),
);

function drain(objects) {
  const view = viewOf([node('a'), ...objects]);
  return answer(drainPreview(view, [view.node('a')], 10, { context: 'prod' }));
}

describe('drainPreview', () => {
  it.each([
    ['allows', [node('b'), budget('web', { maxUnavailable: 2 })]],
    ['slows', [node('b'), budget('web', { maxUnavailable: 1 })]],
    ['blocks', [node('b'), budget('web', { maxUnavailable: 0 })]],
    ['blocks', [budget('web', { maxUnavailable: 1 })]],
  ])('says that a budget %s the drain (case %#)', (outcome, objects) => {
    expect(drain([...replicas, ...objects]).budgets.items).toMatchObject([{ outcome }]);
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
