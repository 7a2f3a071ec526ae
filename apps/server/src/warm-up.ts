import type { Question, View } from '@taintmap/core';
import { Explainer, pendingCauses } from '@taintmap/core/explain';
import { impactOf } from '@taintmap/core/impact';
import type { Plan } from '@taintmap/core/plan';
import { explanationReportOf, impactReportOf } from '@taintmap/core/reports';
import type { Source } from '@taintmap/sources';
import { sharedFindings } from './handlers/findings.ts';
import type { Slicer } from './slices.ts';

/** A smaller cluster is answered quickly even by code that is not yet compiled. */
const LEAST_PODS = 5000;
const MOST_NODES = 100;
const MOST_PODS = 20;
/** It holds a revision while it waits, and a server that is never quiet warms up by itself. */
const GIVE_UP_MS = 60_000;

function* sampleQuestions(view: View): Question<void> {
  for (const pod of view.pendingPods.slice(0, MOST_PODS))
    explanationReportOf(view, yield* new Explainer(view).explainInSteps(pod));
  yield* sharedFindings(view);
  yield* pendingCauses(view);
  const nodes = view.nodes
    .slice(0, Math.min(MOST_NODES, view.nodes.length / 10))
    .map(({ name, uid }) => ({ name, uid }));
  const plan: Plan = {
    version: 1,
    cluster: '',
    edits: [{ nodes, changes: [{ type: 'add', taint: { key: 'warm-up', effect: 'NoExecute' } }] }],
  };
  yield* impactReportOf(yield* impactOf(view, plan), 1, undefined);
}

/**
 * Asks each kind of question once and drops the answers, so that the first person to ask finds their code compiled
 * and the indexes built.
 */
export async function warmUp(source: Source, slicer: Slicer): Promise<void> {
  await source.loaded();
  if (source.view().podCount < LEAST_PODS) return;
  await slicer.runWhenQuiet(sampleQuestions(source.view()), AbortSignal.timeout(GIVE_UP_MS));
}
