import { expect, it } from 'vitest';
import { workload } from '../../../testing/index.ts';
import { linter } from '../testing/lint.ts';

const find = linter('invalid-template');

function fixesFor(fields) {
  const web = workload('Deployment', 'web', { metadata: { uid: undefined } });
  Object.assign(web.spec.template.spec, fields);
  return find([], { written: [web] }).map(({ fix }) => fix);
}

it.each([
  [{ toleration: [] }, 'Write tolerations.'],
  [{ nodeselector: {} }, 'Write nodeSelector.'],
  [{ node_selectors: {} }, 'Write nodeSelector.'],
  [{ priorityClasName: 'high' }, 'Write priorityClassName.'],
  [{ tolerations: [{ key: 'a', efect: 'NoSchedule' }] }, 'Write effect.'],
  [{ containers: [{ name: 'a', resources: { request: {} } }] }, 'Write requests.'],
  [
    { affinity: { nodeAffinity: { requiredDuringSchedulingIgnoreDuringExection: {} } } },
    'Write requiredDuringSchedulingIgnoredDuringExecution.',
  ],
  [{ nodeAffinity: {} }, 'Move it to spec.template.spec.affinity.nodeAffinity.'],
  [{ containers: [{ name: 'a', nodeSelector: {} }] }, 'Move it to spec.template.spec.nodeSelector.'],
  [{ nodeSelector: { gpu: true } }, expect.stringContaining('quotes')],
])('finds %j', (fields, fix) => {
  expect(fixesFor(fields)).toEqual([fix]);
});

it('finds a workload with no template', () => {
  const web = workload('Deployment', 'web', { metadata: { uid: undefined } });
  delete web.spec.template;
  expect(find([], { written: [web] })[0].message).toContain('there is no pod spec');
});

it('is quiet about fields that it does not read, those of newer releases, and the keys of maps', () => {
  const containers = [{ name: 'a', resizePolicy: [], restartPolicyRules: [], resources: { claims: [] } }];
  const fields = {
    hostIPC: true,
    hostname: 'a',
    schedulingGroup: {},
    workloadRef: {},
    nodeSelector: { affinity: 'a' },
  };
  expect(fixesFor({ ...fields, containers })).toEqual([]);
});
