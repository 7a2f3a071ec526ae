import { describe, expect, test } from 'vitest';
import { answer } from '../../base/question.ts';
import { inPlaceOf } from '../../cluster/manifests.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { compareLaidOver, compareSources } from '../../questions/diff/index.ts';
import { matrixWindow } from '../../questions/matrix/index.ts';
import { node, pod, taint, viewOf, workload } from '../../testing/objects.ts';
import { always, capi, machineDeployment, nodePool, once } from '../../testing/pool-owners.ts';
import { toMarkdown } from '../document/markdown.ts';
import { diffOf, viewsOf } from './diff.ts';
import { diffDoc } from './document.ts';
import { diffJsonOf, diffReportOf } from './report.ts';

function summary(comparison) {
  const diff = answer(diffOf(answer(comparison)));
  const json = diffJsonOf(diff);
  const names = (list) => list.map(({ name }) => name);
  const sides = ({ before, after }) =>
    [before, after].map((list) => list.map(formatTaint).join()).join(' > ');
  return {
    check: json.check,
    pools: Object.fromEntries(json.pools.map((each) => [each.name, sides(each)])),
    changes: Object.fromEntries(json.changes.map((each) => [each.node, sides(each)])),
    workloads: json.workloads.map(({ name, gains, loses }) =>
      [name, ...gains.map((it) => `+${it}`), ...loses.map((it) => `-${it}`)].join(' '),
    ),
    evicted: names(json.evictions),
    preempted: names(json.preempted),
    stranded: names(json.stranded),
    notChecked: json.notChecked,
    markdown: toMarkdown(diffDoc(answer(diffReportOf(diff, 10)), 'old', 'new')),
  };
}

function laidOver(cluster, manifests, options?) {
  const [base, files] = [viewOf(cluster, options), viewOf(manifests)];
  const applied = (record) => ({ ...record, origin: { file: 'pr.yaml', isApplied: true } });
  const laid = base.with({
    nodes: files.nodes.map(applied),
    controllers: [...files.controllers.values()].map((each) =>
      inPlaceOf(base.controller(each), applied(each)),
    ),
    objects: ['NodePool', 'MachineDeployment'].flatMap((kind) => [...files.all(kind).values()].map(applied)),
  });
  return summary(compareLaidOver(base, laid));
}

const between = (old, next) => summary(compareSources(viewOf(old), viewOf(next)));
const tolerating = (text) => ({ tolerations: [taint(text)] });

/** A stored StatefulSet with one pod on each of these nodes. */
function running(name, nodes, spec = {}) {
  return [
    workload('StatefulSet', name, { replicas: nodes.length, metadata: { uid: name }, ...spec }),
    ...nodes.map((each, index) =>
      pod(`${name}-${index}`, { node: each, owner: `StatefulSet/${name}`, labels: { app: name }, ...spec }),
    ),
  ];
}

const NOTHING = { check: 'pass', pools: {}, changes: {}, workloads: [], evicted: [], stranded: [] };

describe('a NodePool laid over a cluster', () => {
  const definition = (text, pool = 'search') => {
    const object = nodePool('search', { taints: [taint(text)] });
    return { ...object, spec: { template: { ...object.spec.template, metadata: { labels: { pool } } } } };
  };
  const [OLD, NEW] = ['team=search:NoSchedule', 'team=index:NoSchedule'];
  const labels = { 'karpenter.sh/nodepool': 'search', pool: 'search' };
  const placed = (text) => ({ ...tolerating(text), nodeSelector: { pool: 'search' } });
  const cluster = [
    definition(OLD),
    node('s1', { labels, taints: [OLD] }),
    node('plain'),
    ...running('es', ['s1'], placed(OLD)),
  ];

  test('strands the workload that tolerates only the old taint', () => {
    const found = laidOver(cluster, [definition(NEW)]);
    expect(found).toMatchObject({
      check: 'fail',
      pools: { search: `${OLD} > ${NEW}` },
      changes: { s1: `${OLD} > ${NEW}` },
      workloads: ['es -search'],
      evicted: [],
      stranded: ['es'],
    });
    expect(found.markdown).toContain('Karpenter replaces its 1 node');
  });

  test('passes where the same files bring the toleration', () => {
    const manifests = [definition(NEW), workload('StatefulSet', 'es', placed(NEW))];
    expect(laidOver(cluster, manifests)).toMatchObject({ check: 'pass', workloads: [], stranded: [] });
  });

  test('lets a rollout bring the toleration for a NoExecute taint, which only new nodes get', () => {
    const EVICTS = 'team=index:NoExecute';
    expect(laidOver(cluster, [definition(EVICTS)])).toMatchObject({ check: 'fail', evicted: ['es-0'] });
    const manifests = [definition(EVICTS), workload('StatefulSet', 'es', placed(EVICTS))];
    expect(laidOver(cluster, manifests)).toMatchObject({ check: 'pass', evicted: [] });
  });

  test('changes nothing where the files say what the cluster has', () => {
    expect(laidOver(cluster, [definition(OLD), workload('StatefulSet', 'es', placed(OLD))])).toMatchObject(
      NOTHING,
    );
  });

  test('strands a workload with no pods, of a pool with no nodes', () => {
    const idle = [definition(OLD), node('plain'), ...running('es', [], placed(OLD))];
    expect(laidOver(idle, [definition(NEW)])).toMatchObject({ check: 'fail', stranded: ['es'] });
  });

  test('strands the workload that selects a label which the pool drops', () => {
    expect(laidOver(cluster, [definition(OLD, 'index')])).toMatchObject({
      workloads: ['es -search'],
      stranded: ['es'],
    });
  });
});

