import { quotedOfOwn } from '../../../cluster/foreign-text.ts';
import { isDaemonPod } from '../../../kubernetes/controllers/successor.ts';
import { daemonPlacement } from '../../../kubernetes/controllers/daemon-placement.ts';
import { isController, isPending } from '../../../model/records.ts';
import {
  FARGATE,
  FARGATE_PROFILES,
  isFargatePod,
  mayMatchProfile,
} from '../../../providers/platforms/fargate.ts';
import { virtualPlatformOf } from '../../../providers/platforms/index.ts';
import { isHeldByKueue, queueFaultOf, queueNameOf } from '../../../providers/platforms/kueue.ts';
import { isNodeOf } from '../../../providers/platforms/virtual-nodes.ts';
import { choosesSystem, isWindows, SELECT_LINUX } from '../../../providers/platforms/windows.ts';
import { nodeNames, sentence } from '../../../wording/names.ts';
import type { PodFacts } from '../facts.ts';
import { isDaemonTemplate } from '../subject.ts';
import { isMerelyStarting, startingDiagnosis } from './bound.ts';
import type { Finding } from './finding.ts';

function kueue({ view, candidate: { subject, pod }, analysis }: PodFacts): Finding | undefined {
  const isHeld = isHeldByKueue(subject);
  const fault = isHeld || subject.uid === '' ? queueFaultOf(view, subject, pod) : undefined;
  const lead = `it ${isHeld ? 'is' : 'would be'} ${isController(subject) ? 'suspended' : 'gated'}`;
  if (fault) {
    return {
      state: 'gated',
      check: 'fail',
      cause: { type: 'gated', title: 'Kueue cannot admit it' },
      summary: sentence(`${lead}, and Kueue cannot admit it: ${fault.cause}`),
      advice: [fault.remedy],
    };
  }
  const queue = queueNameOf(subject);
  if (!isHeld || queue === undefined) return undefined;
  return {
    state: 'gated',
    // The flavor that it gets can add tolerations and a selector.
    check: analysis.feasible.length > 0 ? 'pass' : 'unknown',
    cause: { type: 'gated', title: 'Queued by Kueue' },
    summary: sentence(`${lead} until Kueue admits it from the queue ${queue}`),
    advice: ['The conditions of its Workload object say what it waits for, which is usually quota.'],
  };
}

function daemonOnVirtualNode({ view, candidate, analysis }: PodFacts): Finding | undefined {
  const { pod } = candidate;
  const isTemplate = isDaemonTemplate(candidate);
  if (!isTemplate && !(isDaemonPod(pod) && isPending(pod) && pod.phase === 'Pending')) return undefined;
  const meant = isTemplate ? analysis.selected : [view.node(pod.pinnedTo ?? '') ?? []].flat();
  const nodes = meant.filter(
    (node) => virtualPlatformOf(node) && (!isTemplate || daemonPlacement(pod, node) === 'runs'),
  );
  const platform = nodes[0] && virtualPlatformOf(nodes[0]);
  if (!platform) return undefined;
  const { name, label, limit } = platform;
  const others = isTemplate ? analysis.feasible.filter((node) => !virtualPlatformOf(node)) : [];
  return {
    state: candidate.boundTo === undefined ? (others.length > 0 ? 'schedulable' : 'unschedulable') : 'bound',
    cause: { type: 'platform', title: `A DaemonSet on ${name} nodes` },
    summary: sentence(`${isTemplate ? 'its pods' : 'it'} cannot run on ${nodeNames(nodes)}: ${limit}`),
    advice: [
      `Keep the DaemonSet off ${name} nodes with a required node affinity: {key: ${label.key}, operator: NotIn, values: [${label.value}]}.`,
    ],
  };
}

function fargate({ view, candidate, analysis, events }: PodFacts): Finding | undefined {
  const { pod, boundTo } = candidate;
  const cause = { type: 'platform', title: 'Placed by a Fargate profile' } as const;
  if (isFargatePod(pod) && boundTo !== undefined) {
    const summary = `It is on ${boundTo}. If it were made again, Fargate would make a new node for it.`;
    return pod.phase === 'Pending' ? undefined : { state: 'bound', cause, summary };
  }
  if (isFargatePod(pod)) {
    const said =
      pod.unscheduled?.message ?? events.find(({ reason }) => reason === 'FailedScheduling')?.message;
    return said === undefined
      ? {
          state: 'schedulable',
          check: 'pass',
          cause,
          summary: 'It waits for Fargate to make its node, which takes a minute or two.',
        }
      : {
          state: 'unschedulable',
          check: 'fail',
          cause: { ...cause, title: 'Refused by Fargate' },
          summary: sentence(`Fargate refuses it: ${quotedOfOwn(view, said)}`),
        };
  }
  if (isDaemonTemplate(candidate) || boundTo !== undefined || analysis.feasible.length > 0) return undefined;
  const { selected } = analysis;
  if (selected.length === 0 || !selected.every((node) => isNodeOf(FARGATE, node))) return undefined;
  if (pod.uid === '') {
    const known = mayMatchProfile(view, pod)
      ? 'Other pods of its namespace run there'
      : 'No pod of its namespace runs there';
    const summary = 'Only Fargate could run it, and Fargate profiles cannot be read from the cluster.';
    return {
      state: 'unknown',
      check: 'unknown',
      cause,
      summary,
      details: [`${known}.`],
      advice: [FARGATE_PROFILES],
    };
  }
  return {
    state: 'unschedulable',
    cause: { ...cause, title: 'No Fargate profile matched' },
    summary: sentence(`no Fargate profile matched it when it was created, and ${FARGATE.limit}`),
    advice: [`${FARGATE_PROFILES} Create such a profile and then delete the pod, or add a node group.`],
  };
}

function windows(facts: PodFacts): Finding | undefined {
  const { view, candidate, events } = facts;
  const { subject, boundTo } = candidate;
  const node = view.node(boundTo ?? '');
  if (!node || !isWindows(node) || isController(subject) || choosesSystem(subject)) return undefined;
  const hasFailed = events.some(
    ({ reason }) => reason?.startsWith('Failed') && reason !== 'FailedScheduling',
  );
  const starting =
    hasFailed || !isMerelyStarting(subject, view.now) ? startingDiagnosis(facts, subject) : undefined;
  if (!starting || view.nodes.every(isWindows)) return undefined;
  return {
    state: 'bound',
    cause: { type: 'platform', title: 'Scheduled on a Windows node' },
    summary: `It is on the Windows node ${node.name}, where a Linux pod cannot start, and it selects no operating system.`,
    details: [starting.summary],
    advice: [SELECT_LINUX],
  };
}

/** What a platform does beside the scheduler, or in its place. */
export function platformDiagnosis(facts: PodFacts): Finding | undefined {
  if (facts.candidate.pod.deleting !== undefined) return undefined;
  return kueue(facts) ?? daemonOnVirtualNode(facts) ?? fargate(facts) ?? windows(facts);
}
