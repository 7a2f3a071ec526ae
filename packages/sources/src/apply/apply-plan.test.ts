import { answer } from '@taintmap/core';
import { impactOf } from '@taintmap/core/impact';
import { node, planOf, pod, viewOf } from '@taintmap/core/testing';
import { expect, it } from 'vitest';
import { applyPlan, consentTo } from './index.ts';

/** The replacement of the one pod on `a` takes all of `b`. */
function viewWith(victims) {
  const on = (name, owner, cpu, priority) => ({ node: name, owner, requests: { cpu }, priority });
  const train = Array.from({ length: victims }, (_, at) =>
    pod(`train-${at}`, on('b', 'ReplicaSet/train', '500m', 0)),
  );
  return viewOf([node('a'), node('b'), pod('serve-0', on('a', 'ReplicaSet/serve', '4', 10)), ...train]);
}

it('stops before any write when the plan has come to preempt clearly more than was confirmed', async () => {
  const plan = planOf(['a', 'x:NoExecute']);
  const [then, now] = [viewWith(1), viewWith(6)];
  const source = {
    view: () => now,
    status: () => ({ ready: true, freshness: { state: 'live' }, edit: { allowed: true } }),
    writer: {
      identity: async () => ({ id: plan.cluster }),
      read: async (name) => now.node(name),
      write: async () => ({ type: 'written' }),
    },
  };
  const [confirmed, impact] = [consentTo(answer(impactOf(then, plan))), answer(impactOf(now, plan))];
  expect(await applyPlan({ source, impact, confirmed })).toMatchObject({
    id: null,
    outcome: 'preview-again',
    message: expect.stringContaining('at least 7 pods, where the preview showed 2'),
  });
});
