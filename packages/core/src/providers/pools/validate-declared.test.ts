import { expect, it } from 'vitest';
import { lint } from '../../questions/findings/testing/lint.ts';
import { always, capi, nodePool, taint, topology } from '../../testing/index.ts';
import { declaredTaintDefects } from './index.ts';

const CONTROL_PLANE = always('node-role.kubernetes.io/control-plane:NoSchedule');
const machine = (taints, options?) => capi('Machine', 'a', { taints }, options);
const ofControlPlane = machine([CONTROL_PLANE], { labels: { 'cluster.x-k8s.io/control-plane': '' } });

it.each([
  ['no propagation', machine([taint('a:NoSchedule')]), 'spec.taints[0].propagation'],
  ['an empty value', machine([{ ...always('a:NoSchedule'), value: '' }]), 'spec.taints[0].value'],
  ['an empty list', machine([]), 'spec.taints'],
  [
    '65 taints',
    machine(Array.from({ length: 65 }, (_, index) => always(`k${index}:NoSchedule`))),
    'spec.taints',
  ],
  ["a key of Kubernetes' own", machine([always('node.kubernetes.io/mine:NoSchedule')]), 'spec.taints[0].key'],
  ['the master key', machine([always('node-role.kubernetes.io/master:NoSchedule')]), 'spec.taints[0].key'],
  ['the control-plane key on a worker', machine([CONTROL_PLANE]), 'spec.taints[0].key'],
  [
    'any taint on a MachinePool',
    capi('MachinePool', 'a', { template: { spec: { taints: [always('a:NoSchedule')] } } }),
    'spec.template.spec.taints',
  ],
  [
    "a cloud's spelling in a topology",
    topology({ machinePools: [{ name: 'a', taints: [always('a:NO_SCHEDULE')] }] }),
    'spec.topology.workers.machinePools[0].taints[0].effect',
  ],
  [
    "one pair in both of a NodePool's lists",
    nodePool('a', { taints: [taint('a:NoSchedule')], startupTaints: [taint('a=b:NoSchedule')] }),
    'spec.template.spec.startupTaints[0]',
  ],
])('refuses %s', (_, object, path) => {
  expect(declaredTaintDefects(object).map((defect) => defect.path)).toEqual([path]);
});

it.each([
  ['out-of-service', machine([always('node.kubernetes.io/out-of-service:NoExecute')])],
  ["the control-plane key on a control plane's Machine", ofControlPlane],
  ["the control-plane key in a topology's control plane", topology({}, { taints: [CONTROL_PLANE] })],
  ["a NodePool's empty list", nodePool('a', { taints: [] })],
])('accepts %s, in a file and in a cluster', (_, object) => {
  expect(declaredTaintDefects(object)).toEqual([]);
  expect(lint([object])).toEqual([]);
});
