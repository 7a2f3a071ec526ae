import type { explainRoutes } from '@taintmap/api';
import { isPod, refKey, refOf, UserError, type ObjectRef, type View } from '@taintmap/core';
import {
  Explainer,
  findNamed,
  narrowCauses,
  pendingCauses,
  pendingGaps,
  refName,
  subjectsOf,
  type PendingCause,
  type Subject,
} from '@taintmap/core/explain';
import { explanationReportOf } from '@taintmap/core/reports';
import type { Handlers } from '../handler.ts';

const MOST_OTHERS = 20;
const MOST_OWN = 200;

function lineKey(title: string, workload: ObjectRef, pods: number): string {
  return JSON.stringify([title, refKey(workload), pods]);
}

function lineKeys(causes: readonly PendingCause[]): Set<string> {
  return new Set(
    causes.flatMap(({ title, lines }) =>
      lines.map(({ workload, pods }) => lineKey(title, workload, pods.length)),
    ),
  );
}

function subjectIn(view: View, ref: ObjectRef): Subject {
  const [subject] = subjectsOf(view, ref);
  if (subject) return subject;
  throw new UserError(
    'not-found',
    `There is no ${refName(ref)}.`,
    'It may have finished, or been deleted or replaced. Search for its workload by name.',
  );
}

/** A Pending pod that the plan would place must not read as if it were on that node already. */
function stillWaiting(real: View, planned: View, ref: ObjectRef): [View, Subject] {
  const subject = subjectIn(planned, ref);
  if (planned === real || !isPod(subject) || subject.nodeName === undefined) return [planned, subject];
  const [original] = subjectsOf(real, subject);
  if (!original || !isPod(original) || original.nodeName !== undefined) return [planned, subject];
  return [planned.with({ removePods: [subject], addPods: [original] }), original];
}

export const explainHandlers: Handlers<typeof explainRoutes> = {
  async 'POST /sources/:source/pending'({ body, view: current, planned, ask }) {
    const { plan, text, namespace, offset, limit } = body;
    const [real, view] = [current(), await planned(plan)];
    const all = await ask(pendingCauses(view));
    const before = view === real ? undefined : lineKeys(await ask(pendingCauses(real)));
    const causes = narrowCauses(all, body);
    const listed = new Set(causes.flatMap(({ lines }) => lines.map(({ workload }) => refKey(workload))));
    const listsOwn = view.audience !== 'all' && body.cause === undefined;
    return {
      revision: view.revision,
      now: view.now,
      namespaces: [...new Set(all.flatMap(({ lines }) => lines.map((line) => line.namespace)))].toSorted(),
      causes: causes.map(({ type, title, podCount, lines }) => ({
        type,
        title,
        pods: podCount,
        workloads: lines.length,
        lines: lines.slice(offset, offset + limit).map((line) => ({
          subject: refOf(line),
          workload: line.workload,
          pods: line.pods.length,
          since: line.since,
          state: line.state,
          summary: line.summary,
          newNode: line.newNode?.status,
          changedByPlan: before?.has(lineKey(title, line.workload, line.pods.length)) === false,
        })),
      })),
      others:
        text || listsOwn
          ? await ask(
              findNamed(view, {
                text: text ?? '',
                namespace,
                except: listed,
                most: text ? MOST_OTHERS : MOST_OWN,
              }),
            )
          : [],
      notChecked: pendingGaps(view, namespace),
    };
  },

  async 'POST /sources/:source/explain'({ body, view: current, planned, ask, source, destination, signal }) {
    const real = current();
    const [view, subject] = stillWaiting(real, await planned(body.plan), body);
    const explainer = new Explainer(view, { destination });
    const [events] = await Promise.all([source.events([subject], signal), ask(explainer.prepare(subject))]);
    explainer.useEvents(events);
    const answer = explanationReportOf(view, await ask(explainer.explainInSteps(subject)));
    if (view === real) return answer;
    // The scheduler has not seen the plan, so its message is held against the cluster as it is.
    const [original] = subjectsOf(real, subject);
    const now =
      original &&
      new Explainer(real, { events, destination, mostFixes: 0 }).explain(original, { everyBlocker: false });
    const withoutPlan = now?.summary === answer.summary ? undefined : now?.summary;
    return { ...answer, schedulerMessage: now?.schedulerMessage, withoutPlan };
  },
};
