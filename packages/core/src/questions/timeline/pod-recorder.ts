import type { View } from '../../cluster/view.ts';
import { topOwnerOf } from '../../cluster/workloads.ts';
import { isDaemonPod } from '../../kubernetes/controllers/successor.ts';
import { refKey } from '../../model/object.ts';
import type { Pod } from '../../model/records.ts';
import { evictionDelay } from '../../model/taints/eviction-delay.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { actorOf } from './actors.ts';
import { deletionOf } from './infer-deletions.ts';
import { timeOf } from './node-recorder.ts';
import { HOUR, MINUTE, type Deletion, type NodeWrite, type PendingCount, type Recovery } from './records.ts';
import { evicts, nodeStateOf, partsOf } from './state.ts';
import { strengthOf } from './workloads.ts';

/** Nodes and pods come by separate watches, so a deletion may be heard of before its cause. */
const PATIENCE_MS = 1500;
const MEMORY_MS = 10 * MINUTE;
const LONGEST_RECOVERY_MS = 6 * HOUR;
const COUNT_EVERY_MS = 30_000;

interface Heard {
  readonly pod: Pod;
  readonly time: number;
}

/** Follows the pods that the taint controller deletes or the scheduler preempts, and their workloads after that. */
export class PodRecorder {
  #waiting: Heard[] = [];
  /** By node name: the pod that preempts there, and the last write that left a NoExecute taint. */
  readonly #nominees = new Map<string, Heard>();
  readonly #tainted = new Map<string, NodeWrite>();
  /** By `refKey`, the last deletion of each workload that is not whole yet. */
  readonly #short = new Map<string, Deletion>();
  #counted: PendingCount | undefined;

  get isWaiting(): boolean {
    return this.#waiting.length > 0;
  }

  /** Called for every change to a pod, so it does next to nothing. */
  hear(former: Pod | undefined, pod: Pod | undefined, now: () => number): void {
    if (pod?.nominatedNodeName !== undefined) this.#nominees.set(pod.nominatedNodeName, { pod, time: now() });
    if (!former || former.deleting !== undefined) return;
    const deleted = pod?.uid === former.uid ? (pod.deleting === undefined ? undefined : pod) : former;
    // A DaemonSet's controller may get there first, and sets no condition.
    if (deleted && (deleted.disruption ?? isDaemonPod(deleted)))
      this.#waiting.push({ pod: deleted, time: now() });
  }

  noteWrite(write: NodeWrite): void {
    if (partsOf(write.after).some(evicts)) this.#tainted.set(write.node, write);
  }

  #taintOf(view: View, { spec, nodeName = '', disruption }: Pod): string | undefined {
    const lately = disruption ? nodeStateOf(this.#tainted.get(nodeName)?.after ?? '').taints : [];
    const delays = [view.node(nodeName)?.taints ?? [], lately].map((taints) =>
      evictionDelay(spec.tolerations, taints),
    );
    const delay =
      delays.find(({ type }) => type === 'untolerated') ??
      delays.find(({ type }) => disruption && type === 'timed');
    return delay && delay.type !== 'never' ? formatTaint(delay.taint) : undefined;
  }

  #explain(view: View, { pod, time }: Heard): Deletion {
    const deletion = deletionOf(view, pod, timeOf(time, pod.disruption?.time));
    if (deletion.cause === 'taint') {
      const taint = this.#taintOf(view, pod);
      const manager = view.node(pod.nodeName ?? '')?.arrivals?.[taint ?? '']?.manager;
      return { ...deletion, taint, actor: taint ? actorOf(view, [taint], manager) : 'program' };
    }
    const nominee = this.#nominees.get(pod.nodeName ?? '');
    const by = nominee && time - nominee.time < MINUTE ? topOwnerOf(view, nominee.pod) : undefined;
    return { ...deletion, by, actor: (by && this.#short.get(refKey(by))?.actor) ?? 'routine' };
  }

  deletions(view: View, now: number): Deletion[] {
    const deletions: Deletion[] = [];
    this.#waiting = this.#waiting.filter((heard) => {
      const deletion = this.#explain(view, heard);
      const { workload } = deletion;
      const isExplained = (deletion.taint ?? deletion.by) !== undefined;
      if (!isExplained && now - heard.time < PATIENCE_MS) return true;
      if (!isExplained && !heard.pod.disruption) return false;
      deletions.push(deletion);
      if (workload && workload.kind !== 'Pod' && workload.kind !== 'DaemonSet')
        this.#short.set(refKey(workload), deletion);
      return false;
    });
    return deletions;
  }

  /** The workloads that are whole again, and the count of Pending pods. To be asked every few seconds. */
  follow(view: () => View, now: number): (Recovery | PendingCount)[] {
    for (const recent of [this.#nominees, this.#tainted])
      for (const [name, { time }] of recent) if (now - time > MEMORY_MS) recent.delete(name);
    const records: (Recovery | PendingCount)[] = [];
    const isLively = [...this.#short.values()].some(
      ({ time, actor }) => actor !== 'routine' && now - time < MINUTE,
    );
    for (const [key, { workload, time, actor }] of this.#short) {
      const strength = workload && strengthOf(view(), workload);
      const isWhole = strength && strength.ready >= strength.wanted;
      if (isWhole) records.push({ type: 'recovery', time: now, actor, workload });
      if (isWhole || !strength || now - time > LONGEST_RECOVERY_MS) this.#short.delete(key);
    }
    if (!isLively && now - (this.#counted?.time ?? 0) < COUNT_EVERY_MS) return records;
    const count: PendingCount = {
      type: 'pending',
      time: now,
      actor: 'routine',
      pods: unboundPods(view()).length,
    };
    if (count.pods !== this.#counted?.pods) records.push(count);
    this.#counted = count;
    return records;
  }
}

export function unboundPods(view: View): Pod[] {
  return [...view.podIndexes.pending.entries()].flatMap(([, pods]) =>
    pods.filter(({ nodeName }) => nodeName === undefined),
  );
}
