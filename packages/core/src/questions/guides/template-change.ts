import type { Question } from '../../base/question.ts';
import { podSpecPath } from '../../cluster/projection/project-controller.ts';
import type { View } from '../../cluster/view.ts';
import { podsOfController } from '../../kubernetes/controllers/rollout/revisions.ts';
import type { Controller, PodSpecFields } from '../../model/records.ts';
import type { Labels } from '../../model/selector.ts';
import { podSpec } from '../../model/shapes/pod.ts';
import type { Toleration } from '../../model/taint.ts';
import { Analysis } from '../../placement/analysis.ts';
import { blockedDiagnosis } from '../../placement/blocked.ts';
import { deliveryOf, playDelivery, type Delivery, type PlayedDelivery } from '../../placement/delivery.ts';
import { deletionCommands, deliveryCosts, deliverySteps } from '../../placement/describe-delivery.ts';
import { withSpec } from '../../placement/template.ts';
import type { RolloutResult } from '../../simulation/rollout.ts';
import type { Scenario } from '../../simulation/scenario.ts';
import { applySteps, setField, toOperations, type Step } from '../../wording/json-patch.ts';
import type { Destination } from '../../wording/kubectl.ts';
import { sentence } from '../../wording/names.ts';
import { patchCommand } from '../../wording/patch-commands.ts';

interface Additions {
  readonly tolerations: readonly Toleration[];
  readonly nodeSelector?: Labels;
}

/** A change to a workload's template, with what carries it to the pods. */
export interface TemplateChange {
  readonly steps: readonly Step[];
  readonly delivery: Delivery;
}

/** The guides answer while someone types. */
const MOST_RUNS = 8;

/** A JSON patch appends, where a merge patch would replace the whole list of tolerations. */
function stepsFor(spec: PodSpecFields, { tolerations, nodeSelector }: Additions): Step[] {
  const labels = Object.entries(nodeSelector ?? {});
  return [
    ...(spec.tolerations || tolerations.length === 0
      ? tolerations.map((value): Step => ({ op: 'add', path: ['tolerations', '-'], value }))
      : setField(spec, ['tolerations'], tolerations)),
    ...(spec.nodeSelector || labels.length === 0
      ? labels.flatMap(([key, value]) => setField(spec, ['nodeSelector', key], value))
      : setField(spec, ['nodeSelector'], nodeSelector)),
  ];
}

export function templateChange(view: View, controller: Controller, additions: Additions): TemplateChange {
  const { spec = {} } = controller.template;
  const steps = stepsFor(spec, additions);
  const changed = withSpec(controller, podSpec.read(applySteps(spec, steps)) ?? {});
  return { steps, delivery: deliveryOf(view, steps.length > 0 ? changed : controller) };
}

/** Whether some of its running pods keep the old template until someone deletes them. */
function keepsOldPods({ kind, rollout: { strategy } }: Controller): boolean {
  const isManual = strategy?.type === 'OnDelete' || Boolean(strategy?.rollingUpdate?.partition);
  return isManual || kind === 'ReplicaSet' || kind === 'ReplicationController';
}

/** Plays the change until every pod has the new template. */
export function* playChange(
  view: View,
  { delivery }: TemplateChange,
  scenario: Scenario = {},
): Question<PlayedDelivery> {
  const { workload } = delivery;
  if (!keepsOldPods(workload)) return yield* playDelivery(view, delivery, scenario, MOST_RUNS);
  const anew = {
    ...delivery,
    workload: { ...workload, rollout: { ...workload.rollout, strategy: undefined } },
    stale: podsOfController(view, workload),
  };
  return { delivery, result: (yield* playDelivery(view, anew, scenario, MOST_RUNS)).result };
}

/** The patch, and then the deletion of pods that would stay Pending. */
export function changeCommand(
  destination: Destination | undefined,
  { steps, delivery }: TemplateChange,
): string | undefined {
  const { workload } = delivery;
  const operations = [
    ...toOperations(podSpecPath(workload), steps),
    ...toOperations(['spec'], deliverySteps(delivery)),
  ];
  const patch = operations.length > 0 ? [patchCommand(destination, workload, operations)] : [];
  return [...patch, ...deletionCommands(destination, delivery)].join(' && ') || undefined;
}

/** What the command does beside the change itself, and what it leaves undone. */
export function changeCautions(view: View, { delivery }: TemplateChange): string[] {
  const { workload } = delivery;
  const isManual =
    keepsOldPods(workload) && podsOfController(view, workload).some(({ nodeName }) => nodeName);
  const manual = `This ${workload.kind} does not replace all its running pods by itself. They keep the old template until you delete them, or lower its partition if it has one.`;
  return [...deliveryCosts(delivery), ...(isManual ? [manual] : [])];
}

/** What holds the rollout up, if anything does. */
export function obstacleOf({ stop, view }: RolloutResult): string | undefined {
  if (!stop) return undefined;
  if (stop.type === 'refused') return sentence(`admission would refuse its pods: ${stop.refusal.message}`);
  if (stop.type === 'unready') return `The controller waits for ${stop.pod.name}, which is not ready.`;
  return blockedDiagnosis(new Analysis({ view, pod: stop.pod })).summary;
}
