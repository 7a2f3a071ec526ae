import { expect, it } from 'vitest';
import { project } from './project.ts';

const tolerations = [{ key: 'gpu', operator: 'Exists' }];
const template = { spec: { tolerations, containers: [{ name: 'main' }] } };

function partsOf(apiVersion, kind, spec) {
  const { record, more = [] } = project({ apiVersion, kind, metadata: { name: 'x' }, spec });
  return record ? [record, ...more] : [];
}

it.each([
  [
    'ray.io/v1',
    'RayCluster',
    {
      headGroupSpec: { template },
      workerGroupSpecs: [{ groupName: 'gpu', replicas: 4, numOfHosts: 2, template }],
    },
    ['x/head 1 spec.headGroupSpec.template.spec', 'x/gpu 8 spec.workerGroupSpecs.0.template.spec'],
  ],
  [
    'kubeflow.org/v1',
    'TFJob',
    { tfReplicaSpecs: { Worker: { replicas: 3, template } } },
    ['x 3 spec.tfReplicaSpecs.Worker.template.spec'],
  ],
  [
    'jobset.x-k8s.io/v1alpha2',
    'JobSet',
    { replicatedJobs: [{ name: 'a', replicas: 2, template: { spec: { parallelism: 3, template } } }] },
    ['x 6 spec.replicatedJobs.0.template.spec.template.spec'],
  ],
  [
    'leaderworkerset.x-k8s.io/v1',
    'LeaderWorkerSet',
    { replicas: 2, leaderWorkerTemplate: { size: 4, leaderTemplate: template, workerTemplate: template } },
    [
      'x/leader 2 spec.leaderWorkerTemplate.leaderTemplate.spec',
      'x/worker 6 spec.leaderWorkerTemplate.workerTemplate.spec',
    ],
  ],
  [
    'monitoring.coreos.com/v1',
    'Prometheus',
    { replicas: 2, tolerations, containers: [{ name: 'proxy' }] },
    ['x 2 spec'],
  ],
  ['postgresql.cnpg.io/v1', 'Cluster', { instances: 3, affinity: { tolerations } }, ['x 3 spec.affinity']],
  [
    'sparkoperator.k8s.io/v1beta2',
    'SparkApplication',
    { driver: { tolerations }, executor: { instances: 5, tolerations } },
    ['x/driver 1 spec.driver', 'x/executor 5 spec.executor'],
  ],
])('finds the pods of %s %s', (apiVersion, kind, spec, expected) => {
  const parts = partsOf(apiVersion, kind, spec);
  expect(
    parts.map(({ name, replicas = 1, custom }) => `${name} ${replicas} ${custom.path.join('.')}`),
  ).toEqual(expected);
  for (const part of parts) expect(part.template.spec.tolerations).toEqual(tolerations);
});

it("reads Spark's sizes, and a node selector that stands above", () => {
  const spec = { nodeSelector: { pool: 'batch' }, executor: { cores: 2, memory: '512m' } };
  expect(partsOf('sparkoperator.k8s.io/v1beta2', 'SparkApplication', spec)[0].template.spec).toMatchObject({
    nodeSelector: { pool: 'batch' },
    containers: [{ resources: { requests: { cpu: '2', memory: '512Mi' } } }],
  });
});

it.each([
  ['kafka.strimzi.io/v1beta2', 'Kafka', { kafka: { replicas: 3 } }, ['unread']],
  ['cert-manager.io/v1', 'Certificate', { secretName: 'tls' }, []],
  ['kyverno.io/v1', 'ClusterPolicy', { rules: [{ mutate: { patchStrategicMerge: template } }] }, []],
  ['kueue.x-k8s.io/v1beta1', 'Workload', { podSets: [{ count: 2, template }] }, []],
  ['machine.openshift.io/v1beta1', 'MachineSet', { replicas: 3 }, []],
])('takes %s %s for a workload only if it may run pods', (apiVersion, kind, spec, forms) => {
  expect(partsOf(apiVersion, kind, spec).map(({ custom }) => custom.form)).toEqual(forms);
});
