import type { Question, View } from '@taintmap/core';
import { Explainer, pendingCauses } from '@taintmap/core/explain';
import { impactOf } from '@taintmap/core/impact';
import { matrixWindow } from '@taintmap/core/matrix';
import type { Plan } from '@taintmap/core/plan';
import { explanationReportOf, impactReportOf } from '@taintmap/core/reports';
import type { Source } from '@taintmap/sources';
import { sharedFindings } from './handlers/findings.ts';
import type { Slicer } from './slices.ts';

/** A smaller cluster is answered quickly even by code that is not yet compiled. */
const LEAST_PODS = 5000;
const MOST_NODES = 100;
/** Most of an explanation's code runs a few times in each, so it takes this many to have it optimised. */
const MOST_EXPLANATIONS = 200;
/** In nodes times explanations. */
const EFFORT = 300_000;
const WINDOW = { rows: { start: 0, count: 100 }, columns: { start: 0, count: 60 }, expand: true };
/** It holds a revision while it waits, and a server that is never quiet warms up by itself. */
const GIVE_UP_MS = 60_000;

/** Each on a view with no memos, as a real question meets it. */
function* sampleExplanations(view: View): Question<void> {
  for (let count = 0; count < Math.min(MOST_EXPLANATIONS, EFFORT / view.nodes.length); count++) {
    const pod = view.pendingPods[count % view.pendingPods.length];
    if (!pod) return;
    const fresh = view.seenBy(new Set([pod.namespace]));
    explanationReportOf(fresh, yield* new Explainer(fresh).explainInSteps(pod));
  }
}

function* sampleQuestions(view: View): Question<void> {
  yield* matrixWindow({ current: view, planned: view }, WINDOW);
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
  yield* sampleExplanations(view);
}

/**
 * Asks each kind of question and drops the answers, so that the first person to ask finds their code compiled
 * and the indexes built.
 */
export async function warmUp(source: Source, slicer: Slicer): Promise<void> {
  await source.loaded();
  if (source.view().podCount < LEAST_PODS) return;
  await slicer.runWhenQuiet(sampleQuestions(source.view()), AbortSignal.timeout(GIVE_UP_MS));
}
