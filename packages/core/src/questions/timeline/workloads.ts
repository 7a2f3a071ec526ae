import type { View } from '../../cluster/view.ts';
import { findWorkload } from '../../cluster/workloads.ts';
import type { ObjectRef } from '../../model/object.ts';
import type { Pod } from '../../model/records.ts';
import type { WorkloadFate } from '../../reports/schemas/timeline.ts';
import type { Deletion, Recovery } from './records.ts';

interface Strength {
  readonly pods: readonly Pod[];
  readonly ready: number;
  readonly wanted: number;
}

/** Undefined for a workload that is gone. A pod that is being deleted counts for nothing. */
export function strengthOf(view: View, ref: ObjectRef): Strength | undefined {
  const workload = findWorkload(view, ref);
  if (!workload) return undefined;
  const pods = workload.podGroups.flat().filter(({ deleting }) => deleting === undefined);
  const ready = pods.filter((pod) => pod.ready).length;
  return { pods, ready, wanted: workload.controller?.replicas ?? pods.length };
}

/** What became of a workload that lost these pods. `recovery` is its first after that. */
export function fateOf(
  view: View,
  lost: readonly [Deletion, ...Deletion[]],
  recovery?: Recovery,
): WorkloadFate {
  const [{ workload, time }] = lost;
  if (workload?.kind === 'Pod') return { state: 'not-replaced' };
  if (recovery) return { state: 'whole', afterSeconds: Math.ceil((recovery.time - time) / 1000) };
  if (!workload || !view.isComplete('Pod', workload.namespace)) return { state: 'unknown' };
  const strength = strengthOf(view, workload);
  if (!strength) return { state: 'gone' };
  const { pods, ready } = strength;
  const served = new Set(pods.map(({ nodeName, pinnedTo }) => nodeName ?? pinnedTo));
  // A DaemonSet does not ask for the pods that a taint keeps out.
  const unserved =
    workload.kind === 'DaemonSet' ? lost.filter(({ node = '' }) => view.node(node) && !served.has(node)) : [];
  const wanted = strength.wanted + new Set(unserved.map(({ node }) => node)).size;
  const pending = pods.filter(({ nodeName }) => nodeName === undefined).length;
  return { state: ready >= wanted ? 'whole' : 'short', ready, wanted, pending };
}
