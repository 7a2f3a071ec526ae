import { counted, formatCount, listed } from '../../../base/text/phrases.ts';
import { isDeviceGap } from '../../../kubernetes/scheduler/gap.ts';
import { isController, type Pod } from '../../../model/records.ts';
import { isBeingDeleted } from '../../../providers/catalogue/index.ts';
import { sentence } from '../../../wording/names.ts';
import type { Diagnosis } from '../../../placement/cause.ts';
import { wantsPods } from '../choose-subjects.ts';
import type { PodFacts } from '../facts.ts';
import { notCheckedOf } from '../not-checked.ts';
import { hasNewNodes, recordedRefusal } from '../scheduler-message.ts';
import { isDaemonTemplate } from '../subject.ts';
import { blockedDiagnosis } from '../../../placement/blocked.ts';
import { unplacedDiagnosis } from '../../../placement/root-cause.ts';
import { startingDiagnosis } from './bound.ts';
import { daemonDiagnosis } from './daemon.ts';
import { emptyGroupDiagnosis } from './empty-group.ts';
import { failedDiagnosis } from './failed.ts';
import type { Finding } from './finding.ts';
import { gatedDiagnosis, heldDiagnosis } from './held.ts';
import { platformDiagnosis } from './platforms.ts';
import { refusedDiagnosis } from './refused.ts';
import { unmodelledDiagnosis } from './unmodelled.ts';
import { unreadDiagnosis } from './unread.ts';

const FITS = { type: 'fits', title: 'Fits now' } as const;

function caveatOf(facts: PodFacts): string {
  return notCheckedOf(facts).length > 0 ? ', as far as could be checked' : '';
}

function fitClause(facts: PodFacts): string {
  const { feasible } = facts.analysis;
  const total = facts.view.nodes.length;
  if (total === 0) return 'there are no nodes to judge it against';
  if (feasible.length === 0) return `none of the ${counted(total, 'node')} would take it`;
  const names = feasible.length > 3 ? '' : ` (${listed(feasible.map(({ name }) => name))})`;
  const doomed = feasible.every(isBeingDeleted) ? ', but only on what is being deleted' : '';
  const caveat = caveatOf(facts);
  return `it fits${caveat && `${caveat},`} on ${formatCount(feasible.length)} of ${counted(total, 'node')}${names}${doomed}`;
}

function boundDiagnosis(facts: PodFacts, pod: Pod): Diagnosis {
  const starting = startingDiagnosis(facts, pod);
  if (starting) return starting;
  const { view, analysis } = facts;
  const lead = `it is on ${pod.nodeName}; if it were made again,`;
  if (analysis.feasible.length === 0 && view.nodes.length > 0) {
    const { cause, summary, details = [] } = blockedDiagnosis(analysis);
    return { cause, summary: sentence(`${lead} no node would take it`), details: [summary, ...details] };
  }
  const own = view.node(pod.nodeName ?? '');
  const away = own && !analysis.judgement.fits(own) ? `, but not on ${own.name}` : '';
  return { cause: FITS, summary: sentence(`${lead} ${fitClause(facts)}${away}`) };
}

function fittingDiagnosis(facts: PodFacts): Finding {
  const { view, candidate } = facts;
  const { subject } = candidate;
  const fit = fitClause(facts);
  if (isController(subject) && subject.uid !== '' && wantsPods(view, subject)) {
    return {
      state: 'schedulable',
      cause: { type: 'not-created', title: 'No pod was created' },
      summary: sentence(`no pod has been created, although ${fit}`),
      advice: [
        subject.rollout.paused
          ? 'It is paused, and makes no pod until it is resumed.'
          : "Look at the workload's events, and check that its controller is running.",
      ],
    };
  }
  const isFullyChecked = notCheckedOf(facts).length === 0;
  const isNominated = candidate.pod.nominatedNodeName !== undefined;
  const refusal = isNominated ? undefined : recordedRefusal(facts)?.message;
  if (refusal === undefined) return { state: 'schedulable', cause: FITS, summary: sentence(fit) };
  // The scheduler saw the whole cluster, so its refusal stands until something has visibly changed.
  if (isFullyChecked && hasNewNodes(facts, refusal)) {
    const summary = sentence(`${fit}, so the scheduler's next try should place it`);
    return { state: 'schedulable', cause: FITS, summary };
  }
  return {
    state: 'unknown',
    cause: { type: 'unchecked', title: 'Refused, perhaps by a rule that was not checked' },
    summary: sentence(`${fit}, but the scheduler refused it at its last try`),
  };
}

function unlessDevicesUnknown(facts: PodFacts, finding: Finding): Finding {
  if (finding.cause !== FITS || !facts.analysis.judgement.notChecked.some(isDeviceGap)) return finding;
  return {
    state: 'unknown',
    cause: { type: 'unchecked', title: 'Devices not judged' },
    summary: sentence(`its devices could not be judged; by the other rules ${fitClause(facts)}`),
  };
}

function placementOf(facts: PodFacts): Finding {
  const { view, analysis, candidate } = facts;
  if (view.nodes.length === 0) {
    const summary = 'There are no nodes to judge it against.';
    return { state: 'unknown', cause: { type: 'no-nodes', title: 'No nodes are known' }, summary };
  }
  const state = analysis.feasible.length > 0 ? 'schedulable' : 'unschedulable';
  if (
    isDaemonTemplate(candidate) &&
    analysis.selected.length > 0 &&
    analysis.judgement.rejections.length === 0
  )
    return { state, ...daemonDiagnosis(analysis, caveatOf(facts)) };
  if (state === 'schedulable') return unlessDevicesUnknown(facts, fittingDiagnosis(facts));
  const { subject } = candidate;
  const { summary, ...rest } = unplacedDiagnosis(analysis, isController(subject) ? undefined : subject);
  const misplaced = subject.origin?.defects?.find(({ rule }) => rule === 'misplaced-tolerations');
  const aside =
    misplaced && rest.cause.type === 'taint' ? `; the tolerations at ${misplaced.path} do nothing there` : '';
  return { state, ...rest, summary: `${summary.slice(0, -1)}${aside}.` };
}

/** The subject's state and its main cause. The first stage of a pod's life that stops it is the one told. */
export function diagnose(facts: PodFacts): Finding {
  const { subject, pod, boundTo } = facts.candidate;
  const unread = unreadDiagnosis(subject);
  if (unread) return { state: 'unknown', ...unread };
  const refused = refusedDiagnosis(facts);
  if (refused) return { state: 'invalid', ...refused };
  const outside = failedDiagnosis(facts) ?? platformDiagnosis(facts) ?? emptyGroupDiagnosis(facts);
  if (outside) return { ...outside, isOutsideFilters: true };
  if (boundTo !== undefined && !isController(subject))
    return { state: 'bound', ...boundDiagnosis(facts, subject) };
  const fit = fitClause(facts);
  const gated = gatedDiagnosis(pod, fit);
  if (gated) return { state: 'gated', ...gated };
  const placement = placementOf(facts);
  const held = heldDiagnosis(facts, pod, fit);
  const own = held ? { state: placement.state, ...held } : placement;
  return unmodelledDiagnosis(facts, own, fit) ?? own;
}
