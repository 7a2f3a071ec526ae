import {
  admit,
  ALL_KINDS,
  changedPod,
  Cluster,
  COMPLETE,
  daemonPlacement,
  isPod,
  project,
  type ClusterOptions,
  type Pod,
  type View,
} from '@taintmap/core';
import { APPS, type App } from './apps.ts';
import { budgetOf, controllersOf, type Controllers } from './controllers.ts';
import { demoNodes, nodeCreated } from './nodes.ts';
import { DAY, head, MINUTE, type DemoObject } from './object.ts';
import { place } from './placement.ts';
import { boundPod, evictedPods, newPod, waitingPod } from './pods.ts';
import { poolOwners } from './pool-owners.ts';
import { CLUSTER } from './pools.ts';
import { queues } from './queues.ts';
import { diskOf, storageClasses } from './storage.ts';

export function clusterOf(objects: readonly DemoObject[], options: ClusterOptions): Cluster {
  const cluster = new Cluster({ ...options, source: 'demo' });
  for (const kind of ALL_KINDS) cluster.setCoverage(kind, COMPLETE);
  for (const object of objects) cluster.apply(project(object));
  return cluster;
}

function recordOf(pod: DemoObject): Pod {
  const projection = project(pod);
  if (projection.type === 'record' && isPod(projection.record)) return projection.record;
  throw new Error(`The demo's pod ${pod.metadata.name} cannot be read`);
}

function ordinals(count: number): number[] {
  return Array.from({ length: count }, (_, ordinal) => ordinal);
}

function daemonPods(view: View, app: App, controllers: Controllers): DemoObject[] {
  const daemonSet = view.controller(app);
  const template = daemonSet && admit(view, daemonSet).pod;
  return view.nodes
    .filter((node) => template && daemonPlacement(template, node) === 'runs')
    .map(({ name }) =>
      boundPod(newPod(app, controllers, { slot: name, created: nodeCreated(name, view.now) }), name),
    );
}

function replicasOf(app: App, controllers: Controllers, now: number): DemoObject[] {
  return ordinals(app.replicas).map((slot) => {
    const usual = app.kind.endsWith('Job') ? 45 * MINUTE : DAY + slot * 7 * MINUTE;
    const age = app.overfills ? 2 * MINUTE : usual;
    const pod = newPod(app, controllers, { slot, created: now - age });
    const nodeName = app.firstOn?.[slot];
    return nodeName === undefined ? pod : boundPod(pod, nodeName);
  });
}

/** Each app's pods, once the scheduler has tried them in the order of the apps. */
function podsOf(
  view: View,
  apps: readonly { app: App; controllers: Controllers }[],
): Record<'bound' | 'waiting', DemoObject[]>[] {
  let arrival = 0;
  const made = apps.map(({ app, controllers }) =>
    (app.kind === 'DaemonSet'
      ? daemonPods(view, app, controllers)
      : replicasOf(app, controllers, view.now)
    ).map((object) => ({ object, record: changedPod(recordOf(object), { created: arrival++ }) })),
  );
  const { nodes, refusalOf } = place(view.with({ addPods: made.flat().map(({ record }) => record) }));
  return apps.map(({ app, controllers }, index) => {
    const pods: Record<'bound' | 'waiting', DemoObject[]> = { bound: [], waiting: [] };
    const created = view.now - (4 + app.name.length) * MINUTE;
    for (const [slot, { object, record }] of (made[index] ?? []).entries()) {
      const nodeName = nodes.get(record);
      if (record.nodeName !== undefined) pods.bound.push(object);
      else if (nodeName !== undefined) pods.bound.push(boundPod(object, nodeName));
      else
        pods.waiting.push(
          waitingPod(newPod(app, controllers, { slot, created }), refusalOf(record), created),
        );
    }
    return pods;
  });
}

/** The demo cluster at a given time. Owners come before what they own, and a real API server accepts them all. */
export function demoObjects(now: number): DemoObject[] {
  const apps = APPS.map((app) => ({ app, controllers: controllersOf(app, now) }));
  const namespaces = [...new Set([CLUSTER, ...APPS].map(({ namespace }) => namespace))].map((name) =>
    head('v1', 'Namespace', {
      name,
      labels: { 'kubernetes.io/metadata.name': name },
      created: now - 200 * DAY,
    }),
  );
  const disks = APPS.filter(({ kind }) => kind === 'StatefulSet').flatMap((app) =>
    ordinals(app.replicas).flatMap((ordinal) => diskOf(app, ordinal, now)),
  );
  const base = [
    ...namespaces,
    ...demoNodes(now),
    ...poolOwners(now),
    ...queues(now),
    ...storageClasses(now),
    ...disks,
    ...apps.flatMap(({ controllers }) => controllers.chain),
  ];
  const pods = podsOf(clusterOf(base, { now: () => now }).view(), apps);
  const objects = [
    ...base,
    ...pods.flatMap(({ bound }) => bound),
    ...pods.flatMap(({ waiting }) => waiting),
    ...apps.flatMap(({ app, controllers }, index) => evictedPods(app, controllers, pods[index]?.bound[0])),
    ...APPS.flatMap((app, index) => budgetOf(app, pods[index]?.bound.length ?? 0, now)),
  ];
  // This drops the fields that are undefined, as the API does.
  return JSON.parse(JSON.stringify(objects)) as DemoObject[];
}
