import { groupsOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { counted, listed } from '../../base/text/phrases.ts';
import { UserError } from '../../base/user-error.ts';
import { isShown } from '../../cluster/audience.ts';
import { withTaints } from '../../cluster/projection/project-node.ts';
import type { View } from '../../cluster/view.ts';
import { findWorkload, topOwnerOf, type Workload } from '../../cluster/workloads.ts';
import { admit } from '../../kubernetes/admission/admit.ts';
import { changedNode } from '../../model/layout.ts';
import { refKey, type ObjectRef } from '../../model/object.ts';
import type { Node } from '../../model/records.ts';
import type { Taint, Toleration } from '../../model/taint.ts';
import { formatTaint, taintId } from '../../model/taints/identity.ts';
import { blockingTaints, matchingToleration } from '../../model/taints/matching.ts';
import { validateTaint } from '../../model/taints/validation.ts';
import { isTransient } from '../../providers/catalogue/index.ts';
import { durabilityOf } from '../../providers/pools/index.ts';
import type { Dedication } from '../../reports/schemas/guides.ts';
import type { Destination } from '../../wording/kubectl.ts';
import { nodeNames } from '../../wording/names.ts';
import { labelCommand } from '../../wording/node-commands.ts';
import { changeCautions, changeCommand, obstacleOf, playChange, templateChange } from './template-change.ts';

export interface DedicationRequest {
  readonly nodes: readonly Node[];
  readonly workload: ObjectRef;
  /** Of both the taint and the label. */
  readonly key: string;
  readonly value: string;
  readonly destination: Destination | undefined;
}

/** A Job's template cannot be changed, and a DaemonSet would lose all its other nodes. */
export function canDedicate({ kind, controller }: Workload): boolean {
  return controller !== undefined && kind !== 'Job' && kind !== 'DaemonSet';
}

/** The pool's own taint under the same key, which the new one overwrites. */
function replacedOn(node: Node, taint: Taint): Taint | undefined {
  return node.taints.find((other) => taintId(other) === taintId(taint) && other.value !== taint.value);
}

/** The node once the guide is done, and its owner has put back what it insists on. */
function dedicated(view: View, node: Node, taint: Taint): Node {
  const isPutBack = replacedOn(node, taint) !== undefined && durabilityOf(view, node, 'add', taint).reverted;
  const taints = isPutBack
    ? node.taints
    : [...node.taints.filter((other) => taintId(other) !== taintId(taint)), taint];
  return changedNode(withTaints(node, taints), {
    labels: { ...node.labels, [taint.key]: taint.value ?? '' },
  });
}

function replacementCautions(view: View, nodes: readonly Node[], taint: Taint): string[] {
  const found = nodes.flatMap((node) => {
    const old = replacedOn(node, taint);
    if (!old) return [];
    const { reverted, nextNode, detail } = durabilityOf(view, node, 'add', taint);
    return { node, old: formatTaint(old), fate: reverted || nextNode === 'other-value' ? ` ${detail}` : '' };
  });
  return groupsOf(found, ({ old, fate }) => old + fate).map((group) => {
    const [{ old, fate }] = group;
    return `The last step replaces the taint ${old} on ${nodeNames(group.map(({ node }) => node))}. Until then it keeps this workload out, and afterwards the workloads that it was for lose those nodes.${fate} To avoid this, choose another key.`;
  });
}

function cautionsFor(view: View, request: DedicationRequest, workload: Workload, taint: Taint): string[] {
  const { nodes, key, value } = request;
  const names = (some: readonly Node[]): string => listed(some.map(({ name }) => name));
  const chosen = new Set(nodes);
  const relabelled = nodes.filter(({ labels }) => (labels[key] ?? value) !== value);
  const alike = view.nodes.filter((node) => !chosen.has(node) && node.labels[key] === value);
  const others = nodes
    .flatMap(({ name }) => view.podsOn(name))
    .filter((pod) => pod.owner?.kind !== 'DaemonSet' && refKey(topOwnerOf(view, pod)) !== workload.key);
  const staying = others.filter((pod) => !matchingToleration(pod.spec.tolerations, taint));
  const selected = workload.controller?.template.spec?.nodeSelector?.[key] ?? value;
  return [
    relabelled.length > 0 &&
      `The label ${key} has another value on ${names(relabelled)}. Workloads that select that value lose those nodes.`,
    alike.length > 0 &&
      `${key}=${value} is also the label of ${names(alike)}, so the workload can run there too.`,
    selected !== value && `The workload selects ${key}=${selected} now. The patch replaces that.`,
    staying.length > 0 &&
      `NoSchedule deletes nothing, so these nodes keep ${counted(staying.length, 'pod')} of other workloads. Drain the nodes to move them.`,
  ].filter((caution) => caution !== false);
}

function exactly({ key, value, effect }: Taint): Toleration {
  return { key, operator: 'Equal', ...(value && { value }), effect };
}

export function* dedicate(view: View, request: DedicationRequest): Question<Dedication> {
  const { nodes, key, value, destination } = request;
  const taint = { key, ...(value && { value }), effect: 'NoSchedule' } as const;
  const [refusal] = validateTaint(taint);
  if (refusal)
    throw new UserError('invalid-input', `The taint is not valid: ${refusal.message}.`, refusal.fix);
  const workload = findWorkload(view, request.workload);
  const controller =
    workload && isShown(view.audience, workload) && canDedicate(workload) ? workload.controller : undefined;
  if (!workload || !controller) {
    const { kind, namespace, name } = request.workload;
    const message = `${kind} ${namespace}/${name} has no template that could be steered to these nodes.`;
    throw new UserError('not-found', message, 'Choose a Deployment, a StatefulSet or a CronJob.');
  }
  const { tolerations } = admit(view, controller).pod.spec;
  const additions = {
    tolerations: matchingToleration(tolerations, taint) ? [] : [exactly(taint)],
    ...(controller.template.spec?.nodeSelector?.[key] !== value && { nodeSelector: { [key]: value } }),
  };
  const after = nodes.map((node) => dedicated(view, node, taint));
  const permanent = after.flatMap((node) =>
    blockingTaints([...tolerations, ...additions.tolerations], node.taints).filter(
      (other) => !isTransient(view, other, node) && taintId(other) !== taintId(taint),
    ),
  );
  const alsoNeeded = [...new Set(permanent.map(formatTaint))];
  const proposed = templateChange(view, controller, additions);
  const { delivery, result } = yield* playChange(view, proposed, { nodes: after });
  const change = { ...proposed, delivery };
  return {
    labelCommand: labelCommand(destination, nodes, key, value),
    patchCommand: changeCommand(destination, change),
    edit: { nodes: nodes.map(({ name, uid }) => ({ name, uid })), changes: [{ type: 'add', taint }] },
    replicas: { wanted: result.wanted, placed: result.ready },
    obstacle: obstacleOf(result),
    cautions: [
      ...replacementCautions(view, nodes, taint),
      ...(alsoNeeded.length > 0
        ? [`The workload does not tolerate ${listed(alsoNeeded)}, which these nodes also have.`]
        : []),
      ...changeCautions(view, change),
      ...cautionsFor(view, request, workload, taint),
    ],
  };
}
