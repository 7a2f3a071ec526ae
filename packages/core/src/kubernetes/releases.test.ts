import { describe, expect, it } from 'vitest';
import { parseVersion } from '../model/version.ts';
import { clusterOf, node, pod, viewOf, workload } from '../testing/objects.ts';
import { admit } from './admission/admit.ts';
import { isNewerThanKnown } from './releases.ts';
import {
  blockersOf,
  claim,
  judged,
  mounting,
  scoresOf,
  storageClass,
  ZONE,
  volume,
  zoned,
} from './scheduler/testing/objects.ts';

const on = (kubernetesVersion) => ({ kubernetesVersion });
const running = (name, kubeletVersion) => ({ ...node(name), status: { nodeInfo: { kubeletVersion } } });

describe('the version', () => {
  it.each([
    ['v1.33.4', '1.33.4'],
    ['1.33', '1.33'],
    ['v1.31.14-eks-113cf36', '1.31.14'],
    ['v1.32.3+k3s1', '1.32.3'],
    ['v0.0.0-master', undefined],
    ['1.33.x', undefined],
    ['latest', undefined],
  ])('%s is read as %s', (text, number) => {
    expect(parseVersion(text)).toBe(number);
  });

  it("is the flag's, else the server's, else a snapshot's, else the newest kubelet's, else 1.34.3", () => {
    expect(viewOf([node('a')]).settings.version).toEqual({ number: '1.34.3', from: 'default' });
    const nodes = [running('a', 'v1.31.9'), running('b', 'v1.31.14'), running('c', 'v1.30.20')];
    const cluster = clusterOf(nodes);
    const after = (text, from) => (cluster.learnVersion(text, from), cluster.view().settings.version.number);
    expect(after('unreadable', 'server')).toBe('1.31.14');
    expect(after('1.31.2', 'snapshot')).toBe('1.31.2');
    expect(after('v1.33.4', 'server')).toBe('1.33.4');
    expect(after('v1.32.3', 'server')).toBe('1.32.3');
    expect(after('v1.35.0', 'kubelets')).toBe('1.32.3');
    const told = clusterOf(nodes, on('1.36'));
    told.learnVersion('v1.33.4', 'server');
    expect(told.view().settings.version).toEqual({ number: '1.36', from: 'flag' });
  });

  it('is newer than known only from the next minor release', () => {
    expect(['1.37.12', '1.38.0'].map((each) => isNewerThanKnown(viewOf([], on(each))))).toEqual([
      false,
      true,
    ]);
  });
});

