import { kubectl } from '../../base/text/shell.ts';
import { podSpecPath } from '../../cluster/projection/project-controller.ts';
import type { Controller } from '../../model/records.ts';
import type { Labels } from '../../model/selector.ts';
import type { Toleration } from '../../model/taint.ts';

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
  controller: Controller,
  change: TemplateChange,
  context: string | undefined,
): string | undefined {
  const { tolerations, nodeSelector } = controller.template.spec ?? {};
  const add = (path: string, value: unknown): object => ({
    op: 'add',
    path: `/${podSpecPath(controller.kind).join('/')}/${path}`,
    value,
  });
  // Setting a whole field would overwrite one that someone has made since.
  const create = (path: string, value: unknown): object[] => [
    { ...add(path, null), op: 'test' },
    add(path, value),
  ];
  const labels = Object.entries(change.nodeSelector ?? {});
  const operations = [
    ...(tolerations || change.tolerations.length === 0
      ? change.tolerations.map((toleration) => add('tolerations/-', toleration))
      : create('tolerations', change.tolerations)),
    ...(nodeSelector || labels.length === 0
      ? labels.map(([key, value]) => add(`nodeSelector/${key.replaceAll('/', '~1')}`, value))
      : create('nodeSelector', change.nodeSelector)),
  ];
  if (operations.length === 0) return undefined;
  const { kind, namespace, name } = controller;
  return kubectl(
    context,
    'patch',
    `${kind.toLowerCase()}/${name}`,
    `--namespace=${namespace}`,
    '--type=json',
    '-p',
    JSON.stringify(operations),
  );
}
