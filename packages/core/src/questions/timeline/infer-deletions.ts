import { groupsOf } from '../../base/grouping.ts';
import { timeOfEvent, type Event } from '../../cluster/events.ts';
import type { View } from '../../cluster/view.ts';
import { findWorkload, newestPodOf, topOwnerOf } from '../../cluster/workloads.ts';
import { CONTROLLER_KINDS } from '../../model/kinds.ts';
import { nameKey, ownerIn, refOf, type ObjectRef } from '../../model/object.ts';
import type { Pod } from '../../model/records.ts';
import { evictionDelay } from '../../model/taints/eviction-delay.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { actorOf } from './actors.ts';
import { MINUTE, SLACK_MS, type Deletion, type NodeWrite } from './records.ts';
import { differenceOf, evicts, partsOf, taintOf, withoutParts } from './state.ts';

/** How soon after a change a deletion must come, to be put down to it with no other evidence. */
export const SOON_MS = 30_000;

/** The taint controller gives the same reason to a deletion that it calls off. */
export function tellsOfDeletion({ reason, message = '', involvedObject }: Event): boolean {
  if (involvedObject?.kind !== 'Pod') return false;
  return reason === 'Preempted' || (reason === 'TaintManagerEviction' && message.startsWith('Marking'));
}

export function deletionOf(view: View, pod: Pod, time: number): Deletion {
  const { namespace, name, uid, nodeName: node, disruption } = pod;
  const cause = disruption?.cause ?? 'taint';
  return {
    type: 'deletion',
    time,
    actor: 'routine',
    cause,
    namespace,
    name,
    uid,
    node,
    workload: topOwnerOf(view, pod),
  };
}

/** A controller's pods have its name and one more part. */
function workloadNamed(view: View, namespace: string, podName: string): ObjectRef | undefined {
  const name = podName.replace(/-([a-z\d]{5}|\d+)$/, '');
  const kinds =
    name === podName ? [] : CONTROLLER_KINDS.filter((kind) => kind !== 'Deployment' && kind !== 'CronJob');
  const [only, other] = kinds.flatMap((kind) => view.controller({ kind, namespace, name }) ?? []);
  if (!only || other) return undefined;
  return only.owner ? ownerIn(namespace, only.owner) : refOf(only);
}

function fromEvent(view: View, event: Event, podsByUid: ReadonlyMap<string, Pod>): Deletion[] {
  const { namespace = event.namespace, name, uid } = event.involvedObject ?? {};
  const time = timeOfEvent(event);
  if (name === undefined || time === undefined) return [];
  const [, by = '', node] = /^Preempted by (?:pod )?(\S+) on node (\S+)/.exec(event.message ?? '') ?? [];
  const preemptor = podsByUid.get(by);
  const cause = event.reason === 'Preempted' ? 'preemption' : 'taint';
  const workload = workloadNamed(view, namespace, name);
  return [
    {
      type: 'deletion',
      time,
      actor: 'routine',
      cause,
      namespace,
      name,
      uid,
      node,
      workload,
      by: preemptor && topOwnerOf(view, preemptor),
    },
  ];
}

/** Keeps the first of those that tell of one deletion. A StatefulSet's pod reuses its name. */
export function distinctDeletions(deletions: readonly Deletion[]): Deletion[] {
  const isSame = (a: Deletion, b: Deletion): boolean =>
    a.uid && b.uid ? a.uid === b.uid : Math.abs(a.time - b.time) < MINUTE;
  return groupsOf(deletions, ({ namespace, name }) => nameKey(namespace, name)).flatMap((all) =>
    all.length === 1 ? all : all.filter((each, at) => all.findIndex((other) => isSame(other, each)) === at),
  );
}

/** When a write may have been made. */
export function couldPrecede(
  { time, within }: Pick<NodeWrite, 'time' | 'within'>,
  deletion: number,
  end = time,
): boolean {
  return deletion >= (within?.from ?? time) - SLACK_MS && deletion <= (within?.to ?? end) + SOON_MS;
}

