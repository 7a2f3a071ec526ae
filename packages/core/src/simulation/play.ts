import { memoize } from '../base/memoize.ts';
import type { Question } from '../base/question.ts';
import { byWorkload } from '../cluster/by-workload.ts';
import type { View } from '../cluster/view.ts';
import type { Gap } from '../kubernetes/scheduler/gap.ts';
import { isDaemonPod } from '../kubernetes/controllers/successor.ts';
import { refKey } from '../model/object.ts';
import type { Pod } from '../model/records.ts';
import { daemonSets } from './actors/daemon-sets.ts';
import { drain, type DrainProgress } from './actors/drain.ts';
import { kubelets } from './actors/kubelets.ts';
import { lostNodes } from './actors/lost-nodes.ts';
import { Rollout, rollouts, type Progress } from './actors/rollouts.ts';
import { taintController } from './actors/taint-controller.ts';
import { Run, type Replica } from './run.ts';
import type { Start } from './scenario.ts';

/** How one run ended. */
export interface Outcome {
  /** Deleted pods are gone. Each new pod is on its node, or else Pending. */
  readonly view: View;
  /** By the first pod of each. */
  readonly replicas: ReadonlyMap<Pod, Readonly<Replica>>;
  /** By the `refKey` of their workload. */
  readonly unplaced: ReadonlyMap<string, readonly Readonly<Replica>[]>;
  readonly drain: Readonly<DrainProgress>;
  /** By the `refKey` of each workload that was applied. */
  readonly rollouts: ReadonlyMap<string, Progress>;
  readonly notChecked: ReadonlySet<Gap>;
}

function isQueued({ nodeName, deleting, spec }: Pod): boolean {
  return nodeName === undefined && deleting === undefined && !spec.fields.schedulingGates?.length;
}

const queueAmong = memoize((pending: readonly Pod[]): readonly Pod[] =>
  pending
    .filter(isQueued)
    .toSorted(
      (a, b) =>
        b.spec.priority - a.spec.priority ||
        Number(!a.nominatedNodeName) - Number(!b.nominatedNodeName) ||
        (a.created ?? 0) - (b.created ?? 0),
    ),
);

/** As the scheduler sorts them, except that a nominated pod has its room already. */
export function queueOf(view: View): readonly Pod[] {
  return queueAmong(view.pendingPods);
}

/** A DaemonSet's pod that waits on a node which is new to it is no loss, and one that is closed out is a gap. */
function isMissed({ state, was, pod }: Replica): boolean {
  return state === 'unplaced' && (was === 'running' || !isDaemonPod(pod));
}

/** The same number gives the same outcome. */
export function* play(start: Start, number: number, queued: readonly Pod[]): Question<Outcome> {
  const run = new Run(start, number, queued);
  const progress: DrainProgress = { delayed: new Set(), left: [] };
  const applied = (start.scenario.apply ?? []).map((each) => new Rollout(run, each));
  yield* run.play([
    kubelets(run),
    lostNodes(run),
    taintController(run),
    drain(run, progress),
    daemonSets(run),
    rollouts(run, applied),
  ]);
  const groups = byWorkload(start.before, [...run.replicas.values()].filter(isMissed));
  return {
    view: run.draft,
    replicas: run.replicas,
    unplaced: new Map(groups.map(({ workload, items }) => [refKey(workload), items])),
    drain: progress,
    rollouts: new Map(applied.map((each) => [refKey(each.record), each.progress])),
    notChecked: run.notChecked,
  };
}
