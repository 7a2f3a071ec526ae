import {
  admit,
  ALL_KINDS,
  Cluster,
  COMPLETE,
  daemonPlacement,
  isPod,
  project,
  type ClusterOptions,
  type Draft,
  type Pod,
  type View,
} from '@taintmap/core';
import { APPS, type App } from './apps.ts';
import { budgetOf, controllersOf, type Controllers } from './controllers.ts';
import { demoNodes, nodeCreated } from './nodes.ts';
import { DAY, head, MINUTE, type DemoObject } from './object.ts';
import { place } from './placement.ts';
import { boundPod, newPod, waitingPod } from './pods.ts';
import { poolOwners } from './pool-owners.ts';
import { CLUSTER } from './pools.ts';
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

/** Places an app's pods one after another, and returns those that have a node and those that have none. */
function placeApp(draft: Draft, app: App, controllers: Controllers): Record<'bound' | 'left', DemoObject[]> {
  const bound = app.kind === 'DaemonSet' ? daemonPods(draft, app, controllers) : [];
  const left: DemoObject[] = [];
  draft.apply({ addPods: bound.map(recordOf) });
  for (const slot of ordinals(app.replicas)) {
    const age = app.kind.endsWith('Job') ? 45 * MINUTE : DAY + slot * 7 * MINUTE;
    const pod = newPod(app, controllers, { slot, created: draft.now - age });
    const nodeName = app.firstOn?.[slot] ?? place(draft, recordOf(pod)).nodeName;
    if (nodeName === undefined) {
      left.push(newPod(app, controllers, { slot, created: draft.now - (4 + app.name.length) * MINUTE }));
      continue;
    }
    const running = boundPod(pod, nodeName);
    bound.push(running);
    draft.apply({ addPods: [recordOf(running)] });
  }
  return { bound, left };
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
    ...storageClasses(now),
    ...disks,
    ...apps.flatMap(({ controllers }) => controllers.chain),
  ];
  const draft = clusterOf(base, { now: () => now })
    .view()
    .draft();
  const placed = apps.map(({ app, controllers }) => ({ app, ...placeApp(draft, app, controllers) }));
  // The scheduler's message is about the cluster as it is once everything else has been placed.
  const waiting = placed
    .flatMap(({ left }) => left)
    .map((pod) => {
      const record = recordOf(pod);
      const placement = place(draft, record);
      return placement.nodeName === undefined ? waitingPod(pod, placement, record.created ?? now) : pod;
    });
  const objects = [
    ...base,
    ...placed.flatMap(({ bound }) => bound),
    ...waiting,
    ...placed.flatMap(({ app, bound }) => budgetOf(app, bound.length, now)),
  ];
  // This drops the fields that are undefined, as the API does.
  return JSON.parse(JSON.stringify(objects)) as DemoObject[];
}