/** The NoExecute taints that a write added or, where that is not known, may have. */
function suspectsOf(write: NodeWrite): readonly string[] {
  return (write.before === write.after ? partsOf(write.after) : differenceOf(write).added).filter(evicts);
}

/** An event names no taint. It is known only if one alone could have deleted the pod at that time. */
function onlySuspect(
  view: View,
  { time, workload }: Deletion,
  suspects: readonly Suspect[],
): string | undefined {
  const known = workload && findWorkload(view, workload);
  const tolerations = (known && newestPodOf(known))?.spec.tolerations;
  const found = new Set<string>();
  for (const { write, taint } of suspects) {
    const delay = tolerations && evictionDelay(tolerations, [taintOf(taint)]);
    const waited = delay?.type === 'timed' ? delay.seconds * 1000 : 0;
    if (delay?.type !== 'never' && couldPrecede(write, time - waited)) found.add(taint);
  }
  return found.size === 1 ? [...found][0] : undefined;
}

interface Suspect {
  readonly write: NodeWrite;
  readonly taint: string;
}

/** The deletions that conditions and events still tell of, and that are not among those known. */
export function inferDeletions(
  view: View,
  events: readonly Event[],
  writes: readonly NodeWrite[],
  known: readonly Deletion[],
): Deletion[] {
  const found: Deletion[] = [];
  const podsByUid = new Map<string, Pod>();
  const messages = events.filter(({ reason }) => reason === 'Preempted').map(({ message = '' }) => message);
  const preemptors = new Set(messages.flatMap((message) => message.split(' ')));
  for (const pod of view.pods()) {
    if (preemptors.size > 0 && preemptors.has(pod.uid)) podsByUid.set(pod.uid, pod);
    const time = pod.deleting === undefined ? undefined : pod.disruption?.time;
    if (time === undefined) continue;
    const delay = evictionDelay(pod.spec.tolerations, view.node(pod.nodeName ?? '')?.taints ?? []);
    const isTaint = pod.disruption?.cause === 'taint' && delay.type !== 'never';
    found.push({ ...deletionOf(view, pod, time), taint: isTaint ? formatTaint(delay.taint) : undefined });
  }
  const told = events.flatMap((event) => fromEvent(view, event, podsByUid));
  const preemptorOf = new Map(told.map(({ uid, by }) => [uid, by]));
  const all = writes
    .filter(({ event }) => !event)
    .flatMap((write) => suspectsOf(write).map((taint) => ({ write, taint })));
  const suspects = groupsOf(all, ({ write, taint }) => `${Math.floor(write.time / 1000)} ${taint}`).map(
    ([first]) => first,
  );
  const old = new Set(known);
  return distinctDeletions([...known, ...found, ...told])
    .filter((deletion) => !old.has(deletion))
    .map((deletion): Deletion => {
      if (deletion.cause === 'preemption')
        return { ...deletion, by: preemptorOf.get(deletion.uid), isInferred: true };
      const taint = deletion.node === undefined ? onlySuspect(view, deletion, suspects) : deletion.taint;
      return {
        ...deletion,
        taint,
        actor: taint ? actorOf(view, [taint], undefined) : 'program',
        isInferred: true,
      };
    });
}

/** A taint that began to delete pods just after a list was written is what that write added. */
export function clarified(writes: readonly NodeWrite[], deletions: readonly Deletion[]): NodeWrite[] {
  const byTaint = new Map(groupsOf(deletions, ({ taint }) => taint).map((all) => [all[0].taint, all]));
  const isProven = (write: NodeWrite, taint: string): boolean => {
    const near = byTaint.get(taint)?.filter(({ time }) => Math.abs(time - write.time) < 10 * MINUTE) ?? [];
    // Had it deleted pods here before, it would be older than this write.
    const isOlder = near.some(({ time, node }) => node === write.node && time < write.time - SLACK_MS);
    return !isOlder && near.some(({ time }) => Math.abs(time - write.time) <= SOON_MS);
  };
  return writes.map((write) => {
    if (write.before !== write.after) return write;
    const proven = suspectsOf(write).filter((taint) => isProven(write, taint));
    return proven.length > 0 ? { ...write, before: withoutParts(write.after, proven) } : write;
  });
}
