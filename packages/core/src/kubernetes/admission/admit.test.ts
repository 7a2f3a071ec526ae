import { expect, test } from 'vitest';
import { formatToleration } from '../../model/taints/identity.ts';
import { node, pod, viewOf, workload } from '../../testing/objects.ts';
import { daemonPlacement } from '../controllers/daemon-placement.ts';
import { admit } from './admit.ts';

function admitted(template, others = []) {
  const view = viewOf([template, ...others]);
  return { view, ...admit(view, view.controller({ kind: template.kind, ...template.metadata })) };
}

const short = (tolerations) =>
  tolerations.map((each) => formatToleration(each).replace('node.kubernetes.io/', ''));

test('a template gets the default tolerations that it lacks, shown as added', () => {
  const { added } = admitted(
    workload('Deployment', 'web', { tolerations: [{ key: 'node.kubernetes.io/not-ready', value: 'any' }] }),
  );
  expect(short(added.map(({ toleration }) => toleration))).toEqual(['unreachable=*:NoExecute for 300s']);
});

test("a DaemonSet's own toleration is overwritten in place and loses its seconds", () => {
  const tolerations = [
    { key: 'node.kubernetes.io/unreachable', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 9 },
  ];
  expect(
    short(admitted(workload('DaemonSet', 'agent', { tolerations, hostNetwork: true })).pod.spec.tolerations),
  ).toEqual([
    'unreachable=*:NoExecute',
    'not-ready=*:NoExecute',
    ...['disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable', 'network-unavailable'].map(
      (key) => `${key}=*:NoSchedule`,
    ),
  ]);
});

test('a limit becomes the request, and under hostNetwork a container port becomes a host port', () => {
  const containers = [{ name: 'main', resources: { limits: { cpu: '2' } }, ports: [{ containerPort: 80 }] }];
  expect(admitted(workload('Deployment', 'web', { containers, hostNetwork: true })).pod.spec).toMatchObject({
    requests: { cpu: 2000 },
    hostPorts: [{ port: 80 }],
  });
});

test('a RuntimeClass whose selector disagrees refuses the pod', () => {
  const runtime = {
    apiVersion: 'node.k8s.io/v1',
    kind: 'RuntimeClass',
    metadata: { name: 'vm' },
    scheduling: { nodeSelector: { vm: 'yes' } },
  };
  const template = workload('Deployment', 'web', { runtimeClassName: 'vm', nodeSelector: { vm: 'no' } });
  expect(admitted(template, [runtime]).refusal.message).toMatch(/disagree on vm/);
});

test.each([
  [
    'are added where a pod has one that its template lacks',
    [{ key: 'a.io/gpu', operator: 'Exists', effect: 'NoSchedule' }],
    true,
  ],
  ['are not added where a pod lacks one', [], false],
])('tolerations for extended resources %s', (_, tolerations, expected) => {
  const requests = { 'a.io/gpu': '1' };
  const live = [
    workload('StatefulSet', 'old', { requests }),
    pod('old-0', { owner: 'StatefulSet/old', node: 'a', requests, tolerations }),
  ];
  const { added } = admitted(workload('Deployment', 'new', { requests }), live);
  expect(added.some(({ by }) => by === 'ExtendedResourceToleration')).toBe(expected);
});

test('the DaemonSet controller keeps a pod under NoSchedule and deletes it under NoExecute', () => {
  const labels = { os: 'linux' };
  const nodes = [
    node('a', { labels }),
    node('b', { labels, taints: ['x:NoSchedule'] }),
    node('c', { labels, taints: ['x:NoExecute'] }),
    node('d'),
  ];
  const { view, pod: agent } = admitted(workload('DaemonSet', 'agent', { nodeSelector: labels }), nodes);
  expect(view.nodes.map((each) => daemonPlacement(agent, each))).toEqual([
    'runs',
    'keeps',
    'deletes',
    'not-selected',
  ]);
});
