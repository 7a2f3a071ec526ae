import { randomUUID } from 'node:crypto';
import type { ApplyEvent, NodeResult, planRoutes } from '@taintmap/api';
import {
  bareTaint,
  compareText,
  formatTaint,
  memoize,
  UserError,
  groupsOf,
  type Node,
  type Taint,
} from '@taintmap/core';
import { immediateImpactOf, impactOf } from '@taintmap/core/impact';
import { assertValidPlan, chooseNodes, describeChange } from '@taintmap/core/plan';
import { impactReportOf } from '@taintmap/core/reports';
import type { Source } from '@taintmap/sources';
import { applyPlan, assertApplicable, consentTo, outcomeOf, type Applied } from '@taintmap/sources/apply';
import { historyOf, type NodeResult as Result } from '@taintmap/sources/history';
import { Applies } from '../applies.ts';
import type { Handlers } from '../handler.ts';

const MOST_TAINTS = 500;

const appliesOf = memoize((_: Source) => new Applies());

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

type Finished = Extract<ApplyEvent, { type: 'finished' }>;

function finished(applied: Applied): Finished {
  return { type: 'finished', ...applied, results: applied.results.map(describeResult) };
}

async function endingOf(source: Source, key: string): Promise<Finished> {
  await appliesOf(source).settle(key);
  return finished(await outcomeOf(historyOf(source), key));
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

  'POST /sources/:source/plan/impact': async ({ view, ask, destination, body: { plan, limit, settle } }) => {
    assertValidPlan(plan);
    const impact = await ask(settle ? impactOf(view(), plan) : immediateImpactOf(view(), plan));
    return ask(impactReportOf(impact, limit, destination));
  },

  'POST /sources/:source/plan/apply': async ({ source, signal, ask, log, body }, send) => {
    const { plan, reason, confirmed, key = randomUUID() } = body;
    const isNew = await appliesOf(source).runOnce(key, async (cancelled, onStarted) => {
      const { user } = await assertApplicable(source, plan);
      const { name } = source.status();
      if (confirmed && confirmed.context !== name)
        throw new UserError(
          'invalid-input',
          `"${confirmed.context}" is not the name of this context.`,
          `Type ${name} to confirm.`,
        );
      const impact = await ask(impactOf(source.view(), plan));
      const applied = await applyPlan({
        source,
        history: historyOf(source),
        impact,
        confirmed: confirmed && {
          workloads: confirmed.workloads,
          pods: confirmed.pods ?? consentTo(impact).pods,
        },
        reason,
        key,
        signal: AbortSignal.any([signal, cancelled]),
        onProgress: (progress) => {
          if (progress.type === 'started') onStarted(progress.id);
          void send(
            progress.type === 'node' ? { ...progress, result: describeResult(progress.result) } : progress,
          );
        },
      });
      log('info', `Apply: ${applied.message}`, {
        context: name,
        user,
        id: applied.id ?? 'none',
        outcome: applied.outcome,
      });
      void send(finished(applied));
    });
    // A browser or a proxy sends a request again when its connection is reset.
    if (!isNew) await send(await endingOf(source, key));
  },

  'POST /sources/:source/plan/cancel': ({ source, body }) => ({
    cancelled: appliesOf(source).cancel(body.id),
  }),

  'POST /sources/:source/plan/outcome': ({ source, body }) => endingOf(source, body.key),
};
