import { describe, expect, it } from 'vitest';
import { answer } from '../../base/question.ts';
import { poolsOf } from '../../providers/pools/pools.ts';
import { withPoolStopped } from '../../questions/guides/retire-pool.ts';
import { cureOf } from '../../questions/impact/cure.ts';
import { immediateImpactOf, impactOf } from '../../questions/impact/impact.ts';
import { nodePool } from '../../questions/impact/testing/preview.ts';
import { node, pod, viewOf } from '../../testing/objects.ts';
import { planOf } from '../../testing/plans.ts';
import { toMarkdown } from '../document/markdown.ts';
import { impactJson, whatIfJson } from '../schemas/impact-json.ts';
import { impact as impactSchema } from '../schemas/impact.ts';
import { cureNote } from './cure.ts';
import { impactDoc } from './document.ts';
import { impactJsonOf, whatIfJsonOf } from './json.ts';
import { impactReportOf } from './report.ts';
import { whatIfOf, whatIfReportOf } from './what-if-report.ts';

const replica = (name, on, cpu, options = {}) =>
  pod(name, { node: on, owner: `ReplicaSet/${name.split('-')[0]}`, requests: { cpu }, ...options });

function whatIf(view, action, nodes) {
  const asked = { action, nodes };
  return answer(whatIfReportOf(answer(impactOf(view, undefined, whatIfOf(asked))), asked, 10, undefined));
}

describe('a plan that ends in preemption', () => {
  const view = viewOf([
    node('a'),
    node('b'),
    replica('serve-0', 'a', '4', { priority: 10 }),
    replica('train-0', 'b', '2'),
    replica('train-1', 'b', '2'),
  ]);
  const plan = planOf(['a', 'x:NoExecute']);
  const impact = answer(impactOf(view, plan));
  const cure = answer(cureOf(impact.simulation));
  const markdownOf = (each, found?) =>
    toMarkdown(impactDoc(answer(impactReportOf(each, 10, undefined)), plan, 'prod', found));

  it('names the victims among the pods to be deleted, with the cure', () => {
    const markdown = markdownOf(impact, cure);
    expect(markdown).toContain('That is 3 pods deleted in all.');
    expect(markdown).toContain(
      '| preempted for default/serve | ReplicaSet `default/train` | 2 of 2 | 2 stranded | train-0, train-1 |',
    );
    expect(markdown).toContain('### Add 1 node first');
  });

  it('says nothing of replacements before they are known', () => {
    expect(markdownOf(answer(immediateImpactOf(view, plan)))).toContain('| 1 of 1 | not known yet |');
  });

  it('has just the declared fields in each JSON', () => {
    const [report, json] = [answer(impactReportOf(impact, 10, undefined)), impactJsonOf(impact)];
    const lost = whatIfJsonOf(impact, { action: 'drain', nodes: [view.node('a')] }, cure);
    expect([report.room, json, lost]).toEqual([
      impactSchema.parse(report).room,
      impactJson.parse(json),
      whatIfJson.parse(lost),
    ]);
  });
});

describe('the picture of room', () => {
  it('gives each node a bar, and leaves the lost one out of what remains', () => {
    const view = viewOf([node('a'), node('b'), replica('web-0', 'a', '1'), replica('db-0', 'b', '2')]);
    expect(whatIf(view, 'lose', [view.node('a')]).room).toMatchObject({
      pools: {
        items: [
          {
            resource: 'cpu',
            before: 38,
            after: 75,
            groups: [
              { change: 'lost', bars: [{ node: 'a', before: 25, after: 0, podsOut: 1 }] },
              { change: 'pods', bars: [{ node: 'b', before: 50, after: 75, podsIn: 1 }] },
            ],
          },
        ],
      },
      flows: { items: [{ from: { name: 'a' }, to: { name: 'b' }, pods: 1 }] },
    });
  });

  it('stays small at 5,000 nodes, where the few that change keep their own bars', () => {
    const nodes = Array.from({ length: 5000 }, (_, index) => node(`n${index}`));
    const view = viewOf([
      ...nodes,
      ...Array.from({ length: 20 }, (_, index) => replica(`web-${index}`, 'n0', '200m')),
    ]);
    const { pools, flows } = whatIf(view, 'lose', [view.node('n0')]).room;
    expect(
      pools.items[0].groups.map(({ change, nodes: count, bars }) => [change, count, bars.length]),
    ).toEqual([
      ['lost', 1, 1],
      ['pods', 20, 20],
      ['none', 4979, 32],
    ]);
    expect(flows.items).toMatchObject([{ from: { name: 'n0' }, to: { nodes: 20 }, pods: 20 }]);
  });
});

it('does not count on a pool that is being retired to grow', () => {
  const view = viewOf([
    nodePool('old'),
    node('a', { labels: { 'karpenter.sh/nodepool': 'old' } }),
    replica('web-0', 'a', '1'),
  ]);
  const totals = ({ waitingForPool, stranded }) => [waitingForPool.total, stranded.total];
  expect(totals(whatIf(view, 'drain', view.nodes))).toEqual([1, 0]);
  expect(totals(whatIf(withPoolStopped(view, poolsOf(view)[0]), 'drain', view.nodes))).toEqual([0, 1]);
});

it('says where the only cure is a copy of a node that is lost', () => {
  const inZone = (zone) => ({ 'topology.kubernetes.io/zone': zone });
  const view = viewOf([
    node('a', { labels: inZone('east') }),
    node('b', { labels: inZone('west') }),
    replica('db-0', 'a', '1', { nodeSelector: inZone('east') }),
  ]);
  const cure = answer(cureOf(answer(impactOf(view, undefined, { lose: ['a'] })).simulation));
  expect(toMarkdown({ title: '', lead: [], blocks: cureNote(cure) })).toContain(
    'no help while its whole zone or pool is down',
  );
});

it('does not pass a drain whose budgets may not be listed', () => {
  const coverage = { PodDisruptionBudget: { state: 'unknown', reason: 'forbidden' } };
  const view = viewOf([node('a'), node('b'), replica('web-0', 'a', '1')], { source: 'live', coverage });
  const checks = ['drain', 'lose'].map((action) => whatIf(view, action, [view.node('a')]).check);
  expect(checks).toEqual(['unknown', 'pass']);
});
