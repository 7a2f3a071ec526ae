import { printable } from '../../../base/text/printable.ts';
import { podSpecPath } from '../../../cluster/projection/project-controller.ts';
import { nestedAt } from '../../../model/field-path.ts';
import type { PodSpecFields } from '../../../model/records.ts';
import { isObject } from '../../../model/shapes/shape.ts';
import type { Subject } from '../subject.ts';
import type { Edited } from './target.ts';

/** Kubernetes reads YAML 1.1, in which these are not text. */
const KEYWORD = /^(y|n|yes|no|on|off|true|false|null)$/i;

function scalar(value: unknown): string {
  const isPlain =
    typeof value === 'string' && /^([A-Za-z][\w./-]*|\d+(m|[KMGT]i))$/.test(value) && !KEYWORD.test(value);
  return isPlain ? value : printable(JSON.stringify(value));
}

function linesOf(value: unknown): string[] {
  if (Array.isArray(value))
    return value.flatMap((item) => linesOf(item).map((line, index) => (index === 0 ? '- ' : '  ') + line));
  const entries = isObject(value) ? Object.entries(value).filter(([, item]) => item !== undefined) : [];
  if (entries.length === 0) return [scalar(value)];
  return entries.flatMap(([key, item]) =>
    typeof item === 'object' && item !== null && Object.keys(item).length > 0
      ? [`${scalar(key)}:`, ...linesOf(item).map((line) => `  ${line}`)]
      : [`${scalar(key)}: ${scalar(item)}`],
  );
}

export function yamlOf(value: object): string {
  return linesOf(value).join('\n');
}

function shown({ steps, fields }: Edited, name: keyof PodSpecFields): unknown {
  if (name === 'containers' || name === 'initContainers') {
    return fields[name]
      ?.filter((_, index) => steps.some(({ path }) => path[0] === name && path[1] === index))
      .map((container) => ({ name: container.name, resources: container.resources }));
  }
  if (name !== 'affinity') return fields[name] ?? null;
  const required = fields.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? null;
  return { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: required } };
}

/** The fields that an edit touches, as they are afterwards, at their place in the target's manifest. `ownFields` are of its own spec. */
export function specYaml(target: Subject, edited: Edited | undefined, ownFields: object = {}): string {
  if (!edited) return yamlOf({ spec: ownFields });
  const names = new Set(edited.steps.map(({ path }) => path[0] as keyof PodSpecFields));
  const spec = Object.fromEntries([...names].map((name) => [name, shown(edited, name)]));
  const whole = nestedAt(podSpecPath(target), spec) as { readonly spec?: object };
  return yamlOf(whole.spec ? { spec: { ...ownFields, ...whole.spec } } : whole);
}
