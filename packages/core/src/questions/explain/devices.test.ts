import { beforeAll, describe, expect, it } from 'vitest';
import { answer } from '../../base/question.ts';
import { loadCel } from '../../kubernetes/devices/selectors.ts';
import {
  claimTemplate,
  FROM_TEMPLATE,
  GPU_CLASS,
  holder,
  resource,
  slice,
  taintRule,
  wanting,
} from '../../testing/devices.ts';
import { node, pod, viewOf, workload } from '../../testing/index.ts';
import { checkOf, impactOf } from '../impact/index.ts';
import { listDeviceTaints } from '../inventory/index.ts';
import { Explainer } from './index.ts';

beforeAll(loadCel);

function explain(objects, spec = FROM_TEMPLATE, options = {}) {
  const view = viewOf([node('a'), GPU_CLASS, pod('app', spec), ...objects], options);
  return new Explainer(view, { destination: undefined }).explain(view.pod('default', 'app'));
}

const numbered = (count, value) =>
  Array.from({ length: count }, (_, index) => ({ attributes: { bus: { int: value(index) } } }));

describe('a Pending pod', () => {
  it('is told which device is tainted and who holds the others, and is offered no toleration for a fault', () => {
    const objects = [
      slice('a', [{}, {}, 'unhealthy:NoSchedule', {}]),
      ...holder('train', 'a', [0, 1, 3]),
      claimTemplate(),
    ];
    expect(explain(objects)).toMatchObject({
      summary:
        'On a, gpu-2 is tainted unhealthy:NoSchedule, and the other 3 are held by default/train (claim gpu needs 1 device of class gpu).',
      predictedMessage: '0/1 nodes are available: 1 cannot allocate all claims.',
      fixes: [],
    });
  });

  it.each([
    ['v1', wanting(), '/exactly'],
    ['v1beta1', { devices: { requests: [{ name: 'gpu', deviceClassName: 'gpu' }] } }, ''],
  ])('is offered the toleration of a reserving taint, where %s has it', (version, spec, within) => {
    const { fixes } = explain([
      slice('a', [{ basic: {} }]),
      taintRule('team', { pool: 'a' }, 'team=ml:NoSchedule'),
      resource('ResourceClaimTemplate', 'gpus', { spec }, { version }),
    ]);
    const value = [{ key: 'team', operator: 'Equal', value: 'ml', effect: 'NoSchedule' }];
    const jsonPatch = [{ op: 'add', path: `/spec/spec/devices/requests/0${within}/tolerations`, value }];
    expect(fixes).toMatchObject([
      { nodesGained: ['a'], recreate: true, patches: [{ name: 'gpus', jsonPatch }] },
    ]);
  });

  it('names the driver that does not run', () => {
    expect(explain([claimTemplate(), workload('DaemonSet', 'dra-driver')]).summary).toBe(
      'On a, no device of class gpu is published: DaemonSet default/dra-driver, which may be the driver, has no running pod on a.',
    );
  });

  it('gets an extended resource from the class that serves it', () => {
    const served = resource('DeviceClass', 'gpu', { extendedResourceName: 'example.com/gpu' });
    const stateWith = (count) =>
      explain([served, slice('a', [{}, {}])], { requests: { 'example.com/gpu': count } }).state;
    expect([stateWith('2'), stateWith('3')]).toEqual(['schedulable', 'unschedulable']);
  });

  const distinct = wanting({ count: 17 });
  distinct.devices.constraints = [{ distinctAttribute: 'gpu.example.com/bus' }];
  it.each([
    [
      'slices that cannot be read',
      [claimTemplate()],
      { coverage: { ResourceSlice: { state: 'unknown', reason: 'forbidden' } } },
    ],
    [
      'a selector beyond us',
      [slice('a', [{}]), claimTemplate({ selectors: [{ cel: { expression: 'novel()' } }] })],
    ],
    [
      'a device that is shared by capacity',
      [slice('a', [{ allowMultipleAllocations: true }]), claimTemplate()],
    ],
    [
      'a search without end',
      [
        slice(
          'a',
          numbered(64, (index) => index % 16),
        ),
        resource('ResourceClaimTemplate', 'gpus', { spec: distinct }),
      ],
    ],
  ])('is unknown with %s', (_, objects, options) => {
    expect(explain(objects, FROM_TEMPLATE, options)).toMatchObject({ state: 'unknown', check: 'unknown' });
  });
});

describe('a simulation', () => {
  const owner = { owner: 'ReplicaSet/train' };
  const cluster = (spare, options = {}) => [
    node('a'),
    node('b'),
    GPU_CLASS,
    claimTemplate(),
    slice('a', [{}, {}]),
    slice('b', spare),
    workload('ReplicaSet', 'train', { replicas: 2, ...FROM_TEMPLATE }),
    ...holder('one', 'a', [0], { ...owner, ...options }),
    ...holder('two', 'a', [1], owner),
  ];

  it.each([
    [[{}, {}], 'pass', 0],
    [[{}], 'fail', 1],
  ])('gives each device to one pod', (spare, check, stranded) => {
    const impact = answer(impactOf(viewOf(cluster(spare)), undefined, { lose: ['a'] }));
    expect([checkOf(impact), impact.stranded.length]).toEqual([check, stranded]);
  });

  it.each([
    [undefined, [['one', 0]]],
    [[{ key: 'reset', operator: 'Exists', tolerationSeconds: 60 }], [['one', 60]]],
    [[{ key: 'reset', operator: 'Exists' }], []],
  ])("evicts for a new rule, by the claim's tolerations", (tolerations, expected) => {
    const rule = taintRule('reset', { pool: 'a', device: 'gpu-0' }, 'reset:NoExecute');
    const objects = [...viewOf([rule]).all('DeviceTaintRule').values()];
    const view = viewOf(cluster([{}], { tolerations }));
    const { evictions } = answer(impactOf(view, undefined, { objects }));
    expect(evictions.map(({ pod, afterSeconds }) => [pod.name, afterSeconds])).toEqual(expected);
    expect(listDeviceTaints(view.with({ objects }), 1, ['a']).items).toMatchObject([
      { rule: 'reset', holders: { items: [{ name: 'one', isEvicted: expected.length > 0 }] } },
    ]);
  });
});

it("knows another node's error, where the scheduler told that one", () => {
  const devices = {
    ...wanting({ allocationMode: 'All' }).devices,
    constraints: [{ matchAttribute: 'gpu.example.com/bus' }],
  };
  const message =
    'running "DynamicResources" filter plugin: claim gpu, request gpu: cannot add device gpu.example.com/b/gpu-1 because a claim constraint would not be satisfied';
  const { summary } = explain(
    [
      node('b'),
      ...['a', 'b'].map((name) => slice(name, numbered(2, Number))),
      resource('ResourceClaimTemplate', 'gpus', { spec: { devices } }),
    ],
    { ...FROM_TEMPLATE, status: { conditions: [{ type: 'PodScheduled', status: 'False', message }] } },
  );
  expect(summary).toMatch(/^No node can be chosen.*\/a\/gpu-1.*on some tries another node's/);
});
