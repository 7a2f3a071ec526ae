import type { View } from '../../cluster/view.ts';
import { findWorkload, podsOf } from '../../cluster/workloads.ts';
import { admit, asScheduled, asWritten, type Admitted } from '../../kubernetes/admission/admit.ts';
import { changedPod } from '../../model/layout.ts';
import { isController, type Controller, type Pod } from '../../model/records.ts';
import type { RolloutResult } from '../../simulation/rollout.ts';

/** What can be explained: a pod, or one new replica of a controller's template. */
export type Subject = Pod | Controller;

/** A subject as the scheduler would meet it. */
export interface Candidate {
  readonly subject: Subject;
  /** The view without the pod itself, or without the pods that a DaemonSet's new ones would replace. */
  readonly view: View;
  /** Not on any node. A `nodeName` is a demand for that node. */
  readonly pod: Pod;
  /** The node that it is bound to now. */
  readonly boundTo: string | undefined;
  /** For a template or a manifest. */
  readonly admitted: Admitted | undefined;
  /** For a workload that is being deployed. */
  readonly rollout?: RolloutResult;
}

function templateCandidate(view: View, subject: Controller): Candidate {
  const admitted = admit(view, subject);
  const workload = subject.kind === 'DaemonSet' ? findWorkload(view, subject) : undefined;
  const rest = workload?.podCount ? view.with({ removePods: podsOf(workload) }) : view;
  return { subject, view: rest, pod: asScheduled(admitted.pod), boundTo: undefined, admitted };
}

export function candidateOf(view: View, subject: Subject): Candidate {
  if (isController(subject)) return templateCandidate(view, subject);
  const admitted = subject.written && admit(view, asWritten(subject));
  if (subject.nodeName === undefined) return { subject, view, pod: subject, boundTo: undefined, admitted };
  const rest = subject.phase === 'Failed' ? view : view.with({ removePods: [subject] });
  // A manifest that is laid over a cluster has not been bound: it asks for its node.
  if (admitted && subject.origin?.isApplied)
    return { subject, view: rest, pod: asScheduled(subject), boundTo: undefined, admitted };
  const pod = changedPod(subject, { nodeName: undefined, resize: undefined });
  return { subject, view: rest, pod, boundTo: subject.nodeName, admitted };
}

/** Whether this is a template that puts one pod on every node that it selects. */
export function isDaemonTemplate({ subject }: Candidate): boolean {
  return subject.kind === 'DaemonSet';
}
