import { agentState } from '../../../providers/catalogue/agent-state.ts';
import { describeTaint, isGuard } from '../../../providers/catalogue/category.ts';
import { aboutTaints, type PlanFacts, type Warning } from './warning.ts';

export function guardRemoved({ view, changes }: PlanFacts): Warning[] {
  return aboutTaints('guard-removed', changes, ({ action, taint }, node) => {
    const known =
      action === 'remove' && isGuard(view, taint, node) ? describeTaint(view, taint, node) : undefined;
    if (!known) return undefined;
    const lead = `takes away a ${known.category === 'condition' ? 'fault' : known.category} taint.`;
    const agent = agentState(view, node, taint);
    if (agent?.state === 'absent')
      return `${lead} Nothing is left to clear it, since ${agent.detail}. Removing it is right, provided that something else does that job.`;
    if (agent?.removable) return `${lead} It looks left over, since ${agent.detail}.`;
    return `${lead} ${known.meaning} ${agent ? `Here ${agent.detail}. ` : ''}${known.remedy}`;
  });
}
