import { memoize } from '../../base/memoize.ts';
import { quotedOfOwn } from '../../cluster/foreign-text.ts';
import { isNewerThanKnown } from '../../kubernetes/releases.ts';
import { KNOWN_REASONS } from '../../kubernetes/scheduler/blocker.ts';
import { neededFeatures } from '../../kubernetes/scheduler/plugins/node-declared-features.ts';
import { passesTaints } from '../../model/taints/matching.ts';
import type { Analysis } from '../../placement/analysis.ts';
import { timeOfEvent } from '../../cluster/events.ts';
import { isController } from '../../model/records.ts';
import type { SchedulerMessage } from '../../reports/schemas/explanation.ts';
import type { PodFacts } from './facts.ts';

const TAIL =
  /(\.|(?<=available:)) (preemption:|no new claims to deallocate|still not schedulable|deallocation |not found$).*/s;

/** Each older wording, and the newest. */
const REWORDED: readonly (readonly [RegExp, string])[] = [
  [/^node\(s\) had (untolerated )?taint/, 'node(s) had untolerated taint(s)'],
  [/^node\(s\) had volume node affinity conflict/, "node(s) didn't match PersistentVolume's node affinity"],
  [
    /^node\(s\) didn't match (node selector|Pod's node affinity)/,
    "node(s) didn't match Pod's node affinity/selector",
  ],
  [/^node has pod using PersistentVolumeClaim|ReadWriteOncePod/, 'ReadWriteOncePod'],
  [
    /^node is filtered out by the prefilter|^node\(s\) didn't satisfy plugin\(s\) \[(NodeAffinity|VolumeBinding| )+\]/,
    '',
  ],
  [/^node\(s\) didn't match pod affinity\/anti-affinity/, ''],
];

/** These depend only on the pod and the node, of which nothing can have been left out. */
const NODE_REASON = /^node\(s\) (had untolerated taint|were unschedulable|didn't match Pod's node affinity)/;

/** The modelled reasons that hold a name, and the refusals that come before any node is looked at. */
const NAMED_REASON =
  /^(Insufficient \S+$|ReadWriteOncePod$|pod affinity terms conflict|PVC )|CSI driver is not installed|persistentvolume|resourceclaim|device class/i;

/** Without the part on preemption and the full stop. */
export function withoutTail(message: string): string {
  return message.replace(TAIL, '').replace(/\.+$/, '');
}

/** The counts of a message, free of what differs between versions. Undefined if it is not a list of counts. */
function countsOf(message: string): Map<string, number> | undefined {
  const [, total, body] = /^0\/(\d+) nodes are available: ?(.*)$/s.exec(withoutTail(message)) ?? [];
  if (body === undefined) return undefined;
  const counts = new Map<string, number>();
  for (const entry of body.split(/, (?=\d+ )/)) {
    const [, count = total, words = ''] = /^(?:(\d+) )?(.*)$/s.exec(entry) ?? [];
    const reason = REWORDED.find(([old]) => old.test(words))?.[1] ?? words;
    // Older versions do not count the nodes that a node name rules out.
    if (reason !== '') counts.set(reason, (counts.get(reason) ?? 0) + Number(count));
  }
  return counts;
}

function tallyOf(message: string): string | undefined {
  const counts = countsOf(message);
  return counts && JSON.stringify([...counts].map(String).toSorted());
}

/** The scheduler's words for each rule that taintmap lacks: a newer filter, a plugin, an extender, or a failure. */
export function unmodelledReasons({ view, analysis }: PodFacts, message: string): string[] {
  const { pod, rejections } = analysis.judgement;
  if (message === analysis.message || rejections[0]?.otherMessages?.includes(message)) return [];
  const counts = countsOf(message);
  if (!counts) return message.startsWith('no nodes available') ? [] : [withoutTail(message)];
  // An event that was cut ends in a part of a reason.
  const reasons = [...counts.keys()].slice(
    0,
    message.endsWith(' ...') && !TAIL.test(message) ? -1 : undefined,
  );
  const isKnown = (reason: string): boolean =>
    // The words are the same for a feature that taintmap does not know.
    reason.endsWith('required features')
      ? neededFeatures(view, pod).length > 0
      : KNOWN_REASONS.has(reason) || NAMED_REASON.test(reason);
  return reasons.filter((reason) => !isKnown(reason));
}

const openNodeCount = memoize(
  ({ selected, judgement: { pod } }: Analysis): number =>
    selected.filter((node) => !node.unschedulable && passesTaints(pod.spec.tolerations, node.taints)).length,
);

/** Whether taints, cordons and selectors leave the pod more nodes than when the scheduler gave this message. */
export function hasNewNodes({ analysis }: PodFacts, message: string): boolean {
  if (message.startsWith('no nodes available')) return true;
  const counts = countsOf(message);
  if (!counts) return false;
  const openThen = [...counts].reduce(
    (sum, [reason, count]) => sum + (NODE_REASON.test(reason) ? 0 : count),
    0,
  );
  return openNodeCount(analysis) > openThen;
}

/** What the scheduler said at its last try. */
export function recordedRefusal({
  view,
  candidate,
  events,
}: PodFacts): Omit<SchedulerMessage, 'outdated'> | undefined {
  const { subject, boundTo } = candidate;
  if (isController(subject) || boundTo !== undefined) return undefined;
  const event = events.find(
    ({ reason, message }) => reason === 'FailedScheduling' && !message?.startsWith('Failed to schedule pod'),
  );
  const message = subject.unscheduled?.message ?? event?.message;
  if (message === undefined) return undefined;
  // An event is cut to 1,024 bytes.
  const isSame = event?.message !== undefined && message.startsWith(event.message.replace(/ \.\.\.$/, ''));
  const time = (isSame ? timeOfEvent(event) : undefined) ?? subject.unscheduled?.since;
  return {
    message,
    ageSeconds: time === undefined ? undefined : Math.max(0, Math.round((view.now - time) / 1000)),
  };
}

/** `isFullyChecked`: where a rule was not checked, a difference may come from that rule, and proves no change. */
export function schedulerMessageOf(facts: PodFacts, isFullyChecked: boolean): SchedulerMessage | undefined {
  const { view, analysis } = facts;
  const refusal = recordedRefusal(facts);
  if (!refusal) return undefined;
  const { message } = refusal;
  const shown = { ...refusal, message: quotedOfOwn(view, message) };
  if (isNewerThanKnown(view) || unmodelledReasons(facts, message).length > 0)
    return { ...shown, outdated: false };
  const said = tallyOf(message);
  const hasOtherNodes = !message.startsWith(`0/${view.nodes.length} `);
  const differs = hasOtherNodes || (isFullyChecked && said !== tallyOf(analysis.message ?? ''));
  return { ...shown, outdated: said !== undefined && view.nodes.length > 0 && differs };
}
