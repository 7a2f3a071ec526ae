import type { Question } from '../base/question.ts';
import { sameValue } from '../base/same-value.ts';
import type { View } from '../cluster/view.ts';
import { admit } from '../kubernetes/admission/admit.ts';
import { isOfTemplate, podsOfController } from '../kubernetes/controllers/rollout/revisions.ts';
import type { Controller, Pod } from '../model/records.ts';
import { rolloutOf, type RolloutResult } from '../simulation/rollout.ts';
import type { Scenario } from '../simulation/scenario.ts';
import { surgeOnlyOf, type SurgeOnly } from './strategy.ts';

/** What must be done beside a change, so that it reaches a workload's pods. */
export interface Delivery {
  /** With its template as it will be, and its other fields as they are. */
  readonly workload: Controller;
  readonly resumes: boolean;
  /** Pods with no node, which their controller would leave as they are. */
  readonly stale: readonly Pod[];
  /** Where the rollout would stall on its surge pod. */
  readonly strategy?: SurgeOnly;
}

export interface PlayedDelivery {
  readonly delivery: Delivery;
  readonly result: RolloutResult;
}

/** Whether its controller replaces a Pending pod once the template has changed. */
function replacesPending({ kind, custom, rollout }: Controller): boolean {
  return (
    custom !== undefined ||
    kind === 'Job' ||
    kind === 'Deployment' ||
    (kind === 'DaemonSet' && rollout.strategy?.type !== 'OnDelete')
  );
}

/** For a workload whose pods may keep the template that they have. */
export function asItIs(workload: Controller): Delivery {
  return { workload, resumes: false, stale: [] };
}

/** For a workload whose pods must get this template, which may be the one that it has. */
export function deliveryOf(view: View, workload: Controller): Delivery {
  const held = view.controller(workload);
  const isChanged = held?.former !== undefined || !sameValue(held?.template, workload.template);
  const isStale = (pod: Pod): boolean =>
    pod.nodeName === undefined &&
    pod.deleting === undefined &&
    (isChanged || !isOfTemplate(view, workload, pod, admit(view, workload).pod));
  return {
    workload,
    resumes: workload.kind === 'Deployment' && workload.rollout.paused === true,
    stale: replacesPending(workload) ? [] : podsOfController(view, workload).filter(isStale),
  };
}

export function isEmpty({ resumes, stale, strategy }: Delivery): boolean {
  return !resumes && stale.length === 0 && !strategy;
}

function delivered({ workload, resumes, strategy }: Delivery): Controller {
  // Admission remembers its answer for the same object.
  if (!resumes && !strategy) return workload;
  const rollout = {
    ...workload.rollout,
    ...(resumes && { paused: undefined }),
    ...(strategy && { strategy: { rollingUpdate: strategy.rollingUpdate } }),
  };
  return { ...workload, rollout };
}

/** Plays the rollout to its end. Where only another strategy lets it complete, the delivery gains that one. */
export function* playDelivery(
  view: View,
  delivery: Delivery,
  scenario: Scenario,
  mostRuns?: number,
): Question<PlayedDelivery> {
  const rest = delivery.stale.length > 0 ? view.with({ removePods: delivery.stale }) : view;
  const result = yield* rolloutOf(rest, delivered(delivery), scenario, mostRuns);
  const isHeld = result.outcome !== 'completes' && result.old.length > 0;
  const strategy = isHeld ? surgeOnlyOf(delivery.workload, result.wanted) : undefined;
  if (!strategy) return { delivery, result };
  const loosened = { ...delivery, strategy };
  const then = yield* rolloutOf(rest, delivered(loosened), scenario, mostRuns);
  return then.outcome === 'completes' ? { delivery: loosened, result: then } : { delivery, result };
}
