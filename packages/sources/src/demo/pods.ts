import { withDaemonTolerations, withDefaultTolerations } from '@taintmap/core';
import { NETWORK_AGENT, type App } from './apps.ts';
import type { Controllers } from './controllers.ts';
import { head, MINUTE, suffix, timestamp, type DemoObject } from './object.ts';
import { ODD_NODES } from './pools.ts';
import { CLAIM_NAME, claimNameOf } from './storage.ts';

export interface PodOrder {
  /** A replica's number, or the node of a DaemonSet's pod. */
  readonly slot: number | string;
  readonly created: number;
}

function nameOf(app: App, owner: DemoObject | undefined, slot: number | string): string {
  if (!owner) return app.name;
  return `${owner.metadata.name}-${app.kind === 'StatefulSet' ? slot : suffix(`${app.name}/${slot}`, 5)}`;
}

/** A pod as its controller and admission leave it, before it has a node. */
export function newPod(app: App, { chain, template }: Controllers, { slot, created }: PodOrder): DemoObject {
  const owner = chain.at(-1);
  const { tolerations = [], hostNetwork = false } = template.spec;
  const pin = { matchFields: [{ key: 'metadata.name', operator: 'In', values: [slot] }] };
  const own =
    typeof slot === 'string'
      ? {
          tolerations: withDefaultTolerations(withDaemonTolerations(tolerations, hostNetwork)),
          affinity: {
            nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [pin] } },
          },
        }
      : {
          tolerations: withDefaultTolerations(tolerations),
          ...(app.kind === 'StatefulSet' && {
            volumes: [{ name: CLAIM_NAME, persistentVolumeClaim: { claimName: claimNameOf(app, slot) } }],
          }),
        };
  const name = nameOf(app, owner, slot);
  return {
    ...head('v1', 'Pod', { ...template.metadata, namespace: app.namespace, name, created, owner }),
    spec: { ...template.spec, priority: 0, schedulerName: 'default-scheduler', ...own },
    status: { phase: 'Pending' },
  };
}

export function boundPod(pod: DemoObject, nodeName: string): DemoObject {
  const lastTransitionTime = pod.metadata.creationTimestamp;
  const conditions = (isReady: boolean): object[] => [
    { type: 'PodScheduled', status: 'True', lastTransitionTime },
    { type: 'Ready', status: isReady ? 'True' : 'False', lastTransitionTime },
  ];
  const spec = { ...pod.spec, nodeName };
  if (nodeName !== ODD_NODES.stuckStarting || pod.metadata.labels?.app !== NETWORK_AGENT)
    return {
      ...pod,
      spec,
      status: { phase: 'Running', conditions: conditions(nodeName !== ODD_NODES.failed) },
    };
  const image = `registry.example/kube-system/${NETWORK_AGENT}:1.8.2`;
  const state = { waiting: { reason: 'ImagePullBackOff', message: `Back-off pulling image "${image}"` } };
  const container = { name: NETWORK_AGENT, image, imageID: '', ready: false, restartCount: 0, state };
  return {
    ...pod,
    spec,
    status: { phase: 'Pending', conditions: conditions(false), containerStatuses: [container] },
  };
}

/** The pods that came before this one on its node, each evicted after a few minutes. */
export function evictedPods(
  app: App,
  controllers: Controllers,
  running: DemoObject | undefined,
): DemoObject[] {
  if (!app.overfills || !running) return [];
  const { nodeName } = running.spec as { nodeName: string };
  const message = `Usage of EmptyDir volume "${app.overfills.name}" exceeds the limit "${app.overfills.sizeLimit}". `;
  return [1, 2, 3, 4].map((slot) => {
    const created = Date.parse(running.metadata.creationTimestamp ?? '') - slot * 6 * MINUTE;
    const pod = boundPod(newPod(app, controllers, { slot, created }), nodeName);
    return { ...pod, status: { phase: 'Failed', reason: 'Evicted', message, startTime: timestamp(created) } };
  });
}

export function waitingPod(
  pod: DemoObject,
  why: { reason: string; message: string },
  since: number,
): DemoObject {
  const condition = { type: 'PodScheduled', status: 'False', ...why, lastTransitionTime: timestamp(since) };
  return { ...pod, status: { phase: 'Pending', conditions: [condition] } };
}
