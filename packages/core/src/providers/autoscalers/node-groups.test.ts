import { expect, it } from 'vitest';
import { project } from '../../cluster/projection/project.ts';
import { explained } from '../../questions/explain/testing/explained.ts';
import { event } from '../../questions/explain/testing/objects.ts';
import { autoscalerStatus, clusterOf, node, pod, viewOf } from '../../testing/index.ts';
import { poolsOf } from '../pools/index.ts';
import { nodeGroupsOf, withGroupsStopped } from './node-groups.ts';

const GROUP = 'eks-web-0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f';
const member = node('a', { labels: { 'eks.amazonaws.com/nodegroup': 'web' }, unschedulable: true });
const saying = (status) => ({ ...autoscalerStatus(), data: { status } });

it.each([
  ['possible', 'has room to grow', [GROUP, 1, 3], {}],
  ['at-limit', 'is at its maximum', [GROUP, 3, 3], {}],
  ['launch-failed', 'is in backoff', [GROUP, 1, 3, 'Backoff'], {}],
  ['no-pool-matches', 'has smaller nodes', [GROUP, 1, 3], { requests: { cpu: '5' } }],
  ['no-pool-matches', 'lacks the label', [GROUP, 1, 3], { nodeSelector: { team: 'ml' } }],
  ['no-pool-matches', 'ignores an expendable pod', [GROUP, 1, 3], { priority: -11 }],
  ['unknown', 'is empty', ['batch', 0, 3], {}],
])('gives %s for a group that %s', (status, _, group, spec) => {
  expect(explained([member, autoscalerStatus(group), pod('app', spec)], 'app').newNode.status).toBe(status);
});

it.each([
  ['https://compute.example/zones/a/instanceGroups/gke-prod-web-1f2e-grp', node('gke-prod-web-1f2e-x7k2')],
  ['aks-web-123-vmss', node('aks-web-123-vmss000001')],
  [
    'eksctl-prod-nodegroup-web-NodeGroup-1AB',
    node('b', { labels: { 'alpha.eksctl.io/nodegroup-name': 'web' } }),
  ],
])('finds the nodes of %s', (name, own) => {
  const [{ examples }] = nodeGroupsOf(viewOf([member, own, autoscalerStatus([name, 1, 3])]));
  expect(examples.map((each) => each.name)).toEqual([own.metadata.name]);
});

it.each([
  [
    'sorted keys, with zeros left out',
    'nodeGroups:\n- health:\n    maxSize: 6\n    status: Healthy\n  name: a\n- health:\n    cloudProviderTarget: 2\n    maxSize: 4\n  name: b\n',
  ],
  [
    'prose',
    'NodeGroups:\n  Name:        a\n  Health:      Healthy (ready=0 cloudProviderTarget=0 (minSize=0, maxSize=6))\n\n  Name:        b\n  Health:      Healthy (ready=2 cloudProviderTarget=2 (minSize=1, maxSize=4))\n',
  ],
])('reads a status in %s', (_, status) => {
  expect(nodeGroupsOf(viewOf([saying(status)]))).toMatchObject([
    { name: 'a', target: 0, max: 6 },
    { name: 'b', target: 2, max: 4 },
  ]);
});

it('makes no revision of a new probe time, and keeps no other ConfigMap', () => {
  const status = autoscalerStatus([GROUP, 1, 3]);
  const cluster = clusterOf([status]);
  const { revision } = cluster;
  cluster.apply(project(saying(status.data.status.replace('59:55', '59:59'))));
  cluster.apply(project({ ...status, metadata: { name: 'settings' } }));
  expect(cluster.revision).toBe(revision);
});

it('stops only the groups of a pool that is retired', () => {
  const view = viewOf([member, autoscalerStatus([GROUP, 1, 3], ['batch', 0, 3])]);
  expect(nodeGroupsOf(withGroupsStopped(view, poolsOf(view)[0])).map(({ max }) => max)).toEqual([0, 3]);
});

it('advises node-template tags for a label that an empty group may have, unless it is a slip', () => {
  const refusal = event(
    'Pod',
    'app',
    'NotTriggerScaleUp',
    "1 node(s) didn't match Pod's node affinity/selector",
  );
  const ask = (team) =>
    explained(
      [node('a', { labels: { team: 'search' } }), refusal, pod('app', { nodeSelector: { team } })],
      'app',
    );
  expect(ask('video')).toMatchObject({
    fixes: [],
    advice: [expect.stringContaining('node-template/label/team=video')],
  });
  expect(ask('serach').fixes[0].summary).toContain('search');
});
