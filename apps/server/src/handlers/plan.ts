import type { NodeResult, planRoutes } from '@taintmap/api';
import {
  bareTaint,
  compareText,
  formatTaint,
  UserError,
  groupsOf,
  type Node,
  type Taint,
} from '@taintmap/core';
import { drainPreview, impactOf, reportOf } from '@taintmap/core/impact';
import { assertValidPlan, chooseNodes, describeChange } from '@taintmap/core/plan';
import { applyPlan, assertApplicable } from '@taintmap/sources/apply';
import { historyOf, type NodeResult as Result } from '@taintmap/sources/history';
import type { Handlers } from '../handler.ts';

const MOST_TAINTS = 500;

/** The way to cancel each running Apply, by source and history entry. */
const running = new Map<string, AbortController>();

function taintsOn(nodes: readonly Node[]): { taint: Taint; nodes: number }[] {
  return groupsOf(
    nodes.flatMap(({ taints }) => taints),
    formatTaint,
  )
    .map((group) => ({ taint: bareTaint(group[0]), nodes: group.length }))
    .toSorted((a, b) => b.nodes - a.nodes || compareText(formatTaint(a.taint), formatTaint(b.taint)))
    .slice(0, MOST_TAINTS);
}

export function describeResult({ name, uid, status, message, before, after }: Result): NodeResult {
  return { ...describeChange(name, before, after), uid, status, message };
}

export const planHandlers: Handlers<typeof planRoutes> = {
  'POST /sources/:source/plan/targets': async ({ planned, body: { plan, choice } }) => {
    const { nodes, chosenBy, missing } = chooseNodes(await planned(plan), choice);
    return {
      nodes: nodes.map(({ name, uid }) => ({ name, uid })),
      chosenBy,
      missing,
      taints: taintsOn(nodes),
    };
  },

  'POST /sources/:source/plan/impact': async ({ view, ask, source, body: { plan, limit } }) => {
    assertValidPlan(plan);
    return ask(reportOf(await ask(impactOf(view(), plan)), limit, source.status().destination));
  },

  'POST /sources/:source/plan/drain': async ({
    planned,
    ask,
    source,
    body: { plan, nodes: names, limit },
  }) => {
    const view = await planned(plan);
    const { nodes, missing } = chooseNodes(view, { by: 'names', names });
    if (missing.length > 0)
      throw new UserError('not-found', `There is no node ${missing[0]}.`, 'Choose the nodes again.');
    return ask(drainPreview(view, nodes, limit, source.status().destination));
  },

  'POST /sources/:source/plan/apply': async ({ source, sourceId, signal, ask, log, body }, send) => {
    const { plan, reason, confirmed } = body;
    const { user } = await assertApplicable(source, plan);
    const { name } = source.status();
    if (confirmed && confirmed.context !== name)
      throw new UserError(
        'invalid-input',
        `"${confirmed.context}" is not the name of this context.`,
        `Type ${name} to confirm.`,
      );
    const cancel = new AbortController();
    let key = '';
    const applied = await applyPlan({
      source,
      history: historyOf(source),
      impact: await ask(impactOf(source.view(), plan)),
      confirmed: confirmed?.workloads,
      reason,
      signal: AbortSignal.any([signal, cancel.signal]),
      onProgress: (progress) => {
        if (progress.type === 'started') running.set((key = `${sourceId}/${progress.id}`), cancel);
        void send(
          progress.type === 'node' ? { ...progress, result: describeResult(progress.result) } : progress,
        );
      },
    }).finally(() => running.delete(key));
    log('info', `Apply: ${applied.message}`, {
      context: name,
      user,
      id: applied.id ?? 'none',
      outcome: applied.outcome,
    });
    await send({ type: 'finished', ...applied, results: applied.results.map(describeResult) });
  },

  'POST /sources/:source/plan/cancel': ({ sourceId, body }) => {
    const cancel = running.get(`${sourceId}/${body.id}`);
    cancel?.abort();
    return { cancelled: cancel !== undefined };
  },
};
