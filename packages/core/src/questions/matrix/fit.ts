import type { View } from '../../cluster/view.ts';
import { judge, type Judgement } from '../../kubernetes/scheduler/judge.ts';
import { changedPod } from '../../model/layout.ts';
import type { Node, Pod } from '../../model/records.ts';
import { describeGap } from '../../wording/describe-gap.ts';
import { pendingAmong, templatePodOf, type Row } from './rows.ts';

/** Where a row's pod would pass every scheduler filter. */
export interface Fit {
  readonly judgement: Judgement;
  /** The pod that stands for the row. Absent where the template does. */
  readonly pod: Pod | undefined;
  /** Why admission would refuse the template's pod. */
  readonly refusal: string | undefined;
  readonly notChecked: readonly string[];
  /** Whether the node passes, given that its taints let the pod in. */
  readonly fits: (node: Node) => boolean;
}

function podFit(view: View, pod: Pod): Fit {
  const judgement = judge(view, pod);
  const notChecked = judgement.notChecked.map((gap) => describeGap(view, gap));
  return { judgement, pod, refusal: undefined, notChecked, fits: (node) => judgement.fits(node) };
}

/**
 * A workload is judged by a Pending pod if it has one, or else by its first. Each pod of a DaemonSet is pinned to
 * one node, so its template is judged, and a node that already has its pod counts as fitting.
 */
export function fitOf(view: View, { branch: { workload, pods }, leaf }: Row): Fit {
  const pod = leaf ?? pendingAmong(pods)[0] ?? pods[0];
  if (pod && (leaf || workload.kind !== 'DaemonSet')) return podFit(view, pod);
  const template = templatePodOf(view, workload);
  const unpinned = template?.pod ?? (pod && changedPod(pod, { nodeName: undefined, pinnedTo: undefined }));
  if (!unpinned) throw new Error(`${workload.key} has neither pods nor a template.`);
  const judgement = judge(view, unpinned);
  const gaps = template?.notChecked ?? ['The DaemonSet was not read, so its node affinity is not known.'];
  const occupied = new Set(workload.podGroups.flatMap((group) => group.map(({ nodeName }) => nodeName)));
  return {
    judgement,
    pod: undefined,
    refusal: template?.refusal?.message,
    notChecked: [...gaps, ...judgement.notChecked.map((gap) => describeGap(view, gap))],
    fits: (node) => occupied.has(node.name) || (!template?.refusal && judgement.fits(node)),
  };
}
