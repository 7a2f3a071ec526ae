import { answer } from '../cluster/question.ts';
import type { View } from '../cluster/view.ts';
import { departuresOf } from './departures.ts';
import { nodeChangesOf } from './node-changes.ts';
import { placeTogether } from './placement.ts';
import type { Plan } from './plan.ts';
import { timersOf } from './timers.ts';

/** Every short question waits for this view, so it places no more than can be done in a few milliseconds. */
const MOST_PLACED = 200;
/** A few tabs, each with a plan of its own. */
const MOST_REMEMBERED = 4;

function settle(view: View, plan: Plan): View {
  const { changes } = nodeChangesOf(view, plan);
  if (changes.length === 0) return view;
  const deleted = timersOf(view, changes).evictions.flatMap(({ pod, isCertain }) => (isCertain ? [pod] : []));
  const { replacements, view: emptied } = answer(
    departuresOf(view.with({ nodes: changes.map((it) => it.settled) }), deleted),
  );
  if (replacements.length === 0) return emptied;
  if (replacements.length > MOST_PLACED) return emptied.with({ addPods: replacements });
  const { placed, view: filled } = answer(placeTogether(emptied, replacements));
  return filled.with({ addPods: replacements.filter((pod) => !placed.has(pod)) });
}

function settledViews(): Map<string, View> {
  return new Map();
}

/**
 * The cluster as it would be once the plan is applied and the controllers have answered. Evicted pods are gone.
 * A replacement has the name of the pod that it replaces, and is Pending where the simulation found it no node.
 * Pods that were Pending stay so, to be judged by whoever asks.
 */
export function withPlan(view: View, plan: Plan | undefined): View {
  if (!plan) return view;
  const known = view.memo(settledViews);
  const key = JSON.stringify(plan.edits);
  const settled = known.get(key) ?? settle(view, plan);
  if (!known.has(key) && known.size >= MOST_REMEMBERED) known.clear();
  known.set(key, settled);
  return settled;
}
