/**
 * V8 gives an object that starts with a spread a hidden class of its own. Code that meets many classes reads a
 * field several times as slowly, and is compiled again for each new one. Copies of records are made here instead.
 */
import type { Node, Pod } from './records.ts';

export function changedNode(node: Node, changes?: Partial<Node>): Node {
  const {
    name,
    labels,
    taints,
    unschedulable,
    allocatable,
    origin,
    deleting,
    taintsSeen,
    arrivals,
    ...rest
  } = node;
  const copy = {
    name,
    labels,
    taints,
    unschedulable,
    allocatable,
    origin,
    deleting,
    taintsSeen,
    arrivals,
    ...rest,
  };
  return Object.assign(copy, changes);
}

export function changedPod(pod: Pod, changes?: Partial<Pod>): Pod {
  const copy: Pod = {
    kind: 'Pod',
    apiVersion: pod.apiVersion,
    namespace: pod.namespace,
    name: pod.name,
    uid: pod.uid,
    labels: pod.labels,
    annotations: pod.annotations,
    created: pod.created,
    deleting: pod.deleting,
    owner: pod.owner,
    origin: pod.origin,
    spec: pod.spec,
    nodeName: pod.nodeName,
    pinnedTo: pod.pinnedTo,
    volumes: pod.volumes,
    images: pod.images,
    started: pod.started,
    phase: pod.phase,
    ready: pod.ready,
    nominatedNodeName: pod.nominatedNodeName,
    unscheduled: pod.unscheduled,
    waiting: pod.waiting,
    resize: pod.resize,
    disruption: pod.disruption,
    madeClaims: pod.madeClaims,
  };
  return pod.written ? Object.assign(copy, { written: pod.written }, changes) : Object.assign(copy, changes);
}
