import { answer, shared, type Question } from '../base/question.ts';
import type { View } from '../cluster/view.ts';
import { timersInSteps } from '../kubernetes/controllers/taint-eviction.ts';
import type { Pod } from '../model/records.ts';
import { departuresOf, PODS_PER_STEP } from './departures.ts';
import { placeTogether } from './placement.ts';
import { nodeChangesOf } from './plan/node-changes.ts';
import type { Plan } from './plan/plan.ts';

/** Every short question waits for this view, so it places no more than can be done in a few milliseconds. */
const MOST_PLACED = 200;
/** A few tabs, each with a plan of its own. */
const MOST_REMEMBERED = 4;

function* settle(view: View, plan: Plan): Question<View> {
  const { changes } = nodeChangesOf(view, plan);
  if (changes.length === 0) return view;
  const { evictions } = yield* timersInSteps(view, changes);
  const deleted = evictions.filter(({ isCertain }) => isCertain).map(({ pod }) => pod);
  const tainted = view.with({ nodes: changes.map((it) => it.settled) });
  const { replacements, view: emptied } = yield* departuresOf(tainted, deleted);
  if (replacements.length === 0) return emptied;
  if (replacements.length > MOST_PLACED) return yield* withPods(emptied, replacements);
  const { placed, view: filled } = yield* placeTogether(emptied, replacements);
  return filled.with({ addPods: replacements.filter((pod) => !placed.has(pod)) });
}

function* withPods(view: View, pods: readonly Pod[]): Question<View> {
  const draft = view.draft();
  for (let start = 0; start < pods.length; start += PODS_PER_STEP) {
    draft.apply({ addPods: pods.slice(start, start + PODS_PER_STEP) });
    yield;
  }
  return draft;
}

/** The questions of one screen carry the same plan, and share one view and so its memos. */
function settledViews(): Map<string, () => Question<View>> {
  return new Map();
}

/**
 * The cluster as it would be once the plan is applied and the controllers have answered. Evicted pods are gone.
 * A replacement has the name of the pod that it replaces, and is Pending where the simulation found it no node.
 * Pods that were Pending stay so, to be judged by whoever asks.
 */
export function* underPlan(view: View, plan: Plan | undefined): Question<View> {
  if (!plan) return view;
  const known = view.memo(settledViews);
  const key = JSON.stringify(plan.edits);
  const ask = known.get(key) ?? shared(settle(view, plan));
  known.delete(key);
  known.set(key, ask);
  for (const oldest of [...known.keys()].slice(0, -MOST_REMEMBERED)) known.delete(oldest);
  return yield* ask();
}

/** `underPlan`, without a pause. */
export function withPlan(view: View, plan: Plan | undefined): View {
  return answer(underPlan(view, plan));
}
