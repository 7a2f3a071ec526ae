import { execFile } from 'node:child_process';
import { delimiter } from 'node:path';
import { promisify } from 'node:util';
import { binaryFolder, startCluster } from '@taintmap/test-cluster';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { poolsOf } from '../../providers/pools/index.ts';
import { parseTaintInput } from '../../simulation/plan/index.ts';
import { capi, nodePool, viewOf } from '../../testing/index.ts';
import { ownerChange } from './owner-change.ts';

const text = { type: 'string', minLength: 1 };
const oneOf = (...words) => ({ type: 'string', enum: words });
const listOf = (items, more = {}) => ({ type: 'array', items, ...more });
/** A field whose name ends in `!` is required. */
function fields(named, more = {}) {
  const names = Object.keys(named);
  const required = names.filter((name) => name.endsWith('!')).map((name) => name.slice(0, -1));
  const properties = Object.fromEntries(names.map((name) => [name.replace('!', ''), named[name]]));
  return { type: 'object', properties, ...(required.length > 0 && { required }), ...more };
}

const TAINT = { 'key!': text, value: text, 'effect!': oneOf('NoSchedule', 'PreferNoSchedule', 'NoExecute') };
const machineTaints = listOf(fields({ ...TAINT, 'propagation!': oneOf('Always', 'OnInitialization') }), {
  minItems: 1,
  maxItems: 64,
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['key', 'effect'],
});
const reference = fields({ 'apiGroup!': text, 'kind!': text, 'name!': text });
const infrastructureRef = {
  apiGroup: 'infrastructure.cluster.x-k8s.io',
  kind: 'MachineTemplate',
  name: 'vm',
};

/** Each object, with the required fields and the list rules of its kind's own schema. */
const OWNERS = {
  NodePool: [
    nodePool('main', {
      nodeClassRef: { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: 'std' },
      requirements: [],
    }),
    fields({
      'template!': fields({
        'spec!': fields({
          'nodeClassRef!': fields({ 'group!': text, 'kind!': text, 'name!': text }),
          'requirements!': listOf(fields({ 'key!': text, 'operator!': text })),
          taints: listOf(fields(TAINT)),
        }),
      }),
    }),
  ],
  MachineDeployment: [
    capi('MachineDeployment', 'main', {
      clusterName: 'prod',
      selector: {},
      template: { spec: { clusterName: 'prod', bootstrap: { dataSecretName: 'join' }, infrastructureRef } },
    }),
    fields({
      'clusterName!': text,
      'selector!': fields({}),
      'template!': fields({
        'spec!': fields({
          'clusterName!': text,
          'bootstrap!': fields({ dataSecretName: text }),
          'infrastructureRef!': reference,
          taints: machineTaints,
        }),
      }),
    }),
  ],
  KubeadmControlPlane: [
    capi('KubeadmControlPlane', 'main', {
      version: 'v1.34.3',
      machineTemplate: { spec: { infrastructureRef } },
    }),
    fields({
      'version!': text,
      'machineTemplate!': fields({
        'spec!': fields({ 'infrastructureRef!': reference, taints: machineTaints }),
      }),
    }),
  ],
  Cluster: [
    capi('Cluster', 'prod', {
      topology: {
        classRef: { name: 'standard' },
        version: 'v1.34.3',
        workers: { machineDeployments: [{ class: 'worker', name: 'main' }] },
      },
    }),
    fields({
      topology: fields({
        'classRef!': fields({ 'name!': text }),
        'version!': text,
        controlPlane: fields({ replicas: { type: 'integer' }, taints: machineTaints }, { minProperties: 1 }),
        workers: fields(
          {
            machineDeployments: listOf(fields({ 'class!': text, 'name!': text, taints: machineTaints }), {
              minItems: 1,
              'x-kubernetes-list-type': 'map',
              'x-kubernetes-list-map-keys': ['name'],
            }),
          },
          { minProperties: 1 },
        ),
      }),
    }),
  ],
};
const CLASS = capi('ClusterClass', 'standard', { workers: { machineDeployments: [{ class: 'worker' }] } });

let cluster;

beforeAll(async () => {
  cluster = await startCluster();
  await cluster.kubectl('create', 'namespace', 'fleet');
  const install = ([{ apiVersion, kind, metadata }, spec]) =>
    cluster.installCustomKind({ apiVersion, kind, namespaced: 'namespace' in metadata, spec });
  await Promise.all(Object.values(OWNERS).map(install));
}, 240_000);

afterAll(() => cluster?.stop());

function run(command) {
  const PATH = binaryFolder() + delimiter + process.env.PATH;
  return promisify(execFile)('sh', ['-c', command], {
    env: { PATH, KUBECONFIG: cluster.kubeconfig, HOME: cluster.folder },
  });
}

it.each(Object.keys(OWNERS))(
  "a %s's schema accepts its first taints, a new value, and the removal of the last",
  async (kind) => {
    const [object] = OWNERS[kind];
    const scope = object.metadata.namespace ? '/namespaces/fleet' : '';
    const path = `/apis/${object.apiVersion}${scope}/${kind.toLowerCase()}s`;
    const created = await cluster.api.post(path, object);
    const read = () => cluster.api.get(`${path}/${object.metadata.name}`);
    const poolNow = async () => poolsOf(viewOf([await read(), CLASS]))[0];
    for (const [edit, values] of [
      ['gpu=a100:NoSchedule hold:NoExecute', ['a100', undefined]],
      ['gpu=h100:NoSchedule hold-', ['h100']],
      ['gpu-', []],
    ]) {
      const { command } = ownerChange({
        pool: await poolNow(),
        changes: parseTaintInput(edit).changes,
        propagation: 'Always',
      });
      await run(command);
      expect((await poolNow()).taints.map(({ value }) => value)).toEqual(values);
    }
    expect((await read()).spec).toEqual(created.spec);
    await expect(
      cluster.api.patch(`${path}/${object.metadata.name}`, {
        spec: { template: null, version: null, topology: { version: null } },
      }),
    ).rejects.toThrow(/Required/);
  },
);

it.each([
  ['alone', {}, undefined],
  ['beside', { replicas: 3 }, { replicas: 3 }],
])(
  "a Cluster's schema accepts the removal of its control plane's last taint: %s",
  async (name, others, left) => {
    const taints = [{ key: 'hold', effect: 'NoSchedule', propagation: 'Always' }];
    const topology = {
      classRef: { name: 'standard' },
      version: 'v1.34.3',
      controlPlane: { ...others, taints },
    };
    const object = capi('Cluster', name, { topology });
    const path = `/apis/${object.apiVersion}/namespaces/fleet/clusters`;
    const plane = capi(
      'KubeadmControlPlane',
      name,
      {},
      { labels: { 'cluster.x-k8s.io/cluster-name': name } },
    );
    const [pool] = poolsOf(viewOf([await cluster.api.post(path, object), CLASS, plane]));
    await run(
      ownerChange({ pool, changes: parseTaintInput('hold-').changes, propagation: 'Always' }).command,
    );
    expect((await cluster.api.get(`${path}/${name}`)).spec.topology.controlPlane).toEqual(left);
  },
);
