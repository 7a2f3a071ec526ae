import { expect, test } from 'vitest';
import { answer } from '../../base/question.ts';
import { node, pod, viewOf, workload } from '../../testing/objects.ts';
import { Explainer, resolveName, subjectsOf } from './index.ts';
import { event } from './testing/objects.ts';

const objects = [
  node('a', { taints: ['pool=db:NoSchedule'] }),
  pod('waiting'),
  pod('running', { node: 'a' }),
  workload('StatefulSet', 'app', { metadata: { uid: 'stored' } }),
  workload('Deployment', 'next'),
];
const refusal = event('StatefulSet', 'app', 'FailedCreate', 'exceeded quota: compute');

test.each([
  ['waiting', 'unschedulable', true],
  ['running', 'bound', true],
  ['deploy/next', 'unschedulable', true],
  // Only the event tells that no toleration would help.
  ['sts/app', 'invalid', false],
])('%s is explained alike whether its events come before the work or after it', (name, state, hasFixes) => {
  const view = viewOf(objects);
  const events = [...viewOf([refusal]).all('Event').values()];
  const [subject] = subjectsOf(view, resolveName(view, name));
  const late = new Explainer(view);
  answer(late.prepare(subject));
  late.useEvents(events);
  const explanation = late.explain(subject);
  expect([explanation.state, explanation.fixes.length > 0]).toEqual([state, hasFixes]);
  expect(explanation).toEqual(new Explainer(view, { events }).explain(subject));
});
