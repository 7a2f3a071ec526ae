import { expect, it } from 'vitest';
import { node, pod, workload } from '../../../testing/index.ts';
import { lint, linter } from '../testing/lint.ts';

const find = linter('legacy-annotation');
const annotated = (name, value) => ({ annotations: { [`scheduler.alpha.kubernetes.io/${name}`]: value } });
const TAINT = { key: 'dedicated', value: 'db', effect: 'NoSchedule' };

it("lets a node's taints be staged", () => {
  const [finding] = find([node('a', { metadata: annotated('taints', JSON.stringify([TAINT])) })]);
  expect(finding.edit).toEqual({ nodes: ['a'], changes: [{ type: 'add', taint: TAINT }] });
});

it.each([
  [
    'tolerations',
    JSON.stringify([TAINT]),
    'spec.tolerations: [{key: dedicated, value: db, effect: NoSchedule}]',
  ],
  ['name', 'batch', 'spec.schedulerName: "batch"'],
  ['affinity', '{"nodeAffinity": {}}', 'spec.affinity: {"nodeAffinity":{}}'],
  ['tolerations', '[{', 'not valid'],
])('gives the field for %s: %s', (name, value, words) => {
  expect(find([pod('a', { metadata: annotated(name, value) })])[0].fix).toContain(words);
});

it("never treats a template's annotation as if it had an effect", () => {
  const web = workload('Deployment', 'web');
  Object.assign(web.spec.template.metadata, annotated('tolerations', '[{"operator": "Exists"}]'));
  expect(lint([node('a', { taints: [TAINT] }), web]).map(({ rule }) => rule)).toEqual([
    'legacy-annotation',
    'no-place-to-run',
    'idle-tainted-nodes',
  ]);
});

it('is quiet on the fields themselves', () => {
  expect(find([node('a', { taints: [TAINT] }), pod('b', { tolerations: [TAINT] })])).toEqual([]);
});
