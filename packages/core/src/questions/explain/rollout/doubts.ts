import { sameValue } from '../../../base/same-value.ts';
import { listed } from '../../../base/text/phrases.ts';
import { coverageGap } from '../../../cluster/coverage.ts';
import type { View } from '../../../cluster/view.ts';
import type { Admitted } from '../../../kubernetes/admission/admit.ts';
import type { Gap } from '../../../kubernetes/scheduler/gap.ts';
import { isController, type Controller } from '../../../model/records.ts';
import { candidateNodes } from '../../../simulation/candidates.ts';
import { describeGap } from '../../../wording/describe-gap.ts';
import type { PodFacts } from '../facts.ts';
import type { Subject } from '../subject.ts';

/** Something unknown about a template's or a manifest's pods. */
export interface Doubt {
  /** A line for `notChecked`. */
  readonly text: string;
  /** The verdicts that it could overturn. */
  readonly of: readonly ('pass' | 'fail')[];
}

function pluginDoubts(view: View, { pod, refusal, unproven }: Admitted): Doubt[] {
  if (!unproven) return [];
  const { plugins, ifOn } = unproven;
  const [now, then] = [pod, ifOn.pod].map((each) => new Set(candidateNodes(view.nodes, each))) as [
    Set<unknown>,
    Set<unknown>,
  ];
  const loses = ifOn.refusal !== undefined || [...now].some((node) => !then.has(node));
  const gains = !refusal && !ifOn.refusal && [...then].some((node) => !now.has(node));
  let effect = 'it changes nothing here';
  if (ifOn.refusal) effect = `the pod is refused: ${ifOn.refusal.message}`;
  else if (loses || gains) effect = `the pod may use ${then.size} of the nodes, and not ${now.size}`;
  const text = `Whether ${listed(plugins)} is on: namespace ${pod.namespace} has its annotations, but no pod shows its effect. If it is, ${effect}.`;
  return [{ text, of: [...(loses ? ['pass' as const] : []), ...(gains ? ['fail' as const] : [])] }];
}

/** A RuntimeClass may open nodes to the pod, and a PriorityClass may win it room on those that are open. */
function classDoubts(view: View, { pod, refusal, notChecked }: Admitted): Doubt[] {
  const { runtimeClassName, priorityClassName } = pod.spec.fields;
  const isBarred = candidateNodes(view.nodes, pod).length === 0;
  const mayCure = isBarred
    ? runtimeClassName !== undefined && !view.get('RuntimeClass', runtimeClassName)
    : priorityClassName !== undefined && !view.get('PriorityClass', priorityClassName);
  return notChecked.map((text) => ({ text, of: mayCure && !refusal ? ['pass', 'fail'] : ['pass'] }));
}

/** Files that hold no pod at all are taken for an empty cluster. */
function matters(view: View, gap: Gap): boolean {
  if (gap.type !== 'unread') return gap.type === 'devices';
  if (gap.kind !== 'Pod') return gap.claim !== undefined;
  return view.settings.source === 'live' || view.coverage('Pod').state === 'partial';
}

function manifestDoubts(subject: Subject): Doubt[] {
  const { dryRun, namesakes = [] } = subject.origin ?? {};
  const doubts: Doubt[] = [];
  if (dryRun?.unanswered) {
    const { reason, inDoubt } = dryRun.unanswered;
    doubts.push({
      text: `Admission webhooks and policies: a dry run tells nothing, because ${reason}.`,
      of: inDoubt ? ['pass'] : [],
    });
  }
  if (!isController(subject)) return doubts;
  if (subject.custom?.form === 'placement')
    doubts.push({
      text: `What the operator of ${subject.kind} adds to its pods: it has no pod template.`,
      of: [],
    });
  const others = (namesakes as readonly Controller[]).filter(
    ({ template }) => !sameValue(template, subject.template),
  );
  if (others.length > 0) {
    const files = listed(others.map(({ origin }) => origin?.file ?? ''));
    doubts.push({
      text: `The other ${subject.kind} ${subject.name}, in ${files}: check one environment, or one rendered overlay, at a time.`,
      of: ['pass'],
    });
  }
  return doubts;
}

/** Most namespaces have neither, so a role that hides them is told, and leaves the answer sure. */
function hiddenRules(view: View, namespace: string): Doubt[] {
  if (view.settings.source !== 'live') return [];
  return (['LimitRange', 'ResourceQuota'] as const)
    .filter((kind) => !view.isComplete(kind, namespace))
    .map((kind) => ({
      text: `${kind}s of namespace ${namespace}: ${coverageGap(view.coverage(kind))}.`,
      of: [],
    }));
}

export function doubtsOf({
  view,
  candidate: { subject, admitted, rollout, boundTo },
  analysis,
}: PodFacts): Doubt[] {
  const gaps = analysis.judgement.notChecked.filter((gap) => matters(view, gap));
  const doubtOf = (gap: Gap): Doubt => ({ text: describeGap(view, gap), of: ['pass'] });
  if (!admitted)
    return gaps.filter((gap) => !boundTo && gap.type === 'unread' && gap.claim !== undefined).map(doubtOf);
  return [
    ...classDoubts(view, admitted),
    ...pluginDoubts(view, admitted),
    ...manifestDoubts(subject),
    ...(rollout ? hiddenRules(view, subject.namespace) : []),
    ...gaps.map(doubtOf),
  ];
}
