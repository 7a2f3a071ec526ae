import { answer } from '../../../base/question.ts';
import { impactReportOf } from '../../../reports/impact/report.ts';
import { viewOf } from '../../../testing/objects.ts';
import { impactOf } from '../impact.ts';

/** The impact of a plan on these objects, with the lists that most tests read reduced to names. */
export function preview(objects, plan, options?) {
  const impact = answer(impactOf(viewOf(objects, options), plan));
  const namesOf = (items) => items.map(({ pod }) => pod.name);
  return {
    impact,
    report: answer(impactReportOf(impact, 100, undefined)),
    evicted: Object.fromEntries(impact.evictions.map(({ pod, afterSeconds }) => [pod.name, afterSeconds])),
    fates: Object.fromEntries(impact.evictions.map(({ pod, fate }) => [pod.name, fate])),
    stranded: namesOf(impact.stranded),
    unblocked: namesOf(impact.unblocked),
    cannotReturn: namesOf(impact.cannotReturn),
    codes: impact.warnings.map(({ code }) => code),
    warning: (wanted) => impact.warnings.find(({ code }) => code === wanted)?.message,
    asks: impact.confirmation.reasons.map(({ code }) => code),
  };
}

/** A PodDisruptionBudget for the pods with this `app` label. */
export function budget(app, spec, status?) {
  return {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: { name: app, namespace: 'default' },
    spec: { selector: { matchLabels: { app } }, ...spec },
    status,
  };
}

export function nodePool(name, taints = []) {
  return {
    apiVersion: 'karpenter.sh/v1',
    kind: 'NodePool',
    metadata: { name },
    spec: { template: { spec: { taints, requirements: [] } } },
  };
}
