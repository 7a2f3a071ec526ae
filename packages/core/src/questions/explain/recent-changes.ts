import { counted, formatSeconds } from '../../base/text/phrases.ts';
import type { View } from '../../cluster/view.ts';
import { refKey, type ObjectRef } from '../../model/object.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { reasonsOf } from '../../placement/survey.ts';
import { taintAge } from '../../providers/catalogue/index.ts';
import type { PodFacts } from './facts.ts';

const MOST_TOLD = 2;
/** An older write to a node's taints says nothing of why a pod waits today. */
const RECENT_SECONDS = 3600;

/** Whole minutes, so that a live page does not tick. */
function ago(view: View, time: number): string {
  const minutes = Math.floor((view.now - time) / 60_000);
  if (minutes < 1) return 'less than a minute ago';
  return `${minutes < 120 ? counted(minutes, 'minute') : formatSeconds(minutes * 60)} ago`;
}

/** Who put on the taints that keep a pod from the nodes that it was meant for, newest first. */
export function taintOrigins({ view, analysis }: PodFacts): string[] {
  const found = analysis.nearest.flatMap((group) =>
    reasonsOf(group, 'taint').flatMap(([{ taint }]) => {
      const [node] = group.nodes;
      const age = taintAge(view, node, taint);
      const isTold =
        age?.basis === 'last-write'
          ? node.taintsWritten?.isExact && age.seconds < RECENT_SECONDS
          : age?.basis === 'timeline';
      return age?.manager && isTold ? [{ ...age, node, taint: formatTaint(taint) }] : [];
    }),
  );
  const sentences = found
    .toSorted((a, b) => b.since - a.since)
    .map(({ since, manager, isLowerBound, node, taint }): [string, string] =>
      isLowerBound
        ? [`${manager}`, `The taints of ${node.name} were last written ${ago(view, since)} by ${manager}.`]
        : [taint, `The taint ${taint} was added ${ago(view, since)} by ${manager}.`],
    );
  return sentences
    .filter(([about], at) => sentences.findIndex(([other]) => other === about) === at)
    .slice(0, MOST_TOLD)
    .map(([, text]) => text);
}

export function recentDeletions(view: View, of: ObjectRef): string[] {
  return view.past.incidents
    .flatMap(({ time, taint, writer, workloads }) => {
      const lost = workloads.find(({ workload }) => refKey(workload) === refKey(of));
      const added = `${writer ? `${writer} added` : 'was added'} ${ago(view, time)}`;
      return lost
        ? `${of.kind} ${of.name} lost ${counted(lost.pods, 'pod')} to ${formatTaint(taint)}, which ${added}.`
        : [];
    })
    .slice(0, MOST_TOLD);
}
