import { memoize } from '../../base/memoize.ts';
import { passesTaints } from '../../model/taints/matching.ts';
import type { Analysis } from '../../placement/analysis.ts';
import { timeOfEvent } from '../../cluster/events.ts';
import { isController } from '../../model/records.ts';
import type { SchedulerMessage } from '../../reports/schemas/explanation.ts';
import type { PodFacts } from './facts.ts';

const TAIL = /\. (preemption:|no new claims to deallocate|still not schedulable|not found$).*/s;

/** Wordings before 1.34.3, and today's. */
const REWORDED: readonly (readonly [RegExp, string])[] = [
  [/^node\(s\) had (untolerated )?taint/, 'node(s) had untolerated taint(s)'],
  [/^node\(s\) had volume node affinity conflict/, "node(s) didn't match PersistentVolume's node affinity"],
  [
    /^node\(s\) didn't match (node selector|Pod's node affinity)/,
    "node(s) didn't match Pod's node affinity/selector",
  ],
  [/^node has pod using PersistentVolumeClaim|ReadWriteOncePod/, 'ReadWriteOncePod'],
  [/^node is filtered out by the prefilter|^node\(s\) didn't satisfy plugin/, ''],
];

/** These depend only on the pod and the node, of which nothing can have been left out. */
const NODE_REASON = /^node\(s\) (had untolerated taint|were unschedulable|didn't match Pod's node affinity)/;

/** The counts of a message, free of what differs between versions. Undefined if it is not a list of counts. */
function countsOf(message: string): Map<string, number> | undefined {
  const [, total, body] = /^0\/(\d+) nodes are available: (.*?)\.*$/s.exec(message.replace(TAIL, '')) ?? [];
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

/** `isFullyChecked`: where a rule was not checked, a difference may come from that rule, and proves no change. */
export function schedulerMessageOf(facts: PodFacts, isFullyChecked: boolean): SchedulerMessage | undefined {
  const { view, candidate, analysis, events } = facts;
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
  const said = tallyOf(message);
  const hasOtherNodes = !message.startsWith(`0/${view.nodes.length} `);
  const differs = hasOtherNodes || (isFullyChecked && said !== tallyOf(analysis.message ?? ''));
  return {
    message,
    ageSeconds: time === undefined ? undefined : Math.max(0, Math.round((view.now - time) / 1000)),
    outdated: said !== undefined && view.nodes.length > 0 && differs,
  };
}
