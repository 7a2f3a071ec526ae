import { podSpecPath } from '../../cluster/projection/project-controller.ts';
import type { Controller } from '../../model/records.ts';
import type { Labels } from '../../model/selector.ts';
import type { Toleration } from '../../model/taint.ts';
import { setField, toOperations, type Step } from '../../wording/json-patch.ts';
import type { Destination } from '../../wording/kubectl.ts';
import { patchCommand } from '../../wording/patch-commands.ts';

export interface TemplateChange {
  readonly tolerations: readonly Toleration[];
  readonly nodeSelector?: Labels;
}

export function withTemplateChange(controller: Controller, change: TemplateChange): Controller {
  const { spec } = controller.template;
  const tolerations = [...(spec?.tolerations ?? []), ...change.tolerations];
  const nodeSelector = { ...spec?.nodeSelector, ...change.nodeSelector };
  return {
    ...controller,
    template: { ...controller.template, spec: { ...spec, tolerations, nodeSelector } },
  };
}

/** A JSON patch appends, where a merge patch would replace the whole list of tolerations. */
export function templateCommand(
  destination: Destination | undefined,
  controller: Controller,
  change: TemplateChange,
): string | undefined {
  const spec = controller.template.spec ?? {};
  const labels = Object.entries(change.nodeSelector ?? {});
  const steps = [
    ...(spec.tolerations || change.tolerations.length === 0
      ? change.tolerations.map((value): Step => ({ op: 'add', path: ['tolerations', '-'], value }))
      : setField(spec, ['tolerations'], change.tolerations)),
    ...(spec.nodeSelector || labels.length === 0
      ? labels.flatMap(([key, value]) => setField(spec, ['nodeSelector', key], value))
      : setField(spec, ['nodeSelector'], change.nodeSelector)),
  ];
  if (steps.length === 0) return undefined;
  return patchCommand(destination, controller, toOperations(podSpecPath(controller), steps));
}