describe('a MachineDeployment laid over a cluster', () => {
  const [EVICTS, KEEPS] = ['drain=yes:NoExecute', 'team=a:NoSchedule'];
  const manifest = (taints) =>
    capi('MachineDeployment', 'md', { clusterName: 'prod', template: { spec: { taints } } });
  const cluster = (taints, isOwnerRead = true) => {
    const { nodes, owners } = machineDeployment('md', taints);
    const whole = [...owners, capi('Cluster', 'prod', {})];
    return [
      ...nodes,
      ...(isOwnerRead ? whole : []),
      node('plain'),
      ...running('web', ['md-1'], tolerating(KEEPS)),
    ];
  };

  test.each([
    ['adds an Always taint in place', [], [always(EVICTS)], ` > ${EVICTS}`],
    ['removes an Always taint with the whole list', [always(KEEPS)], undefined, `${KEEPS} > `],
    [
      'resets the value of an Always taint',
      [always(KEEPS)],
      [always('team=b:NoSchedule')],
      `${KEEPS} > team=b:NoSchedule`,
    ],
    ['adds no OnInitialization taint to an initialised node', [], [once(EVICTS)], undefined],
    ['removes no OnInitialization taint', [once(KEEPS)], undefined, undefined],
    ['leaves a taint that becomes OnInitialization', [always(KEEPS)], [once(KEEPS)], undefined],
  ])('%s', (_, before, after, change) => {
    const { changes, pools } = laidOver(cluster(before), [manifest(after)]);
    expect(changes['md-1']).toBe(change);
    expect(Object.keys(pools)).toEqual(['md']);
  });

  test('fails where an Always taint deletes a pod, though its replacement has a node', () => {
    expect(laidOver(cluster([]), [manifest([always(EVICTS)])])).toMatchObject({
      check: 'fail',
      evicted: ['web-0'],
      stranded: [],
    });
    expect(laidOver(cluster([]), [manifest([once(EVICTS)])])).toMatchObject({ check: 'pass', evicted: [] });
  });

  test('cannot tell where the nodes cannot be traced to it', () => {
    const { check, notChecked } = laidOver(cluster([], false), [manifest([always(EVICTS)])]);
    expect(check).toBe('unknown');
    expect(notChecked[0]).toContain('--management-context');
  });
});

describe('workloads laid over a cluster', () => {
  const GPU = 'gpu=yes:NoSchedule';
  const cluster = [
    node('a'),
    node('g', { taints: [GPU] }),
    ...running('web', ['a'], { requests: { cpu: '3' } }),
  ];

  test('a toleration gains a node that is in no pool', () => {
    const web = workload('StatefulSet', 'web', tolerating(GPU));
    expect(laidOver(cluster, [web])).toMatchObject({ check: 'pass', workloads: ['web +g'] });
  });

  test('more replicas than fit leave the workload short', () => {
    const found = laidOver(cluster, [
      workload('StatefulSet', 'web', { replicas: 2, requests: { cpu: '3' } }),
    ]);
    expect(found).toMatchObject({ check: 'fail', stranded: ['web'] });
    expect(found.markdown).toContain('as it rolls out');
  });

  test('a new workload preempts', () => {
    const priority = {
      apiVersion: 'scheduling.k8s.io/v1',
      kind: 'PriorityClass',
      metadata: { name: 'high' },
      value: 10,
    };
    const urgent = workload('Deployment', 'urgent', { priorityClassName: 'high', requests: { cpu: '3' } });
    expect(laidOver([...cluster, priority], [urgent])).toMatchObject({
      check: 'fail',
      workloads: ['urgent +a'],
      preempted: ['web-0'],
    });
  });

  test('a workload that admission refuses has no place', () => {
    const urgent = workload('Deployment', 'urgent', { requests: { cpu: '1' } });
    const spec = { limits: [{ type: 'Container', min: { cpu: '2' } }] };
    const range = {
      apiVersion: 'v1',
      kind: 'LimitRange',
      metadata: { name: 'least', namespace: 'default' },
      spec,
    };
    expect(laidOver([...cluster, range], [urgent])).toMatchObject({ check: 'fail', stranded: ['urgent'] });
  });

  test('a claim that could not be read makes the answer unknown', () => {
    const coverage = { PersistentVolumeClaim: { state: 'unknown', reason: 'the files hold none' } };
    const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
    expect(laidOver(cluster, [workload('Deployment', 'db', { volumes })], { coverage }).check).toBe(
      'unknown',
    );
  });

  test('unseen pods make the answer unknown', () => {
    const coverage = { Pod: { state: 'partial', reason: 'some are forbidden' } };
    expect(laidOver(cluster, [], { coverage }).check).toBe('unknown');
  });
});

