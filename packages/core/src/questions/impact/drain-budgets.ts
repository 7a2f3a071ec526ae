import { counted } from '../../base/text/phrases.ts';
import { budgetUses, type BudgetUse } from '../../kubernetes/controllers/disruption.ts';
import { refOf } from '../../model/object.ts';
import type { Pod } from '../../model/records.ts';
import type { BudgetPreview } from '../../reports/schemas/what-if.ts';
import { drainedPods } from '../../simulation/actors/drain.ts';
import type { Simulation } from '../../simulation/simulate.ts';

const OUTCOMES = ['blocks', 'slows', 'allows'] as const;

interface Refusals {
  readonly delayed: ReadonlySet<Pod>;
  readonly left: ReadonlySet<Pod>;
  /** Under more than one budget. */
  readonly shared: ReadonlySet<Pod>;
}

function verdictOn(
  { pods, allowed }: BudgetUse,
  { delayed, left, shared }: Refusals,
): Pick<BudgetPreview, 'outcome' | 'message'> {
  const stuck = pods.filter((pod) => left.has(pod));
  if (stuck.some((pod) => shared.has(pod)))
    return {
      outcome: 'blocks',
      message: 'A pod is also under another budget, and the API refuses to evict such a pod.',
    };
  if (stuck.length > 0) {
    const evicted = pods.length - stuck.length;
    const message =
      allowed > 0 && evicted > 0
        ? `The drain stalls after ${counted(evicted, 'pod')}: replacements do not become Ready.`
        : 'It allows no disruption, so the drain waits until it does.';
    return { outcome: 'blocks', message };
  }
  if (pods.some((pod) => delayed.has(pod))) {
    const message = `The drain evicts ${Math.max(1, allowed)} at a time, and waits for the replacements to be Ready.`;
    return { outcome: 'slows', message };
  }
  const message =
    pods.length > allowed
      ? `It allows ${counted(allowed, 'disruption')}, and lets pods go that are not Ready.`
      : `It allows ${counted(allowed, 'disruption')}, which is enough.`;
  return { outcome: 'allows', message };
}

/** What each budget over the drained pods does to the drain, worst first. */
export function drainBudgetsOf({ start, outcome: { drain } }: Simulation): BudgetPreview[] {
  const running = drainedPods(start.view, start.scenario.drain ?? []).filter(
    ({ phase }) => phase !== 'Pending',
  );
  const uses = budgetUses(start.before, running);
  const seen = new Set<Pod>();
  const shared = new Set(uses.flatMap(({ pods }) => pods).filter((pod) => seen.has(pod) || !seen.add(pod)));
  const refusals = { delayed: drain.delayed, left: new Set(drain.left), shared };
  return uses
    .map((use) => ({
      budget: refOf(use.budget),
      pods: use.pods.length,
      allowed: use.allowed,
      ...verdictOn(use, refusals),
    }))
    .toSorted((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
}
