import { findWorkload } from '../../../cluster/workloads.ts';
import type { Node } from '../../../model/records.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import {
  agentState,
  categoryOf,
  describeTaint,
  isBeingDeleted,
  taintAge,
  type AgentState,
} from '../../../providers/catalogue/index.ts';
import type { Rule } from '../rule.ts';
import { allNodes, taintHits, type TaintHit } from '../taint-hits.ts';
import { culprits, duration, removal } from '../wording.ts';

const WAIT_SECONDS = 15 * 60;

interface StartupHit extends TaintHit {
  readonly seconds: number | undefined;
  readonly agent: AgentState | undefined;
}

const REMOVALS: Partial<Record<AgentState['state'], string>> = {
  ready:
    'The agent has done its work, and a stale write may have put the taint back. Remove it by hand, or restart the agent.',
  absent:
    'Nothing is left to clear it. If the nodes work without that agent, remove the taint by hand, and from their pool.',
};

export const stuckStartupTaint: Rule<Node, StartupHit> = {
  id: 'stuck-startup-taint',
  severity: 'warning',
  summary: 'A start-up taint that was never cleared',
  subjects: allNodes,
  check: (node, view) =>
    taintHits(node, (taint) => categoryOf(view, taint, node) === 'start-up' && !isBeingDeleted(node)).flatMap(
      (hit) => {
        const seconds = taintAge(view, node, hit.taint)?.seconds;
        if (seconds !== undefined && seconds < WAIT_SECONDS) return [];
        const agent = agentState(view, node, hit.taint);
        return { ...hit, cause: `${hit.cause} ${agent?.detail} ${seconds === undefined}`, seconds, agent };
      },
    ),
  describe(hits, view) {
    const [{ node, taint, agent }] = hits;
    const who = culprits(hits, 'node');
    const byHand = agent?.removable ? REMOVALS[agent.state] : undefined;
    const controller = agent?.workload && findWorkload(view, agent.workload)?.controller;
    const duty = agent?.agent
      ? `It is for ${agent.agent} to clear, and ${agent.detail}`
      : `Nothing shows what should clear it`;
    return {
      taint,
      related: controller ? [controller] : [],
      changes: byHand ? removal(taint) : undefined,
      message: `${who.text} ${who.verb('has', 'have')} had the start-up taint ${formatTaint(taint)} ${duration(hits)}. ${duty}.`,
      fix: byHand ?? describeTaint(view, taint, node)?.remedy ?? '',
    };
  },
};
