import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { answer } from '../../base/question.ts';
import { holdersIn } from '../../kubernetes/scheduler/plugins/inter-pod-affinity/terms.ts';
import { judge } from '../../kubernetes/scheduler/index.ts';
import { matchesSelector } from '../../model/selectors/label-selector.ts';
import { node, pod, viewOf } from '../../testing/objects.ts';
import { Analysis } from '../../placement/analysis.ts';
import { groupsOneChangeAway, sizeOf } from './fixes/openings.ts';
import { Explainer } from './index.ts';
import { candidateOf } from './subject.ts';
import { explained } from './testing/explained.ts';
import { CONTROL_PLANE, HOSTNAME, spreadOver, ZONE } from './testing/objects.ts';

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const nodeName = fc.constantFrom('n0', 'n1', 'n2');
const app = fc.constantFrom('web', 'db');
const zone = fc.constantFrom('east', 'west');

const nodeOptions = fc.record({
  taints: fc.subarray(
    ['pool=a:NoSchedule', 'gpu:NoExecute', 'soft:PreferNoSchedule', `${CONTROL_PLANE}:NoSchedule`],
    { maxLength: 2 },
  ),
  labels: fc.record({ [ZONE]: zone, disk: fc.constantFrom('ssd', 'hdd') }, { requiredKeys: [] }),
  unschedulable: fc.constantFrom(undefined, undefined, undefined, true),
  allocatable: fc.record({ cpu: fc.constantFrom('1', '4') }),
});

const nodeTerm = fc.oneof(
  zone.map((value) => ({ matchExpressions: [{ key: ZONE, operator: 'In', values: [value] }] })),
  fc
    .record({
      key: fc.constant('metadata.name'),
      operator: fc.constantFrom('In', 'NotIn'),
      values: fc.tuple(nodeName),
    })
    .map((field) => ({ matchFields: [field] })),
);

const labelSelector = fc.oneof(
  app.map((value) => ({ matchLabels: { app: value } })),
  fc
    .record({ key: fc.constant('app'), operator: fc.constantFrom('In', 'NotIn'), values: fc.tuple(app) })
    .map((each) => ({ matchExpressions: [each] })),
);

const required = (arbitrary) =>
  maybe(fc.record({ requiredDuringSchedulingIgnoredDuringExecution: arbitrary }));

const podOptions = fc.record({
  labels: fc.record({ app }),
  requests: fc.record({ cpu: fc.constantFrom('500m', '2') }),
  tolerations: maybe(
    fc.subarray(
      [
        { key: 'pool', value: 'a' },
        { key: 'gpu', operator: 'Exists' },
      ],
      { minLength: 1 },
    ),
  ),
  nodeSelector: maybe(fc.record({ disk: fc.constantFrom('ssd', 'tape') })),
  topologySpreadConstraints: maybe(app.map((value) => spreadOver(ZONE, { app: value }))),
  affinity: fc.record({
    nodeAffinity: required(
      fc.record({ nodeSelectorTerms: fc.array(nodeTerm, { minLength: 1, maxLength: 2 }) }),
    ),
    podAntiAffinity: required(
      fc.tuple(fc.record({ labelSelector, topologyKey: fc.constantFrom(HOSTNAME, ZONE) })),
    ),
  }),
});

const clusters = fc
  .tuple(
    fc.array(nodeOptions, { minLength: 3, maxLength: 10 }),
    fc.array(fc.tuple(podOptions, nodeName), { maxLength: 5 }),
    fc.array(fc.tuple(podOptions, maybe(nodeName)), { minLength: 1, maxLength: 3 }),
  )
  .map(([nodes, placed, pending]) => [
    ...nodes.map((options, index) => node(`n${index}`, options)),
    ...placed.map(([options, name], index) => pod(`placed-${index}`, { ...options, node: name })),
    ...pending.map(([options, nominatedNodeName], index) =>
      pod(`p${index}`, { ...options, status: { nominatedNodeName } }),
    ),
  ]);

const forAllClusters = (check, numRuns = 150) =>
  fc.assert(fc.property(clusters, check), { seed: 11, numRuns });

it('finds the nodes and the message that a test of every node finds', () => {
  forAllClusters((objects) => {
    const view = viewOf(objects);
    const explainer = new Explainer(view, { mostFixes: 0 });
    for (const each of view.pods()) {
      const { feasibleNodes, message } = judge(view, each);
      expect(explainer.explain(each, { everyBlocker: false })).toMatchObject({
        feasibleNodes: feasibleNodes.map(({ name }) => name),
        predictedMessage: message,
      });
    }
  });
});

it('misses no group that one change could open', () => {
  const reasons = (groups) => {
    const firsts = groups.map(({ blockers }) => blockers.map(([first]) => first));
    const single = firsts.filter((blockers) => sizeOf(blockers) === 1);
    return new Set(
      single.map((blockers) => JSON.stringify(blockers, ['type', 'taint', 'key', 'resource', 'term'])),
    );
  };
  forAllClusters((objects) => {
    const view = viewOf(objects);
    const analysis = new Analysis(candidateOf(view, view.pod('default', 'p0')));
    expect(reasons(answer(groupsOneChangeAway(analysis)))).toEqual(reasons(answer(analysis.groups())));
  });
});

it('gives a pod the same explanation after other pods as alone', () => {
  forAllClusters((objects) => {
    const twins = objects
      .filter(({ kind, spec }) => kind === 'Pod' && !spec.nodeName)
      .map((each) => ({
        ...each,
        metadata: { name: `twin-${each.metadata.name}`, labels: { app: 'twin' } },
      }));
    const explain = (view, { name }) =>
      new Explainer(view, { mostFixes: 1 }).explain(view.pod('default', name));
    const view = viewOf([...objects, ...twins]);
    for (const each of view.pendingPods) expect(explain(view, each)).toEqual(explain(view.with({}), each));
  }, 50);
});

it('finds by label every anti-affinity that a scan finds', () => {
  forAllClusters((objects) => {
    const view = viewOf(objects);
    for (const { labels } of view.pendingPods) {
      const repels = ({ spec }) =>
        spec.antiAffinity.some((term) => matchesSelector(term.labelSelector, labels));
      expect(new Set([...holdersIn(view.podIndexes.byAntiAffinity, labels)].flat().filter(repels))).toEqual(
        new Set([...view.pods()].filter((pod) => pod.nodeName !== undefined && repels(pod))),
      );
    }
  });
});

it('offers only fixes that keep their promise, and only narrow tolerations', () => {
  let offered = 0;
  forAllClusters((objects) => {
    const { fixes } = explained(objects, 'p0');
    offered += fixes.length;
    const operations = fixes.flatMap(({ patches }) => patches.flatMap(({ jsonPatch }) => jsonPatch));
    for (const toleration of operations
      .filter(({ op, path }) => op === 'add' && path.includes('tolerations'))
      .flatMap(({ value }) => value))
      expect(toleration).toMatchObject({
        key: expect.any(String),
        operator: expect.stringMatching(/^(Equal|Exists)$/),
        effect: expect.any(String),
      });
  });
  expect(offered).toBeGreaterThan(100);
});