describe('two sources', () => {
  const member = (name, pool, taints = []) =>
    node(name, { taints, labels: { 'eks.amazonaws.com/nodegroup': pool } });
  const onDb = { nodeSelector: { 'eks.amazonaws.com/nodegroup': 'db' } };
  const old = [member('db-1', 'db'), member('web-1', 'web'), ...running('pg', ['db-1'], onDb)];
  const EVICTS = 'team=db:NoExecute';

  test('a pool whose nodes were all replaced has not changed', () => {
    const next = [member('db-2', 'db'), member('web-1', 'web'), ...running('pg', ['db-2'], onDb)];
    expect(between(old, next)).toMatchObject(NOTHING);
  });

  test("a pool's new taint is put to the old pods, whatever its nodes are called", () => {
    const next = [
      member('db-2', 'db', [EVICTS]),
      member('web-1', 'web'),
      ...running('pg', [undefined], onDb),
    ];
    expect(between(old, next)).toMatchObject({
      check: 'fail',
      pools: { db: ` > ${EVICTS}` },
      changes: {},
      workloads: ['pg -db'],
      evicted: ['pg-0'],
      stranded: ['pg'],
    });
  });

  test('a taint that came with its toleration harms nobody', () => {
    const pg = running('pg', ['db-1'], { ...onDb, ...tolerating(EVICTS) });
    const next = [member('db-1', 'db', [EVICTS]), member('web-1', 'web'), ...pg];
    expect(between(old, next)).toMatchObject({
      ...NOTHING,
      pools: { db: ` > ${EVICTS}` },
      changes: { 'db-1': ` > ${EVICTS}` },
    });
  });

  test('a pool that is gone strands its workload, unless that is gone too', () => {
    const rest = [member('web-1', 'web')];
    expect(between(old, [...rest, ...running('pg', [undefined], onDb)])).toMatchObject({
      check: 'fail',
      stranded: ['pg'],
    });
    expect(between(old, rest)).toMatchObject({ ...NOTHING, pools: { db: ' > ' } });
  });

  test('a workload loses the pool that it runs on, though its newest pod is stuck', () => {
    const metadata = { creationTimestamp: '2026-01-01T00:00:00Z' };
    const stuck = pod('pg-1', { owner: 'StatefulSet/pg', nodeSelector: { no: 'such' }, metadata });
    const before = [...old, stuck];
    expect(between(before, before.with(0, member('db-1', 'db', [EVICTS]))).workloads).toEqual(['pg -db']);
  });

  test('a cordon takes no pool from anybody', () => {
    const cordoned = member('web-1', 'web', ['node.kubernetes.io/unschedulable:NoSchedule']);
    const before = [...old, ...running('any', ['db-1'])];
    const found = between(before, before.with(1, cordoned));
    expect(Object.keys(found.changes)).toEqual(['web-1']);
    expect(found.workloads).toEqual([]);
  });

  test('the matrix marks the cells that a taint or a toleration changes', () => {
    const GPU = 'gpu=yes:NoSchedule';
    const side = (taints, spec) =>
      viewOf([
        node('a', { taints }),
        node('b'),
        node('g', { taints: [GPU] }),
        ...running('same', ['b']),
        ...running('trainer', ['b'], spec),
      ]);
    const diff = answer(
      diffOf(answer(compareSources(side([], {}), side(['x:NoSchedule'], tolerating(GPU))))),
    );
    const whole = { start: 0, count: 10 };
    const asked = { expand: true, changedOnly: true, sort: 'name', rows: whole, columns: whole };
    const { cells, distinctCells } = answer(matrixWindow(viewsOf(diff), asked));
    const marks = cells.map((row) =>
      row
        .map((at) => distinctCells[at])
        .flatMap(({ was, verdict }) => (was ? `${was} > ${verdict}` : []))
        .toSorted(),
    );
    expect(marks).toEqual([['untainted > blocked'], ['blocked > tolerated', 'untainted > blocked']]);
  });

  test('manifests are not taken for a cluster that has lost every node', () => {
    expect(() => between(old, [workload('Deployment', 'web')])).toThrow('The new side has no nodes');
  });
});
