import { expect, it } from 'vitest';
import { subjectsOf } from '../../questions/explain/choose-subjects.ts';
import { Explainer } from '../../questions/explain/explainer.ts';
import { node, pod, viewOf } from '../../testing/index.ts';
import { toMarkdown } from '../document/markdown.ts';
import { explanationJson } from '../schemas/explanation.ts';
import { explanationDoc } from './document.ts';
import { explanationJsonOf, explanationReportOf } from './report.ts';

const status = { conditions: [{ type: 'PodScheduled', status: 'False', message: '```\n# [x](y)' }] };
const view = viewOf([node('db', { taints: ['pool=db:NoSchedule'] }), pod('web', { status })]);
const [subject] = subjectsOf(view, { kind: 'Pod', namespace: 'default', name: 'web' });
const explanation = new Explainer(view).explain(subject);

it('prints as JSON just the fields that are declared', () => {
  const json = explanationJsonOf(explanation);
  expect(json.fixes).not.toHaveLength(0);
  expect(json).toEqual(explanationJson.parse(json));
});

it("is Markdown in which the cluster's words stay text", () => {
  const markdown = toMarkdown(explanationDoc(explanationReportOf(view, explanation), { cluster: 'prod' }));
  expect(markdown).toMatch(
    /^## Pod `default\/web`: Unschedulable\n\nThe scheduler says .*\n\nOn db, .*\n\nIn `prod`, of 1 node\./,
  );
  expect(markdown).toContain(String.raw`\# \[x\](y)", which taintmap does not model.`);
  expect(markdown).toContain('````\n```\n# [x](y)\n````');
  expect(markdown).toContain(
    '- **1 node** `db`\n\n  - Taints: The taint pool=db:NoSchedule is not tolerated.',
  );
  expect(markdown).toMatch(/^1\. Tolerate pool=db:NoSchedule\.\n.*^ {3}```sh\n {3}kubectl patch/ms);
});
