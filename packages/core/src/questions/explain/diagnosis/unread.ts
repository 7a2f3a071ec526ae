import { isController } from '../../../model/records.ts';
import type { Diagnosis } from '../../../placement/cause.ts';
import type { Subject } from '../subject.ts';

/** For a custom resource that seems to run pods, and does not say which. */
export function unreadDiagnosis(subject: Subject): Diagnosis | undefined {
  if (!isController(subject) || subject.custom?.form !== 'unread') return undefined;
  const cause = { type: 'unchecked', title: 'Not judged' } as const;
  const { workloadRef: lender } = subject.custom;
  if (lender) {
    const summary = `It was not judged: its template is in ${lender.kind} ${lender.name}, which was not found.`;
    return { cause, summary, advice: [`Add that ${lender.kind} to the files, or correct workloadRef.`] };
  }
  return {
    cause,
    summary:
      'It was not judged: it looks like a workload, but has no pod template, tolerations or node selector.',
    advice: ['Check the workloads that its operator makes in its place, or leave it out of the files.'],
  };
}
