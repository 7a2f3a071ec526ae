import type { TimelineBasis, TimelineDetail } from '../schemas/timeline.ts';

/** To the second, as Kubernetes writes a time. */
export function utcTime(time: number): string {
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}

function periodOf({ from, to }: TimelineBasis['gaps'][number]): object {
  return { from: utcTime(from), to: utcTime(to) };
}

function changeOf(detail: TimelineDetail): object {
  const {
    id,
    time,
    source,
    type,
    isRoutine,
    manager,
    edit,
    within,
    nodes,
    pools,
    added,
    removed,
    held,
    cordoned,
    states,
    workloads,
  } = detail;
  const podsOf = (wanted: string): object[] =>
    workloads.flatMap(({ workload, pods }) =>
      pods.flatMap(({ cause, ...pod }) =>
        cause === wanted ? { ...pod, time: utcTime(pod.time), workload } : [],
      ),
    );
  return {
    id,
    time: utcTime(time),
    source,
    type,
    routine: isRoutine,
    manager,
    edit: edit?.id,
    user: edit?.user,
    reason: edit?.reason,
    within: within && periodOf(within),
    nodes: nodes.names,
    pools,
    added,
    removed,
    held: held.length > 0 ? held : undefined,
    cordoned,
    states,
    evictions: podsOf('taint'),
    preempted: podsOf('preemption'),
    workloads: workloads.flatMap(({ workload, fate }) => (workload ? { ...workload, ...fate } : [])),
  };
}

/** As `timeline -o json` prints it. */
export function timelineJsonOf(
  details: readonly TimelineDetail[],
  { watchedSince, eventsSince, gaps, notChecked }: TimelineBasis,
): object {
  return {
    changes: details.map(changeOf),
    watchedSince: watchedSince && utcTime(watchedSince),
    eventsSince: eventsSince && utcTime(eventsSince),
    gaps: gaps.map(periodOf),
    notChecked,
  };
}
