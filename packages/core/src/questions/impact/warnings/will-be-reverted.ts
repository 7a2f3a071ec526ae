import { aboutTaints, type PlanFacts, type Warning } from './warning.ts';

const TOO_LATE = ' That ends the timers which have not run out, and brings no deleted pod back.';

export function willBeReverted({ changes }: PlanFacts): Warning[] {
  return aboutTaints('will-be-reverted', changes, ({ action, taint, durability }) => {
    const evicts = action === 'add' && taint.effect === 'NoExecute';
    return durability.reverted ? `will not last. ${durability.detail}${evicts ? TOO_LATE : ''}` : undefined;
  });
}
