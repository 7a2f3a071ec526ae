import { aboutTaints, type PlanFacts, type Warning } from './warning.ts';

const TOO_LATE = ' That ends the timers which have not run out, and brings no deleted pod back.';

export function willBeReverted({ changes }: PlanFacts): Warning[] {
  return aboutTaints('will-be-reverted', changes, ({ action, taint, lasting }) => {
    const evicts = action === 'add' && taint.effect === 'NoExecute';
    return lasting.reverted ? `will not last. ${lasting.detail}${evicts ? TOO_LATE : ''}` : undefined;
  });
}
