import { counted, listed } from '../../base/text/phrases.ts';
import { UserError } from '../../base/user-error.ts';
import { withTaints } from '../../cluster/projection/project-node.ts';
import type { View } from '../../cluster/view.ts';
import { findWorkload, podsOf, topOwnerOf, type Workload } from '../../cluster/workloads.ts';
import { admit } from '../../kubernetes/admission/admit.ts';
import { judge } from '../../kubernetes/scheduler/index.ts';
import { changedPod } from '../../model/layout.ts';
import { refKey, type ObjectRef } from '../../model/object.ts';
import type { Controller, Node } from '../../model/records.ts';
import type { Taint, Toleration } from '../../model/taint.ts';
import { formatTaint, taintId } from '../../model/taints/identity.ts';
import { blockingTaints, matchingToleration } from '../../model/taints/matching.ts';
import { validateTaint } from '../../model/taints/validation.ts';
import { isTransient } from '../../providers/catalogue/index.ts';
import type { Dedication } from '../../reports/schemas/guides.ts';
import type { Destination } from '../../wording/kubectl.ts';
import { labelCommand } from '../../wording/node-commands.ts';
import { templateCommand, withTemplateChange } from './template-change.ts';

export interface DedicationRequest {
  readonly nodes: readonly Node[];
  readonly workload: ObjectRef;
  /** Of both the taint and the label. */
  readonly key: string;
  readonly value: string;
  readonly destination: Destination | undefined;
}

/** More would take too long to place, and would hardly change the answer. */
const MOST_PLACED = 200;

/** A Job's template cannot be changed, and a DaemonSet would lose all its other nodes. */
export function canDedicate({ kind, controller }: Workload): boolean {
  return controller !== undefined && kind !== 'Job' && kind !== 'DaemonSet';
}

function placeTogether(view: View, workload: Workload, changed: Controller): Dedication['replicas'] {
  const running = podsOf(workload);
  const template = admit(view, changed).pod;
  // A running pod lends its volumes, which tie a StatefulSet's replica to a zone or a node.
  const pods = Array.from(
    { length: Math.min(MOST_PLACED, Math.max(running.length, changed.replicas ?? 1)) },
    (_, index) => ({
      ...template,
      name: `${template.name}-${index}`,
      volumes: running[index]?.volumes ?? template.volumes,
    }),
  );
  const draft = view.draft().apply({ removePods: running });
  const placed = pods.filter((pod) => {
    const judgement = judge(draft, pod);
    const node = draft.nodes.find((each) => judgement.fits(each));
    if (node) draft.apply({ addPods: [changedPod(pod, { nodeName: node.name })] });
    return node !== undefined;
  });
  return { wanted: pods.length, placed: placed.length };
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

export function dedicate(view: View, request: DedicationRequest): Dedication {
  const { nodes, key, value, destination } = request;
  const taint = { key, ...(value && { value }), effect: 'NoSchedule' } as const;
  const [refusal] = validateTaint(taint);
  if (refusal)
    throw new UserError('invalid-input', `The taint is not valid: ${refusal.message}.`, refusal.fix);
  const workload = findWorkload(view, request.workload);
  const controller = workload && canDedicate(workload) ? workload.controller : undefined;
  if (!workload || !controller) {
    const { kind, namespace, name } = request.workload;
    const message = `${kind} ${namespace}/${name} has no template that could be steered to these nodes.`;
    throw new UserError('not-found', message, 'Choose a Deployment, a StatefulSet or a CronJob.');
  }
  const { tolerations } = admit(view, controller).pod.spec;
  const change = {
    tolerations: matchingToleration(tolerations, taint) ? [] : [exactly(taint)],
    ...(controller.template.spec?.nodeSelector?.[key] !== value && { nodeSelector: { [key]: value } }),
  };
  const dedicated = nodes.map((node) => ({
    ...withTaints(node, [...node.taints.filter((other) => taintId(other) !== taintId(taint)), taint]),
    labels: { ...node.labels, [key]: value },
  }));
  const permanent = dedicated.flatMap((node) =>
    blockingTaints([...tolerations, ...change.tolerations], node.taints).filter(
      (other) => !isTransient(view, other, node),
    ),
  );
  const alsoNeeded = [...new Set(permanent.map(formatTaint))];
  return {
    labelCommand: labelCommand(destination, nodes, key, value),
    patchCommand: templateCommand(destination, controller, change),
    edit: { nodes: nodes.map(({ name, uid }) => ({ name, uid })), changes: [{ type: 'add', taint }] },
    replicas: placeTogether(
      view.with({ nodes: dedicated }),
      workload,
      withTemplateChange(controller, change),
    ),
    cautions: [
      ...(alsoNeeded.length > 0
        ? [`The workload does not tolerate ${listed(alsoNeeded)}, which these nodes also have.`]
        : []),
      ...cautionsFor(view, request, workload, taint),
    ],
  };
}
