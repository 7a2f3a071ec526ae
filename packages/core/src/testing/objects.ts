import { Cluster } from '../cluster/cluster.ts';
import { COMPLETE } from '../cluster/coverage.ts';
import { project } from '../cluster/projection/project.ts';
import { ALL_KINDS } from '../model/kinds.ts';

export const NOW = Date.parse('2026-01-01T12:00:00Z');

/** From `key[=value]:Effect`. */
export function taint(text) {
  const [, key, value, effect] = /^([^=:]*)(?:=([^:]*))?:(.*)$/.exec(text);
  return value ? { key, value, effect } : { key, effect };
}

/** A Ready node with 4 cpu, 8Gi and its own hostname label. */
export function node(name, { taints = [], labels, allocatable, conditions, unschedulable, metadata } = {}) {
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: {
      name,
      uid: `uid-${name}`,
      labels: { 'kubernetes.io/hostname': name, ...labels },
      ...metadata,
    },
    spec: { taints: taints.map((each) => (typeof each === 'string' ? taint(each) : each)), unschedulable },
    status: {
      allocatable: { cpu: '4', memory: '8Gi', pods: '110', ...allocatable },
      conditions: Object.entries({ Ready: 'True', ...conditions }).map(([type, status]) => ({
        type,
        status,
      })),
    },
  };
}

function podSpec({ requests, ports, ...spec }) {
  return { containers: [{ name: 'main', image: 'app:1', resources: { requests }, ports }], ...spec };
}

/** Running where `node` is given, else Pending. `owner` is `Kind/name`. Other options go into the spec. */
export function pod(
  name,
  { namespace = 'default', node: nodeName, labels, owner, metadata, status, ...spec } = {},
) {
  const [kind, ownerName] = owner?.split('/') ?? [];
  const ownerReferences = owner && [
    { apiVersion: 'apps/v1', kind, name: ownerName, uid: `uid-${ownerName}`, controller: true },
  ];
  const running = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name, namespace, uid: `uid-${name}`, labels, ownerReferences, ...metadata },
    spec: podSpec({ nodeName, ...spec }),
    status: { ...(nodeName ? running : { phase: 'Pending' }), ...status },
  };
}

/** A Deployment, StatefulSet, DaemonSet or ReplicaSet. Other options go into the template's spec. */
export function workload(
  kind,
  name,
  { namespace = 'default', labels = { app: name }, replicas, metadata, ...spec } = {},
) {
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name, namespace, ...metadata },
    spec: {
      replicas,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: podSpec(spec) },
    },
  };
}

/** A cluster of these objects, in which every kind is complete unless `coverage` says otherwise. */
export function clusterOf(objects, { coverage = {}, now = NOW, ...settings } = {}) {
  const cluster = new Cluster({ now: () => now, ...settings });
  for (const kind of ALL_KINDS) cluster.setCoverage(kind, coverage[kind] ?? COMPLETE);
  for (const object of objects) cluster.apply(project(object));
  return cluster;
}

export function viewOf(objects, options) {
  return clusterOf(objects, options).view();
}
