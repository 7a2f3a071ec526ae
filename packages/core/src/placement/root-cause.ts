import { counted, listed } from '../base/text/phrases.ts';
import type { View } from '../cluster/view.ts';
import { topOwnerOf } from '../cluster/workloads.ts';
import { admit } from '../kubernetes/admission/admit.ts';
import { isUpToDate } from '../kubernetes/admission/injected.ts';
import { rulesOf } from '../kubernetes/admission/namespace-rules.ts';
import { isOfTemplate, podsOfController } from '../kubernetes/controllers/rollout/revisions.ts';
import { judge } from '../kubernetes/scheduler/index.ts';
import type { Controller, Pod } from '../model/records.ts';
import { formatToleration } from '../model/taints/identity.ts';
import { matchingToleration } from '../model/taints/matching.ts';
import { refName } from '../wording/names.ts';
import type { Analysis } from './analysis.ts';
import { blockedDiagnosis, mainBlocker } from './blocked.ts';
import type { Diagnosis } from './cause.ts';
import { usableNodes } from './reach.ts';
import { surgeOnlyOf } from './strategy.ts';
import { replacementOf, templateOwnerOf } from './template.ts';

type RootCause = Pick<Diagnosis, 'summary' | 'advice'> & Partial<Diagnosis>;

/** A pod that no node takes, and the workload whose template was read. */
interface Waiting {
  readonly view: View;
  readonly pod: Pod;
  readonly owner: Controller;
  readonly analysis: Analysis;
}

function fitsAnywhere(view: View, pod: Pod): boolean {
  const judgement = judge(view, pod);
  return usableNodes(view, pod).some((node) => judgement.fits(node));
}

/** Whether the pod was made before its template was mended. */
export function isOutdated(view: View, pod: Pod, owner: Controller): boolean {
  if (pod.uid === '' || owner.kind === 'Job' || isOfTemplate(view, owner, pod, admit(view, owner).pod))
    return false;
  const next = replacementOf(view, pod, owner);
  return !next.refusal && next.pod.spec !== pod.spec && fitsAnywhere(view, next.pod);
}

function wayOut({ pod, owner }: Waiting): string {
  const { kind, rollout } = owner;
  if (rollout.paused) return `Resume ${refName(owner)}: while it is paused, no pod gets the new template.`;
  if (kind === 'CronJob')
    return `Delete Job ${pod.owner?.name}, whose template cannot change, and run it again.`;
  if (kind === 'Deployment' || (kind === 'DaemonSet' && rollout.strategy?.type !== 'OnDelete'))
    return `The rollout of ${refName(owner)} should replace it. Deleting the pod does not hasten that.`;
  if (rollout.strategy?.rollingUpdate?.partition)
    return `Delete the pod ${pod.name}. If its ordinal is below the partition, lower that first.`;
  const isCertain = isUpToDate(pod, owner) === false;
  return `Delete the pod ${pod.name}: its ${kind} does not replace it by itself.${isCertain ? '' : ' If the next one is no different, a webhook is changing them.'}`;
}

function outdated(waiting: Waiting): RootCause | undefined {
  const { view, pod, owner } = waiting;
  if (!isOutdated(view, pod, owner)) return undefined;
  const paused = owner.rollout.paused ? ', but it is paused' : '';
  return {
    cause: { type: 'rollout', title: 'Made from an old template' },
    summary: `The pod was made from an old template: one from today's template of ${refName(owner)} would fit${paused}.`,
    advice: [wayOut(waiting)],
  };
}

function surging({ view, pod, owner }: Waiting): RootCause | undefined {
  const { replicas = 1 } = owner;
  const strategy = surgeOnlyOf(owner, replicas);
  if (!strategy || owner.rollout.paused) return undefined;
  const made = admit(view, owner).pod;
  const running = podsOfController(view, owner).filter(
    ({ nodeName, deleting }) => nodeName !== undefined && deleting === undefined,
  );
  const isSurplus = owner.kind === 'DaemonSet' || running.length >= replicas;
  const old = isSurplus ? running.filter((each) => !isOfTemplate(view, owner, each, made)) : [];
  if (old.length === 0 || !fitsAnywhere(view.with({ removePods: old }), pod)) return undefined;
  const whose = owner.kind === 'DaemonSet' ? '' : ` beside ${counted(replicas, 'replica')}`;
  return {
    cause: { type: 'rollout', title: 'Rollout held by its strategy' },
    summary: `The pod is a rollout's surge${whose}: the old pods hold its room, and none may go first, because ${strategy.setting}.`,
    advice: [`Set ${strategy.cure} in the strategy of ${refName(owner)}, or add a node for the surge pod.`],
  };
}

/** The operator's resource that has a toleration which the pod needs, and lacks. */
function droppedByOperator({ view, pod, owner, analysis }: Waiting): RootCause | undefined {
  const top = view.controller(topOwnerOf(view, pod));
  const blocker = mainBlocker(view, analysis.nearest);
  if (!top?.custom || blocker?.type !== 'taint') return undefined;
  const toleration = matchingToleration(top.template.spec?.tolerations ?? [], blocker.taint);
  if (!toleration) return undefined;
  const next = top === owner ? 'its pods' : refName(owner);
  return {
    summary: `${refName(top)} has the toleration ${formatToleration(toleration)}, but its operator does not pass it on to ${next}.`,
    advice: [
      `Check the operator's log and version, and where ${top.kind} takes tolerations for these pods: it may ignore that field, or read it only at creation.`,
    ],
  };
}

function selectedByNamespace({ view, pod, owner, analysis }: Waiting): RootCause | undefined {
  const namespace = view.get('Namespace', pod.namespace);
  if (!namespace || analysis.selected.length > 0) return undefined;
  for (const { apply, annotations } of rulesOf(namespace)) {
    const added = Object.entries(apply(namespace, {}).fields.nodeSelector ?? {}).filter(
      ([key, value]) =>
        pod.spec.fields.nodeSelector?.[key] === value &&
        owner.template.spec?.nodeSelector?.[key] === undefined,
    );
    if (added.length === 0) continue;
    const source = `the annotation ${annotations[0]} of namespace ${namespace.name}`;
    return {
      summary: `No node matches once ${source} has added ${listed(added.map((pair) => pair.join('=')))} to its node selector.`,
      advice: [
        `Every new pod gets that selector, so no change to the pod or its template removes it. Change or empty ${source} and delete the pod, or give the workload a namespace of its own.`,
        ...(owner.kind === 'DaemonSet'
          ? ["If it should not run on that node, put the same selector in the DaemonSet's template."]
          : []),
      ],
    };
  }
  return undefined;
}

/**
 * Why no node takes a pod. Where its blockers only follow from how the pod was made, that comes first. `subject` is
 * the stored pod that waits, if there is one.
 */
export function unplacedDiagnosis(analysis: Analysis, subject: Pod | undefined): Diagnosis {
  const { view } = analysis.judgement;
  const blocked = blockedDiagnosis(analysis);
  const owner = subject && templateOwnerOf(view, subject);
  if (!owner) return blocked;
  const waiting = { view, pod: subject, owner, analysis };
  const root =
    outdated(waiting) ?? surging(waiting) ?? droppedByOperator(waiting) ?? selectedByNamespace(waiting);
  return root ? { ...blocked, ...root, details: [blocked.summary, ...(blocked.details ?? [])] } : blocked;
}