describe('the scheduler', () => {
  const tainted = [node('a', { taints: ['hold:NoSchedule'] }), node('b', { taints: ['team=ml:NoSchedule'] })];
  const elsewhere = [
    zoned('a', 'east'),
    claim('data', { volumeName: 'disk' }),
    volume('disk', { zone: 'west' }),
  ];
  const named = '1 node(s) had untolerated taint {hold: }, 1 node(s) had untolerated taint {team: ml}';

  it.each([
    ['1.34.1', {}, tainted, named],
    ['1.34.2', {}, tainted, '2 node(s) had untolerated taint(s)'],
    ['1.32.3', mounting('data'), elsewhere, '1 node(s) had volume node affinity conflict'],
    ['1.33.4', mounting('data'), elsewhere, "1 node(s) didn't match PersistentVolume's node affinity"],
  ])('of %s has its own words', (version, spec, objects, words) => {
    expect(judged(spec, objects, on(version)).message).toContain(`available: ${words}.`);
  });

  it.each([
    ['1.33.4', []],
    ['1.34.0', ['host-port']],
  ])("of %s finds of a sidecar's host port: %j", (version, a) => {
    const ports = [{ containerPort: 80, hostPort: 80 }];
    const holder = pod('x', {
      node: 'a',
      initContainers: [{ name: 'side', restartPolicy: 'Always', ports }],
    });
    expect(blockersOf({ containers: [{ name: 'main', ports }] }, [node('a'), holder], on(version))).toEqual({
      a,
    });
  });

  it.each([
    ['1.31.4', 62],
    ['1.32.3', 50],
  ])('of %s gives a node that runs a sidecar %d for its free room', (version, a) => {
    const resources = { requests: { cpu: '500m', memory: '1Gi' } };
    const initContainers = [{ name: 'side', restartPolicy: 'Always', resources }];
    const objects = [
      node('a'),
      pod('x', { node: 'a', requests: { cpu: '1', memory: '2Gi' }, initContainers }),
    ];
    expect(scoresOf('NodeResourcesFit', resources, objects, on(version))).toEqual({ a });
  });

  it.each([
    ['1.35.0', { a: 75, b: 100 }],
    ['1.36.0', { a: 62, b: 87 }],
  ])('of %s scores balance as %j', (version, scores) => {
    const objects = [node('a'), node('b'), pod('x', { node: 'b', requests: { memory: '4Gi' } })];
    const spec = { requests: { cpu: '2' } };
    expect(scoresOf('NodeResourcesBalancedAllocation', spec, objects, on(version))).toEqual(scores);
  });

  it.each([
    ['1.36.0', { a: 0, b: 0, c: 0 }],
    ['1.37.0', { a: 75, b: 90, c: 0 }],
  ])('of %s scores the storage that stays free as %j', (version, scores) => {
    const free = (zone, capacity) => ({
      kind: 'CSIStorageCapacity',
      metadata: { name: zone },
      storageClassName: 'fast',
      nodeTopology: { matchLabels: { [ZONE]: zone } },
      capacity,
    });
    const objects = [
      ...['a', 'b', 'c'].map((name) => zoned(name, name)),
      { kind: 'CSIDriver', metadata: { name: 'csi' }, spec: { storageCapacity: true } },
      storageClass('csi'),
      claim('data'),
      free('a', '4Gi'),
      free('b', '10Gi'),
      free('c', '10Gi'),
      volume('disk', { zone: 'c' }),
    ];
    expect(scoresOf('VolumeBinding', mounting('data'), objects, on(version))).toEqual(scores);
  });

  it.each([
    [true, { a: [], b: ['driver-missing'] }],
    [false, { a: [], b: [] }],
  ])(
    'keeps a pod from nodes that lack its CSI driver, where the driver asks for that: %s',
    (asks, expected) => {
      const objects = [
        node('a'),
        node('b'),
        { kind: 'CSINode', metadata: { name: 'a' }, spec: { drivers: [{ name: 'csi' }] } },
        { kind: 'CSIDriver', metadata: { name: 'csi' }, spec: { preventPodSchedulingIfMissing: asks } },
        claim('data', { volumeName: 'disk' }),
        volume('disk'),
      ];
      expect(blockersOf(mounting('data'), objects)).toEqual(expected);
    },
  );

  it('counts what a pod still holds while its pod-level requests shrink', () => {
    const status = { phase: 'Running', resources: { requests: { cpu: '4' } } };
    const shrinking = pod('x', { node: 'a', resources: { requests: { cpu: '1' } }, status });
    expect(blockersOf({ requests: { cpu: '1' } }, [node('a'), shrinking])).toEqual({ a: ['resource'] });
  });
});

describe("a template's pod-level resources", () => {
  const resources = { requests: { cpu: '3' } };
  const stored = pod('x', { node: 'a', resources, metadata: { uid: 'x' } });

  it.each([
    ['count where their gate is on by default', '1.34.0', [], 3000, 0],
    ['are dropped before that', '1.33.4', [], undefined, 1],
    ['count where a stored pod has the field', '1.33.4', [stored], 3000, 0],
  ])('%s', (_, version, others, cpu, doubts) => {
    const view = viewOf([workload('Deployment', 'web', { resources }), ...others], on(version));
    const { pod: made, notChecked } = admit(view, [...view.controllers.values()][0]);
    expect([made.spec.requests.cpu, notChecked.length]).toEqual([cpu, doubts]);
  });
});
