import { answer } from '../base/question.ts';
import type { Plan } from '../simulation/plan/plan.ts';
import { parseTaintSpecs } from '../simulation/plan/taint-spec.ts';
import { underPlan } from '../simulation/simulate.ts';

/** From kubectl's specs with spaces between them, or `cordon` or `uncordon`. */
export function changesOf(text) {
  return text === 'cordon' || text === 'uncordon' ? [{ type: text }] : parseTaintSpecs(text.split(' '));
}

/** Each edit is `[names, specs]`, for nodes that have the UIDs of the test objects. */
export function planOf(...edits): Plan {
  return {
    version: 1,
    cluster: 'test',
    edits: edits.map(([names, specs]) => ({
      nodes: names.split(' ').map((name) => ({ name, uid: `uid-${name}` })),
      changes: changesOf(specs),
    })),
  };
}

export function withPlan(view, plan) {
  return answer(underPlan(view, plan));
}
