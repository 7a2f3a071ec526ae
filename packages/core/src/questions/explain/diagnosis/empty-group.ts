import { listed } from '../../../base/text/phrases.ts';
import { isController } from '../../../model/records.ts';
import { unplacedDiagnosis } from '../../../placement/root-cause.ts';
import { lastAutoscalerWord } from '../../../providers/autoscalers/autoscaler-events.ts';
import { nodeGroupsOf } from '../../../providers/autoscalers/node-groups.ts';
import { tieToNode } from '../../../providers/autoscalers/pool-requirements.ts';
import type { PodFacts } from '../facts.ts';
import { intendedLabel } from '../fixes/label-slips.ts';
import type { Finding } from './finding.ts';

/** cluster-autoscaler refuses a pod whose label only an empty group has, unless it is told of that label. */
export function emptyGroupDiagnosis({
  view,
  candidate: { subject, pod },
  analysis,
  events,
}: PodFacts): Finding | undefined {
  const word = lastAutoscalerWord(view, events);
  if (word?.by !== 'cluster-autoscaler' || !word.detail.includes('affinity/selector')) return undefined;
  if (
    isController(subject) ||
    pod.phase !== 'Pending' ||
    analysis.selected.length > 0 ||
    tieToNode(view, pod)
  )
    return undefined;
  const groups = nodeGroupsOf(view);
  if (groups.length > 0 && groups.every(({ target }) => target > 0)) return undefined;
  const required = (pod.spec.nodeTerms?.[0]?.matchExpressions ?? []).filter(
    ({ operator }) => operator === 'In',
  );
  const absent = [
    ...Object.entries(pod.spec.fields.nodeSelector ?? {}).map(([key, value]) => ({ key, value })),
    ...required.map(({ key, values }) => ({ key, value: values?.[0] ?? '' })),
  ].filter(({ key, value }) => !view.nodes.some(({ labels }) => labels[key] === value));
  if (absent.length === 0 || absent.some((label) => intendedLabel(view.nodes, label))) return undefined;
  const diagnosis = unplacedDiagnosis(analysis, subject);
  if (diagnosis.advice) return undefined;
  const pairs = absent.map(({ key, value }) => `${key}=${value}`);
  const tags = listed(pairs.map((pair) => `k8s.io/cluster-autoscaler/node-template/label/${pair}`));
  return {
    ...diagnosis,
    state: 'unschedulable',
    advice: [
      `A node group that is scaled to zero may have ${listed(pairs)}, but cluster-autoscaler cannot see the labels of an empty group. Tell it through the group's node-template tags: ${tags} on AWS, or the annotation capacity.cluster-autoscaler.kubernetes.io/labels in Cluster API. If no group has the label, correct the selector.`,
    ],
  };
}
